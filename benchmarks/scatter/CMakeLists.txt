teff_add_benchmark(scatter KERNELS scatter.c)
teff_add_kokkos_peers(scatter kokkos.cpp)
