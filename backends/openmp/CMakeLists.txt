teff_headers(include)
target_sources(teff PRIVATE src/loop.c src/memory.c src/reduce.c src/runtime.c src/scan.c src/scratch.c src/stream.c)
target_sources(teff PRIVATE src/exact.c src/pace.c src/team.c)
teff_library_kernels(src/exact_batch.c) # for the options that make it vectorise
target_sources(teff PRIVATE src/move.c)
target_link_libraries(teff PRIVATE OpenMP::OpenMP_C)
target_sources(teff PRIVATE src/radix.c)
