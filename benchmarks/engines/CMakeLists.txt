if(CMAKE_CUDA_COMPILER_LOADED)
  find_package(CUDAToolkit REQUIRED)
  set(curand CUDA::curand)
endif()
teff_add_benchmark(engines KERNELS engines.c CUDA curand.cu LIBRARIES ${curand})
# One row times the kernel that starts a pool, apart from the allocation.
target_include_directories(bench_engines PRIVATE ${PROJECT_SOURCE_DIR}/random/src)
teff_link_internals(bench_engines)
