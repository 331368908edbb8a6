add_executable(decay)
teff_target_kernels(decay PRIVATE main.c)
teff_strict(decay)

add_executable(decay_fast)
teff_target_kernels(decay_fast PRIVATE main.c FP_MODEL FAST)
