# One of two ranks runs out of memory. This follows stress.cmake.
if(TARGET test_mpi_allocation_failures)
  add_test(NAME mpi_partner_without_memory COMMAND ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} 2
           $<TARGET_FILE:test_mpi_allocation_failures>)
  teff_mark_mpi_test(mpi_partner_without_memory TEFF_TEST_PARTNER=1)
endif()
