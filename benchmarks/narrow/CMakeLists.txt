teff_add_benchmark(narrow KERNELS narrow.c)
