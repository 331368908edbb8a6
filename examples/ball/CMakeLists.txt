add_executable(ball)
teff_target_kernels(ball PRIVATE main.c)
teff_strict(ball)
