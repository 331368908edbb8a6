teff_headers(include)
add_subdirectory(../gpu gpu)
target_include_directories(teff PRIVATE src)

# The counterpart of a vendor's runtime. A simulation spends most of its time here, so it is always optimised.
add_library(teff_simulator STATIC src/block.c src/fibre.c src/launch.c src/runtime.c src/scheduler.c)
teff_strict(teff_simulator)
target_include_directories(teff_simulator PRIVATE include)
target_compile_options(teff_simulator PRIVATE -O2 -Wno-unused-parameter)
target_link_libraries(teff_simulator PRIVATE m Threads::Threads)

target_link_libraries(teff PUBLIC $<BUILD_INTERFACE:teff_simulator> PRIVATE $<LINK_ONLY:OpenMP::OpenMP_C>)
target_link_options(teff INTERFACE LINKER:--wrap=teff_impl_backend_in_kernel)
