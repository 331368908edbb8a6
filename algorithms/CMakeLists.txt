teff_headers(include)
target_sources(teff PRIVATE src/sort.c)
teff_library_kernels(src/compact.c src/sort_steps.c)
