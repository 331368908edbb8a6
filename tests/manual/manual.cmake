# The manual's samples, the output that it shows, its commands and its site.
teff_add_test(manual_fragments KERNELS manual/arrays.c manual/launches.c manual/numbers.c manual/data.c)

add_executable(manual_generator manual/generator.c)
target_link_libraries(manual_generator PRIVATE Teff::teff)
teff_add_output_test(manual_generator "^0x1\\.54ac03c1a033p-1\n" manual_generator) # pinned

add_executable(manual_messages)
teff_target_kernels(manual_messages PRIVATE manual/messages.c)
teff_add_output_test(manual_handler "\nsolver: teff_init: " manual_messages STATUS 1)

if(TARGET Teff::fortran)
  add_executable(manual_fortran_messages manual/messages.f90)
  target_link_libraries(manual_fortran_messages PRIVATE Teff::fortran)
endif()

# It names tests that later files add.
if(TEFF_BUILD_EXAMPLES AND PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CROSSCOMPILING AND NOT TEFF_SANITIZE
   AND NOT TEFF_BACKEND STREQUAL simulated)
  cmake_language(DEFER CALL include manual/pages/pages.cmake)
endif()
