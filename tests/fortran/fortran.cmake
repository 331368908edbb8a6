if(NOT TARGET Teff::fortran)
  add_test(NAME fortran COMMAND ${CMAKE_COMMAND} -E echo "Teff::fortran is not built")
  set_tests_properties(fortran PROPERTIES SKIP_REGULAR_EXPRESSION "not built")
  return()
endif()

add_library(test_fortran_support STATIC fortran/checks.f90 fortran/reference.c)
target_link_libraries(test_fortran_support PUBLIC Teff::fortran)
foreach(name arrays generators)
  add_executable(test_fortran_${name} fortran/${name}.f90)
  target_link_libraries(test_fortran_${name} PRIVATE test_fortran_support)
  add_test(NAME fortran_${name} COMMAND test_fortran_${name})
  set_tests_properties(fortran_${name} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()

add_executable(fortran_errors fortran/errors.f90)
target_link_libraries(fortran_errors PRIVATE test_fortran_support)
teff_add_output_test(fortran_stat "^went on\n$" fortran_errors stat)
teff_add_output_test(fortran_stops "^went on\nteff_init: device -1 is negative\n$" fortran_errors stop STATUS 1)
teff_add_output_test(fortran_handler "^went on\nhandled 1\nteff_init: device -1" fortran_errors handler STATUS 1)
teff_add_output_test(fortran_then_c "teff_init: device -2" fortran_errors c STATUS 1)
teff_add_output_test(fortran_pending "exit: .*gave up at: 7" fortran_errors pending STATUS 1)

if(TARGET fortran_plate)
  # The program checks the kernel against Fortran's own steps. The pinned digits hold the backends to the same bits.
  teff_add_output_test(fortran_plate "temperature\\(10, 100\\) +19\\.218112283707342" fortran_plate)
endif()

add_test(NAME package_fortran COMMAND ${CMAKE_COMMAND} -DBUILD=${PROJECT_BINARY_DIR} -DCC=${CMAKE_C_COMPILER}
         -DFC=${CMAKE_Fortran_COMPILER} -DWORK=${CMAKE_CURRENT_BINARY_DIR}/fortran_consumer
         -P ${CMAKE_CURRENT_SOURCE_DIR}/support/consume_fortran.cmake)
set_tests_properties(package_fortran PROPERTIES LABELS package PASS_REGULAR_EXPRESSION "${TEFF_BACKEND} 300\\.0"
                     SKIP_REGULAR_EXPRESSION "no usable GPU")
