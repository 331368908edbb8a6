add_executable(mean_square)
teff_target_kernels(mean_square PRIVATE main.c)
teff_strict(mean_square)
