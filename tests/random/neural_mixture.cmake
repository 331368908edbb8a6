teff_add_test(neural_mixture KERNELS random/neural_mixture.c)

if(TEFF_BUILD_EXAMPLES)
  # The digits are pinned, since every backend must print them. The suite above checks the statistics.
  teff_add_output_test(neural_mixture_example
                       "0\\.730590356, variance 0\\.000717537.*0\\.731254183, variance 0\\.000326238"
                       neural_mixture)
endif()
