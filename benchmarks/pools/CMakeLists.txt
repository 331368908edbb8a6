teff_add_benchmark(pools KERNELS pools.c)
teff_add_kokkos_peers(pools kokkos.cpp)
