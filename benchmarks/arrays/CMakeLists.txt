teff_add_benchmark(arrays KERNELS boxes.c reductions.c HOST main.c CUDA cub.cu)
teff_add_kokkos_peers(arrays kokkos.cpp)
