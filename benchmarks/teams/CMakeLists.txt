teff_add_benchmark(teams KERNELS teams.c CUDA cuda_products.cu OPENMP openmp_products.c)
teff_add_benchmark(spmv KERNELS spmv.c)
teff_add_kokkos_peers(spmv kokkos_spmv.cpp)
