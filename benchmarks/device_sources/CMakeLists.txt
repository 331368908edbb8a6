teff_impl_find_device_compiler(missing)
if(missing)
  return()
endif()

# The peer is a target of its own, which nothing of device sources touches.
add_library(bench_in_header STATIC EXCLUDE_FROM_ALL)
teff_target_kernels(bench_in_header PRIVATE in_header.c)

teff_add_benchmark(device_sources KERNELS main.c LIBRARIES bench_in_header)
teff_target_device_sources(bench_device_sources PRIVATE in_source.c eos.c)
