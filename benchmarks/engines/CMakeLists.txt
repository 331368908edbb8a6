teff_add_benchmark(engines KERNELS engines.c CUDA curand.cu LIBRARIES ${BENCH_CURAND})
# One row times the kernel that starts a pool, apart from the allocation.
target_include_directories(bench_engines PRIVATE ${PROJECT_SOURCE_DIR}/random/src)
teff_link_internals(bench_engines)
