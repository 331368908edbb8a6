# Linear theory gives a rate of -0.153359 and a frequency of 1.415662. This wave is large enough to stand above the
# noise of so few particles, and so is damped about 3% faster.
if(NOT TARGET landau)
  return()
endif()

set(small landau --particles 30000 --cells 64 --steps 65 --dt 0.2 --amplitude 0.04)
add_figures_test(landau_theory COMMAND ${small} FIGURES rate -0.161 -0.146 frequency 1.405 1.425)
add_pinned_test(landau_bits "rate +-0\\.158200.*hash +bf3eab58d9b0a839" ${small})
teff_add_output_test(landau_full_size "rate +-0\\.154027.*frequency +1\\.416610.*hash +903c077e36b60923" landau)
set_tests_properties(landau_full_size PROPERTIES LABELS exhaustive TIMEOUT 14400)
teff_add_output_test(landau_few_cells "--cells takes a whole number from 17 to" landau --cells 16 STATUS 2)
