teff_add_test(typed_reducers KERNELS reducers/typed.c)
teff_add_misuse(sum_of_long_double reducers/misuse.c 1 "teff_sum takes float, double or an integer type")
teff_add_misuse(band_of_float reducers/misuse.c 2 "teff_band takes an integer type of 32 or 64 bits")
