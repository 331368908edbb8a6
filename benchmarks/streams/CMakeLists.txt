# A CPU runs one launch or copy at a time.
if(NOT TEFF_BACKEND STREQUAL openmp)
  teff_add_benchmark(streams KERNELS streams.c)
endif()
