add_executable(asian_option main.c)
teff_target_kernels(asian_option PRIVATE paths.c)
target_link_libraries(asian_option PRIVATE example_support)
teff_strict(asian_option)
