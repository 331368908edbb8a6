target_sources(teff PRIVATE src/box.c src/error.c src/failure.c src/lifetime.c src/memory.c src/registry.c src/stream.c
               src/team.c)
teff_library_kernels(src/device.c)
target_sources(teff PRIVATE src/move.c src/move_on_host.c src/view.c src/view_check.c src/view_copy.c)
target_sources(teff PRIVATE src/array.c src/workspace.c)
target_sources(teff PRIVATE src/host_access.c)
add_subdirectory(src/tools)
target_sources(teff PRIVATE src/pack.c)
