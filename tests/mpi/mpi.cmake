if(NOT TARGET Teff::mpi)
  teff_add_skipped_test(mpi "MPI was not found")
  return()
endif()

# For Open MPI 4 and 5: more ranks than cores, root, and messages through shared memory only.
set(mpi_environment OMPI_MCA_rmaps_base_oversubscribe=1 PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe
    OMPI_MCA_hwloc_base_binding_policy=none OMPI_MCA_mpi_yield_when_idle=1 OMPI_ALLOW_RUN_AS_ROOT=1
    OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader OMPI_MCA_odls_base_sigkill_timeout=0
    OMP_NUM_THREADS=2 OMP_WAIT_POLICY=passive)
if(TEFF_SANITIZE)
  list(APPEND mpi_environment LSAN_OPTIONS=detect_leaks=0) # Open MPI leaks from plugins that it has unloaded
endif()

# teff_mark_mpi_test(<name> [<variable>=<value>...])
function(teff_mark_mpi_test name)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${mpi_environment};${ARGN}" LABELS mpi TIMEOUT 300 PROCESSORS 2
                       SKIP_REGULAR_EXPRESSION "no[ \n]+usable[ \n]+GPU")
endfunction()

# MPI must start before the harness does.
add_library(mpi_harness OBJECT support/harness.c)
target_compile_definitions(mpi_harness PRIVATE main=run_suite)
target_link_libraries(mpi_harness PUBLIC test_harness)
add_executable(test_mpi mpi/ranks.c mpi/exchange.c mpi/matching.c mpi/refusals.c)
teff_target_kernels(test_mpi PRIVATE mpi/allreduce.c mpi/capture.c mpi/restart.c)
target_link_libraries(test_mpi PRIVATE mpi_harness Teff::mpi)

function(add_mpi_suite name ranks)
  add_test(NAME ${name} COMMAND ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} ${ranks} $<TARGET_FILE:test_mpi>)
  teff_mark_mpi_test(${name} ${ARGN})
endfunction()

foreach(ranks 1 2 3)
  add_mpi_suite(mpi_${ranks} ${ranks})
endforeach()
add_mpi_suite(mpi_4 4 TEFF_TEST_NODE_RANKS=2)
add_mpi_suite(mpi_staged 2 TEFF_MPI_GPU_AWARE=0 TEFF_TEST_NO_WINDOWS=1)
add_mpi_suite(mpi_huge 2 TEFF_TEST_HUGE=1)
set_tests_properties(mpi_huge PROPERTIES LABELS exhaustive)
add_dependencies(exhaustive_tests test_mpi)

add_executable(mpi_waits mpi/waits.c)
add_executable(mpi_endings mpi/endings.c)
target_link_libraries(mpi_waits PRIVATE Teff::mpi Threads::Threads)
target_link_libraries(mpi_endings PRIVATE Teff::mpi)
add_executable(mpi_full_shm mpi/full_shm.c)
target_link_libraries(mpi_full_shm PRIVATE Teff::mpi)
add_executable(mpi_endings_without_component mpi/endings.c)
target_link_libraries(mpi_endings_without_component PRIVATE Teff::teff MPI::MPI_C)

# Runs a case of a program, which must end with that status and output.
function(add_mpi_case program case ranks status regex)
  set(command ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} ${ranks} $<TARGET_FILE:${program}> ${case})
  add_test(NAME ${program}_${case} COMMAND ${CMAKE_COMMAND} "-DREGEX=${regex}" -DSTATUS=${status} "-DCOMMAND=${command}"
           -P ${CMAKE_CURRENT_SOURCE_DIR}/support/check_output.cmake)
  teff_mark_mpi_test(${program}_${case})
  set_tests_properties(${program}_${case} PROPERTIES TIMEOUT 60)
endfunction()

add_mpi_case(mpi_waits no_such_rank 3 1 "teff_mpi_sendrecv: cannot send to rank 3")
add_mpi_case(mpi_waits new_communicator 3 1 "for rank 2 to start the matching send: it is itself waiting")
add_mpi_case(mpi_waits no_reduction 2 1 "for rank 1 to join this reduction: it has gone on to MPI_Finalize.*ending all")
add_mpi_case(mpi_waits send_under_way 2 1 "ending all ranks, as MPI cannot withdraw a send")
add_mpi_case(mpi_waits recoveries 3 0 "all recovered")
add_mpi_case(mpi_waits threads 2 0 "all recovered")
add_mpi_case(mpi_full_shm on_one_rank 2 0 "received 11, with 0 windows")
add_mpi_case(mpi_endings running 2 1 "last words.*teff_init: device -1|teff_init: device -1.*last words")
add_mpi_case(mpi_endings_without_component running 2 1 "teff_init: device -1")
add_mpi_case(mpi_endings pending 2 1 "exit: .*gave up at: 7")
add_mpi_case(mpi_endings before 2 1 "teff_init: device -1")
add_mpi_case(mpi_endings after 2 1 "teff_init: device -1")

teff_add_misuse(mpi_value_type mpi/misuse.c 1 "must have the reducer.?'s type" HOST)
teff_add_misuse(mpi_const_view mpi/misuse.c 2 "elements are const" HOST)
target_link_libraries(misuse_mpi_value_type PRIVATE Teff::mpi)
target_link_libraries(misuse_mpi_const_view PRIVATE Teff::mpi)
