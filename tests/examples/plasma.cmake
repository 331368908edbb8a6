if(NOT TARGET landau)
  return()
endif()

# Linear theory gives a rate of -0.153359 and a frequency of 1.415662. This wave is large enough to stand above the
# noise of so few particles, and so is damped about 3% faster. Its energy is 0.04^2 / (4 * 0.5^2), and nearly all of
# that must reach the electrons. Of a Maxwellian, 6.692% lie within 1 of the wave's speed.
set(small landau --particles 30000 --cells 64 --dt 0.2 --amplitude 0.04)
add_figures_test(landau_theory COMMAND ${small} --steps 65
                 FIGURES rate -0.161 -0.146 frequency 1.405 1.425 "field's loss" 0.00158 0.00160
                 "electrons' gain" 0.00157 0.00160 "resonant gain" 0.0008 0.0013 ", by" 2006 2010)

# At the start the ripple at rest is 0.04 / sqrt(2 pi), and the picture's clouds take 2% off.
add_figures_test(landau_ripples COMMAND ${small} --steps 0 --ripples /dev/stdout FIGURES "\n0\\.0000" 0.0148 0.0165)

set(bits "rate +-0\\.158200.*hash +8cac99f5d8ea6bc4")
add_pinned_test(landau_bits "1\\.583677e-03 +-8\\.441407e-03 +4\\.210424.*gain +1\\.024195e-03.*${bits}"
                ${small} --steps 65 --census 20)
teff_add_output_test(landau_in_another_order "${bits}" ${small} --steps 65 --census 3)
add_pinned_test(landau_random_bits "gain +9\\.320966e-05, by 204 .*aef14b30d09ef3d6.*\n0\\.0000 0\\.01194614415047307 "
                landau --particles 3000 --cells 20 --steps 4 --census 2 --seed 5 --ripples /dev/stdout)
# More nodes than a team has tallies for. The hash is that of adding every share to the scatter.
teff_add_output_test(landau_many_cells "hash +bbd16f56cd599435" landau --particles 9000 --cells 700 --steps 2 --seed 5)
teff_add_output_test(landau_full_size "rate +-0\\.154027.*frequency +1\\.416610.*hash +79a10778dc4af434" landau)
set_tests_properties(landau_full_size PROPERTIES LABELS exhaustive TIMEOUT 14400)
teff_add_output_test(landau_few_cells "--cells takes a whole number from 17 to" landau --cells 16 STATUS 2)
