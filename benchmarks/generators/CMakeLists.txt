if(TEFF_BACKEND STREQUAL openmp)
  return() # bench_generators_cpu has those rows
endif()
teff_add_benchmark(generators KERNELS generators.c CUDA curand.cu LIBRARIES ${BENCH_CURAND})
