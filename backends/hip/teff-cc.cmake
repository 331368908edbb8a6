if(TEFF_HIP_PLATFORM STREQUAL nvidia)
  include(${TEFF_IMPL_BACKENDS}/cuda/teff-cc.cmake)
  return()
endif()

get_property(device_options TARGET hip-lang::device PROPERTY INTERFACE_COMPILE_OPTIONS)
string(REGEX MATCHALL "-mllvm[ ;]+[^;> ]+" device_options "${device_options}")
list(JOIN device_options " " device_options)
separate_arguments(gpu_flags UNIX_COMMAND "-x hip -std=c++17 -D__HIP_ROCclr__=1 ${device_options} ${CMAKE_HIP_FLAGS}")
if(NOT TEFF_IMPL_OWN_OPENMP) # for the pragmas of device sources
  find_package(OpenMP REQUIRED COMPONENTS C)
  list(APPEND libraries ${OpenMP_C_LIBRARIES})
endif()
set(script ${CMAKE_CURRENT_LIST_DIR}/teff-cc.sh)
