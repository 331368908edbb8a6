teff_headers(include)
target_sources(teff PRIVATE src/sort.c)
teff_library_kernels(src/compact.c src/sort_steps.c)

target_sources(teff PRIVATE src/scatter.c
               $<$<STREQUAL:${TEFF_BACKEND},openmp>:${CMAKE_CURRENT_SOURCE_DIR}/src/scatter_crew.c>)
teff_library_kernels(src/scatter_contribute.c)

target_sources(teff PRIVATE src/job.c)
teff_small_library_kernels(steps src/bin.c src/bounds.c src/faults.c src/map.c src/select.c src/sort_segments.c)
