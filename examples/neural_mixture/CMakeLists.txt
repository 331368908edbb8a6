add_executable(neural_mixture)
teff_target_kernels(neural_mixture PRIVATE main.c)
teff_strict(neural_mixture)
