target_sources(teff PRIVATE src/array.c src/array_launch.c src/box.c src/context.c src/copy.c src/enter.c src/error.c
               src/exit.c src/failure.c src/graph.c src/handle.c src/host_access.c src/host_memory.c src/lifetime.c
               src/locks.c src/memory.c src/move.c src/move_on_host.c src/pack.c src/pool.c src/record.c src/recording.c
               src/registry.c src/room.c src/start.c src/stream.c src/team.c src/temporary.c src/transfer.c
               src/transpose.c src/view.c src/view_check.c src/view_copy.c src/view_reduce.c)
teff_library_kernels(src/device.c src/graph_repeat.c)
add_subdirectory(src/tools)
add_subdirectory(src/heap)
teff_headers(include)
