# It compiles a kernel for every engine, which a project that embeds Teff should not have to wait for.
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

set(TEFF_CPU_ARCH "") # baseline code, like the library that it is installed with
add_executable(teff-stream main.c)
teff_target_kernels(teff-stream PRIVATE fill.c)
set_target_properties(teff-stream PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
teff_strict(teff-stream)
install(TARGETS teff-stream OPTIONAL) # the library can be installed without waiting for it
