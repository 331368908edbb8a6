teff_add_benchmark(core KERNELS core.c CUDA cuda_peers.cu OPENMP openmp_peers.c LIBRARIES ${BENCH_CURAND})
teff_add_kokkos_peers(core kokkos_peers.cpp)
