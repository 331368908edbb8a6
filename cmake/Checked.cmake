# The sources that only the checked build has.
foreach(name blocks calls globals heap launch libc_free settings)
  target_sources(teff PRIVATE core/src/checked/${name}.c)
endforeach()
if(TEFF_BACKEND STREQUAL openmp)
  foreach(name crew fault launch list mappings protect reach rehearse shuffle slots uses)
    target_sources(teff PRIVATE backends/openmp/src/checked/${name}.c)
  endforeach()
else()
  teff_library_kernels(backends/gpu/src/checked.c)
endif()

# Whatever links Teff calls libc_free.c in place of the C library.
target_link_libraries(teff PUBLIC -Wl,--wrap=free -Wl,--wrap=realloc -Wl,--wrap=reallocarray)
if(NOT BUILD_SHARED_LIBS) # a thread that ends calls it, perhaps after its plugin has been closed
  target_link_libraries(teff PUBLIC -Wl,-z,nodelete)
endif()
