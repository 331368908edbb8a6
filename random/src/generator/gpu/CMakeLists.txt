teff_library_kernels(counters.c lanes.c mtgp32.c run.c sobol.c twister.c)
