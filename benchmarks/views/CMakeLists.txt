teff_add_benchmark(views KERNELS views.c)
