teff_add_benchmark(grouping KERNELS grouping.c)
teff_add_kokkos_peers(grouping kokkos.cpp)
