teff_add_benchmark(babelstream KERNELS babelstream.c CUDA cuda_peers.cu OPENMP openmp_peers.c)
teff_add_kokkos_peers(babelstream kokkos_peers.cpp)
