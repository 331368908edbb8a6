# The neutron transport and the conjugate gradients, run as a user would run them. This follows mpi.cmake.
if(NOT TEFF_BUILD_EXAMPLES OR CMAKE_CROSSCOMPILING)
  return()
endif()

# The published k is 1. The standard error is at most 0.0003, and k lies within three of them.
set(sood "standard error" 0 0.0003 "errors from 1" 0 3)
if(TEFF_BACKEND MATCHES "^(openmp|cuda|hip)$" AND NOT TEFF_CHECKED AND NOT TEFF_SANITIZE)
  add_figures_test(neutron_sood COMMAND neutron_transport --neutrons 120000 FIGURES ${sood})
endif()
add_figures_test(neutron_full_size COMMAND neutron_transport FIGURES ${sood})

# The errors are those of a direct solution by sine transforms, and the count is from a serial replay in NumPy.
add_figures_test(cg_answer COMMAND conjugate_gradients --side 31
                 FIGURES iterations 132 132 "largest error" 3.92927e-5 3.92928e-5)
add_figures_test(cg_full_size COMMAND conjugate_gradients FIGURES "largest error" 6.095e-7 6.096e-7)
set_tests_properties(neutron_full_size cg_full_size PROPERTIES LABELS exhaustive TIMEOUT 14400)

set(neutron_bits "hash +d69395141f55bfda" neutron_transport --neutrons 20011 --skip 2 --generations 5)
set(cg_bits "iterations +64.*largest error +1\\.55955.*hash +cb5af46dc5190582" conjugate_gradients --side 15)
add_pinned_test(neutron_bits ${neutron_bits})
add_pinned_test(cg_bits ${cg_bits})

teff_add_output_test(neutron_help "usage: neutron_transport.*--checkpoint FILE" neutron_transport --help)
teff_add_output_test(neutron_too_few "--neutrons takes a whole number from 1000"
                     neutron_transport --neutrons 9 STATUS 2)
teff_add_output_test(cg_wrong_tolerance "--tolerance takes a number" conjugate_gradients --tolerance 0 STATUS 2)
teff_add_output_test(cg_gives_up "iterations +3, and not converged"
                     conjugate_gradients --side 9 --iterations 3 STATUS 1)
add_test(NAME neutron_checkpoints COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/mpi/checkpoints.sh
         $<TARGET_FILE:neutron_transport>)
set_tests_properties(neutron_checkpoints PROPERTIES SKIP_REGULAR_EXPRESSION "no usable GPU")

if(NOT TARGET Teff::mpi)
  return()
endif()
foreach(name neutron_bits cg_bits neutron_help neutron_too_few cg_wrong_tolerance cg_gives_up neutron_checkpoints)
  teff_mark_mpi_test(${name})
endforeach()

# These set their own thread counts, and start MPI too.
get_property(defined DIRECTORY PROPERTY TESTS)
list(FILTER defined INCLUDE REGEX "^((neutron|cg)_bits_threads_.*|cg_answer)$")
if(TEFF_SANITIZE)
  set_property(TEST ${defined} APPEND PROPERTY ENVIRONMENT LSAN_OPTIONS=detect_leaks=0)
endif()

function(add_test_on_ranks name ranks regex target)
  set(command ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} ${ranks} $<TARGET_FILE:${target}> ${ARGN})
  add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} "-DREGEX=${regex}.*ranks" "-DCOMMAND=${command}"
           -P ${CMAKE_CURRENT_SOURCE_DIR}/support/check_output.cmake)
  teff_mark_mpi_test(${name})
endfunction()

foreach(ranks 2 3 4)
  add_test_on_ranks(neutron_bits_ranks_${ranks} ${ranks} ${neutron_bits})
  add_test_on_ranks(cg_bits_ranks_${ranks} ${ranks} ${cg_bits})
endforeach()
# The manual's program. The sum is Python's math.fsum of the same terms.
add_test_on_ranks(ring 3 "^999000\\.00000000023 on 3" ring)
# Three of the four ranks have no point.
add_test_on_ranks(cg_empty_blocks 4 "hash +1f1fade4683229d5" conjugate_gradients --side 1)

if(TEFF_PYTHON)
  add_test(NAME neutron_killed COMMAND ${TEFF_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/mpi/kill_and_restart.py
           --mpiexec ${MPIEXEC_EXECUTABLE} $<TARGET_FILE:neutron_transport>)
  teff_mark_mpi_test(neutron_killed)
endif()

# The builds that a machine without MPI gets.
if(TEFF_BACKEND STREQUAL openmp)
  foreach(run neutron_bits cg_bits)
    list(GET ${run} 1 target)
    set(folder ${PROJECT_SOURCE_DIR}/examples/${target})
    file(GLOB sources ${folder}/*.c)
    add_executable(${target}_alone)
    teff_target_kernels(${target}_alone PRIVATE ${sources})
    target_compile_options(${target}_alone PRIVATE -O0)
    target_include_directories(${target}_alone PRIVATE ${folder}/../support/one_rank)
    target_link_libraries(${target}_alone PRIVATE example_support)
    teff_strict(${target}_alone)
    list(TRANSFORM ${run} APPEND _alone AT 1)
    teff_add_output_test(${run}_without_mpi ${${run}})
  endforeach()
endif()
