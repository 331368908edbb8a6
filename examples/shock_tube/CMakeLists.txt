teff_impl_find_device_compiler(missing)
if(missing)
  return()
endif()

add_executable(shock_tube main.c deck.c mesh.c)
teff_target_device_sources(shock_tube PRIVATE eos.c hydro.c loops.c)
teff_target_managed_heap(shock_tube)
teff_strict(shock_tube)

# The code as it was before the port.
if(TEFF_BACKEND STREQUAL openmp)
  add_executable(shock_tube_openmp main.c deck.c mesh.c eos.c hydro.c loops_openmp.c)
  target_link_libraries(shock_tube_openmp PRIVATE OpenMP::OpenMP_C m)
  teff_strict(shock_tube_openmp)
endif()
