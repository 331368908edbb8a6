file(GLOB engines CONFIGURE_DEPENDS src/engines/*.c) # those that expand tables
target_sources(teff PRIVATE ${engines} src/checkpoint.c src/discrete.c src/engine.c src/format.c src/pool.c
                            src/pool_save.c src/pool_storage.c src/serial.c src/shares.c)
teff_library_kernels(src/pool_start.c)
add_subdirectory(src/generator)
install(FILES tables/NOTICE TYPE DOC)
