target_sources(teff PRIVATE src/checkpoint.c src/discrete.c src/engine.c src/format.c src/mtgp32.c src/pool.c
                            src/pool_storage.c src/serial.c src/shares.c src/sobol.c)
teff_library_kernels(src/pool_start.c)
add_subdirectory(src/generator)
install(FILES tables/NOTICE TYPE DOC)
