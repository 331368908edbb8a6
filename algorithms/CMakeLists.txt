teff_headers(include)
target_sources(teff PRIVATE src/arrays.c src/sort.c)
teff_library_kernels(src/compact.c src/sort_steps.c)

# The GPU scan mixes signed and unsigned indices, which only clang's -Wconversion remarks on.
if(CMAKE_HIP_COMPILER_LOADED)
  get_property(scanning TARGET teff PROPERTY SOURCES)
  list(FILTER scanning INCLUDE REGEX "/(compact|sort_steps)-[0-9a-f]+\\.hip$")
  set_property(SOURCE ${scanning} TARGET_DIRECTORY teff APPEND PROPERTY COMPILE_OPTIONS -Wno-sign-conversion)
endif()
