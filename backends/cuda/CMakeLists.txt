teff_headers(include)
teff_library_kernels(src/driver_launch.c)
add_subdirectory(../gpu gpu)
include(Nvidia.cmake)
