teff_add_benchmark(map KERNELS map.c)
teff_add_kokkos_peers(map kokkos.cpp)
