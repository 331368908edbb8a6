# How kernel files are built for the simulated GPU: through the GPU wrapper, by the host's C++ compiler.
include(${TEFF_IMPL_BACKENDS}/gpu/Wrapper.cmake)

set(TEFF_IMPL_LANGUAGE CXX CACHE INTERNAL "")
install(CODE [[message(FATAL_ERROR "The simulated GPU is for the tests of Teff alone, and is not installed.")]])
if(BUILD_SHARED_LIBS)
  message(FATAL_ERROR "The simulated GPU is linked into each test; set BUILD_SHARED_LIBS to OFF.")
endif()
set(BUILD_SHARED_LIBS OFF)

macro(teff_impl_enable_language)
  enable_language(CXX)
endmacro()

macro(teff_impl_find_runtime required)
  teff_impl_find_openmp("${required}")
endmacro()

function(teff_impl_add_kernel_file target file preincludes host_options common)
  set_property(TARGET ${target} PROPERTY CXX_STANDARD 17)
  # gcc takes the pragmas that unroll for unknown ones, and so the constants in them for unused.
  teff_impl_add_wrapper(${target} "${file}" "${preincludes}" cpp ${common} ${host_options} -fopenmp -DOMPI_SKIP_MPICXX
                        -fno-strict-aliasing -fno-exceptions -Wno-narrowing -Wno-unknown-pragmas -Wno-unused-variable
                        -Wno-aggressive-loop-optimizations)
endfunction()

function(teff_impl_device_settings out)
  set(${out} --vendor=${CMAKE_CURRENT_FUNCTION_LIST_DIR} PARENT_SCOPE)
endfunction()
