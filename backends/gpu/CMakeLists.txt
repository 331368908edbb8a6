teff_headers(include)
teff_library_kernels(src/exact.c src/launch.c src/loop.c src/memory.c src/reduce.c src/runtime.c src/scan.c src/stream.c)
teff_library_kernels(src/move.c src/move_kernels.c)
