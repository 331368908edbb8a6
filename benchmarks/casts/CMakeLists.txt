teff_add_benchmark(casts KERNELS casts.c CUDA intrinsics.cu)
