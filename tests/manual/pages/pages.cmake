# The tests that read the pages themselves.
set(here ${CMAKE_CURRENT_LIST_DIR})

add_test(NAME manual_project COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DBUILD=${PROJECT_BINARY_DIR}
         -DCC=${CMAKE_C_COMPILER} -DWORK=${CMAKE_CURRENT_BINARY_DIR}/manual_project -P ${here}/project.cmake)
set_tests_properties(manual_project PROPERTIES PASS_REGULAR_EXPRESSION "${TEFF_BACKEND} 0x1\\.55439a1187604p-2"
                     SKIP_REGULAR_EXPRESSION "no usable GPU")

set(programs mean_square decay decay_fast
    molecular_dynamics shock_tube manual_messages manual_fortran_messages tutorial_loop tutorial_reduce
    tutorial_grid tutorial_walk tutorial_restart)
set(arguments "")
foreach(program IN LISTS programs)
  if(TARGET ${program})
    list(APPEND arguments $<TARGET_FILE:${program}>)
  endif()
endforeach()
if(TEFF_CHECKED AND TEFF_BACKEND STREQUAL openmp)
  list(APPEND arguments --checked)
endif()
teff_add_python_test(manual_outputs manual outputs.py ${arguments})
if(TARGET Teff::mpi)
  teff_mark_mpi_test(manual_outputs MPIEXEC=${MPIEXEC_EXECUTABLE})
endif()

# samples_run_by(<test> <target that it needs> <file>...) lets the manual quote those files.
set(quoted "")
macro(samples_run_by test needs)
  if(TARGET ${needs} AND NOT TEST ${test})
    message(FATAL_ERROR "The manual relies on the test ${test} to run ${ARGN}, and there is no such test.")
  endif()
  list(APPEND quoted ${ARGN})
endmacro()

samples_run_by(manual_fragments teff tests/manual/arrays.c tests/manual/launches.c tests/manual/numbers.c
               tests/manual/data.c)
samples_run_by(manual_generator teff tests/manual/generator.c)
samples_run_by(manual_handler teff tests/manual/messages.c)
samples_run_by(manual_project teff tests/manual/project/CMakeLists.txt examples/mean_square/main.c)
foreach(step loop reduce grid walk restart)
  samples_run_by(manual_outputs teff examples/tutorial/${step}.c)
endforeach()
samples_run_by(scatter teff tests/algorithms/scatter.c)
samples_run_by(decay teff examples/decay/main.c)
samples_run_by(example_blas blas_example examples/blas/main.c)
samples_run_by(ring Teff::mpi examples/ring/main.c)
samples_run_by(shock_tube_charge shock_tube examples/shock_tube/CMakeLists.txt examples/shock_tube/loops.c)
samples_run_by(shock_tube_before_the_port shock_tube_openmp examples/shock_tube/loops_openmp.c)
samples_run_by(package_fortran Teff::fortran tests/fortran/consumer/CMakeLists.txt tests/fortran/consumer/main.f90)
samples_run_by(package_fetched_relinked teff tests/package/consumer/CMakeLists.txt)
samples_run_by(package_makefile teff tests/package/consumer/Makefile tests/package/consumer/linked.c)
teff_add_python_test(manual_samples manual samples.py ${quoted})

# These are the same for every backend.
if(TEFF_BACKEND STREQUAL openmp AND NOT TEFF_CHECKED)
  teff_add_python_test(manual_words manual words.py)
  teff_add_python_test(manual_site manual built_site.py)

  block()
    set(TEFF_PYTHON ${TEFF_REPORT_PYTHON}) # the one with matplotlib
    teff_add_python_test(manual_commands manual commands.py ${PROJECT_BINARY_DIR})
    teff_add_python_test(manual_commands_slow manual commands.py --slow)
  endblock()
  if(TARGET Teff::mpi)
    teff_mark_mpi_test(manual_commands MPIEXEC=${MPIEXEC_EXECUTABLE})
  endif()
  set_property(TEST manual_commands APPEND PROPERTY ENVIRONMENT CC=${CMAKE_C_COMPILER})
  set_tests_properties(manual_commands PROPERTIES LABELS manual)
  set_tests_properties(manual_commands_slow PROPERTIES LABELS "manual;exhaustive" TIMEOUT 1800 RUN_SERIAL ON)
endif()
set_property(TEST manual_fragments manual_generator manual_handler manual_project manual_outputs PROPERTY LABELS manual)
