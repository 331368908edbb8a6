add_executable(replay)
teff_target_kernels(replay PRIVATE main.c)
teff_strict(replay)
