teff_add_test(exact_rounding HOST exact/rounding.c LIBRARIES $<TARGET_NAME_IF_EXISTS:test_mpfr>)
teff_add_test(exact_launches KERNELS exact/launches.c)
teff_add_test(exact_many_terms KERNELS exact/many_terms.c SLOW)
teff_repeat_with_threads(exact_launches NUM_THREADS=1 NUM_THREADS=7 THREAD_LIMIT=3)
