# Device sources that are optimised together, in each kind of target.
teff_impl_find_device_compiler(missing)
if(missing)
  return()
endif()

# What host code must do in a program or a shared library, and in an archive. A GPU's own inlining cannot be seen so.
set(in_programs "")
set(in_archives "")
if(TEFF_BACKEND STREQUAL openmp AND CMAKE_BUILD_TYPE STREQUAL Release AND NOT unoptimised AND NOT TEFF_SANITIZE)
  teff_impl_link_time_options(compile link fat)
  if(compile)
    set(in_programs inlined)
  endif()
  if(compile AND fat)
    set(in_archives inlined)
  endif()
endif()

set(joined device_sources/joined.c device_sources/physics/pieces.c)

# teff_add_joined_test(<name> <inlined, called or nothing> [<library>...])
function(teff_add_joined_test name how)
  add_executable(test_device_joined_${name} device_sources/joined_main.c)
  target_link_libraries(test_device_joined_${name} PRIVATE ${ARGN})
  teff_add_output_test(device_joined_${name} "^0 wrong, ${how}" test_device_joined_${name})
endfunction()

teff_add_joined_test(program "${in_programs}")
teff_target_device_sources(test_device_joined_program PRIVATE ${joined})

if(NOT TEFF_BACKEND STREQUAL openmp)
  return()
endif()

teff_add_joined_test(apart called)
teff_target_device_sources(test_device_joined_apart PRIVATE ${joined})
set_property(TARGET test_device_joined_apart PROPERTY INTERPROCEDURAL_OPTIMIZATION OFF)

add_library(test_joined_archive STATIC)
teff_target_device_sources(test_joined_archive PRIVATE ${joined})
teff_add_joined_test(archive "${in_archives}" test_joined_archive Teff::teff)

# Its caller contracts.
teff_add_joined_test(fast "${in_archives}" test_joined_archive)
teff_target_device_sources(test_device_joined_fast PRIVATE device_sources/joined_main.c FP_MODEL FAST)

add_library(test_joined_shared SHARED)
teff_target_device_sources(test_joined_shared PRIVATE ${joined})
teff_add_joined_test(shared "${in_programs}" test_joined_shared Teff::teff)

if(CMAKE_Fortran_COMPILER_LOADED AND NOT TEFF_SANITIZE)
  teff_add_joined_test(by_fortran "")
  teff_target_device_sources(test_device_joined_by_fortran PRIVATE ${joined})
  set_target_properties(test_device_joined_by_fortran PROPERTIES LINKER_LANGUAGE Fortran)
endif()

# A link that has none of Teff's options.
if(NOT TEFF_SANITIZE)
  teff_add_joined_test(by_hand "" $<TARGET_FILE:test_joined_archive> $<TARGET_FILE:teff> OpenMP::OpenMP_C m
                       ${CMAKE_DL_LIBS} -Wl,-rpath,$<TARGET_FILE_DIR:teff>)
  target_include_directories(test_device_joined_by_hand PRIVATE $<TARGET_PROPERTY:teff,INTERFACE_INCLUDE_DIRECTORIES>)
  target_compile_options(test_device_joined_by_hand PRIVATE $<TARGET_PROPERTY:teff,INTERFACE_COMPILE_OPTIONS>)
  add_dependencies(test_device_joined_by_hand test_joined_archive teff)
endif()
