teff_add_test(shares KERNELS core/shares.c)
