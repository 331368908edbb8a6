add_executable(decay)
set_property(SOURCE main.c PROPERTY TEFF_IMPL_PLATFORM_MATH ON) # to have a difference to trace
teff_target_kernels(decay PRIVATE main.c)
teff_strict(decay)
