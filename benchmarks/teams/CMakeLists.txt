if(TEFF_BACKEND STREQUAL openmp)
  teff_add_benchmark(teams KERNELS teams.c HOST openmp_products.c)
  # The peers get all that Teff's kernels get, and contraction too.
  get_property(options SOURCE teams.c PROPERTY COMPILE_OPTIONS)
  set_property(SOURCE openmp_products.c PROPERTY COMPILE_OPTIONS ${options} -ffp-contract=fast)
else()
  teff_add_benchmark(teams KERNELS teams.c CUDA cuda_products.cu)
endif()
