teff_headers(include)
target_sources(teff PRIVATE src/array.c src/barrier.c src/crowd.c src/exact.c src/fork.c src/loop.c src/memory.c
               src/move.c src/pace.c src/radix.c src/reduce.c src/run.c src/runtime.c src/scan.c src/stream.c src/tape.c
               src/team.c)
teff_library_kernels(src/exact_batch.c) # for the options that make it vectorise
target_link_libraries(teff PRIVATE OpenMP::OpenMP_C)
