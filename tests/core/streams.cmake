teff_add_test(streams KERNELS core/streams.c)
