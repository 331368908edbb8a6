add_library(test_replay STATIC core/replay.c)
teff_add_test(reduce_order KERNELS core/reduce_order.c LIBRARIES test_replay)
teff_add_test(scan KERNELS core/scan.c LIBRARIES test_replay)
