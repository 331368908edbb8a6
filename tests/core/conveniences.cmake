teff_add_test(fieldwise KERNELS core/fieldwise.c)

add_executable(test_exit_on_error core/exit_on_error.c)
target_link_libraries(test_exit_on_error PRIVATE Teff::teff)
teff_add_output_test(exit_on_error "teff_init: device -1" test_exit_on_error STATUS 1)
