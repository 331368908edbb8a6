teff_headers(include)
teff_small_library_kernels(runtime src/architecture.c src/array.c src/device.c src/exact.c src/fill.c src/image.c
                           src/launch.c src/log.c src/loop.c src/managed.c src/memory.c src/mirror.c src/move.c
                           src/move_kernels.c src/play.c src/reduce.c src/run.c src/scan.c src/scratch.c src/stream.c
                           src/tape.c src/team.c src/wait.c)
if(TEFF_CHECKED)
  teff_library_kernels(src/checked.c)
endif()

# The vendor's sort is C++, so the wrapper reads it first.
teff_impl_add_kernel_files(teff src/radix.c vendor_radix.h "")

teff_install_backend_files(DeviceSources.cmake Wrapper.cmake constants.awk device_compiler libc wrapper.in
                           wrapper_cxx.in)
