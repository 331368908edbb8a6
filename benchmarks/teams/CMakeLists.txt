teff_add_benchmark(teams KERNELS teams.c CUDA cuda_products.cu OPENMP openmp_products.c)
