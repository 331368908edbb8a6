teff_headers(include)
add_subdirectory(../gpu gpu)
include(Nvidia.cmake)
