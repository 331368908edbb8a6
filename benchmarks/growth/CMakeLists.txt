teff_add_benchmark(growth KERNELS growth.c)
