teff_add_benchmark(heap KERNELS heap.c)
