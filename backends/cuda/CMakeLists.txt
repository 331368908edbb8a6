teff_headers(include)
teff_library_kernels(src/driver_launch.c)
add_subdirectory(${TEFF_IMPL_BACKENDS}/gpu gpu)
include(Nvidia.cmake)
