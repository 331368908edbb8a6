add_executable(landau)
teff_target_kernels(landau PRIVATE main.c)
target_link_libraries(landau PRIVATE example_support)
teff_strict(landau)
