add_executable(decay)
teff_target_kernels(decay PRIVATE main.c)
teff_strict(decay)
