teff_add_test(array_order KERNELS arrays/order.c LIBRARIES test_replay)
teff_repeat_with_threads(array_order NUM_THREADS=3 NUM_THREADS=16)
teff_add_test(array_uses KERNELS arrays/uses.c LIBRARIES test_replay)
