if(TEFF_BACKEND STREQUAL openmp)
  return() # bench_generators_cpu has those rows
endif()
if(CMAKE_CUDA_COMPILER_LOADED)
  find_package(CUDAToolkit REQUIRED)
  set(curand CUDA::curand)
endif()
teff_add_benchmark(generators KERNELS generators.c CUDA curand.cu LIBRARIES ${curand})
