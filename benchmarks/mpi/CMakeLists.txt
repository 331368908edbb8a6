if(TARGET Teff::mpi)
  teff_add_benchmark(mpi KERNELS mpi.c LIBRARIES Teff::mpi RANKS 2 4 8 16)
endif()
