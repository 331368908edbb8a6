teff_add_benchmark(exact KERNELS exact.c)
