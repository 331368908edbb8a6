teff_headers(include)
add_subdirectory(${TEFF_IMPL_BACKENDS}/gpu gpu)
target_include_directories(teff PRIVATE src)

# The counterpart of a vendor's runtime. A simulation spends most of its time here, so it is always optimised.
add_library(teff_simulator STATIC src/allocation.c src/block.c src/capture.c src/device.c src/event.c
            src/executable.c src/fibre.c src/graph.c src/grid.c src/guard.c src/memory.c src/queue.c src/scheduler.c
            src/stream.c src/submit.c src/symbol.c src/work.c)
teff_strict(teff_simulator)
target_include_directories(teff_simulator PRIVATE include)
target_compile_options(teff_simulator PRIVATE -O2)
target_link_libraries(teff_simulator PRIVATE m Threads::Threads)

target_link_libraries(teff PUBLIC $<BUILD_INTERFACE:teff_simulator> PRIVATE $<LINK_ONLY:OpenMP::OpenMP_C>)
target_link_options(teff INTERFACE LINKER:--wrap=teff_impl_backend_in_kernel)
