teff_add_benchmark(graphs KERNELS steps.c temporaries.c HOST main.c footprint.c CUDA cuda_peers.cu
                   OPENMP openmp_peers.c)
