if(TEFF_BACKEND STREQUAL openmp)
  return() # bench_generators_cpu has those rows
endif()
teff_add_benchmark(generators KERNELS generators.c HOST job.c sweep.c CUDA curand.cu LIBRARIES ${BENCH_CURAND})
if(NOT CMAKE_CUDA_COMPILER_LOADED)
  target_sources(bench_generators PRIVATE no_peer.c)
endif()
