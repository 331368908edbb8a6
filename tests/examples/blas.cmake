if(TARGET blas_example)
  teff_add_output_test(example_blas "rows are right" blas_example)
endif()
