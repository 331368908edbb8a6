teff_add_test(neural_mixture KERNELS random/neural_mixture.c)
