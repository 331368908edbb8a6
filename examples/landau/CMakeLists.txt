add_executable(landau main.c)
teff_target_kernels(landau PRIVATE step.c diagnostics.c)
target_link_libraries(landau PRIVATE example_support)
teff_strict(landau)
