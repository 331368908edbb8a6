# Only the OpenMP backend paces its launches, and its checked build does not.
if(TEFF_BACKEND STREQUAL openmp AND NOT TEFF_CHECKED)
  teff_add_test(pace KERNELS core/pace.c LIBRARIES test_replay)
endif()
