teff_add_benchmark(distributions KERNELS draws.c CUDA curand.cu)
