# The molecular dynamics and the Asian option, run as a user would run them.
if(NOT TEFF_BUILD_EXAMPLES)
  return()
endif()

# add_figures_test(<name> COMMAND <target> <argument>... FIGURES <text before> <least> <most>...)
function(add_figures_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "COMMAND;FIGURES")
  list(POP_FRONT arg_COMMAND target)
  add_test(NAME ${name} COMMAND ${CMAKE_COMMAND}
           "-DCOMMAND=${CMAKE_CROSSCOMPILING_EMULATOR};$<TARGET_FILE:${target}>;${arg_COMMAND}"
           "-DFIGURES=${arg_FIGURES}" -P ${CMAKE_CURRENT_SOURCE_DIR}/support/check_figures.cmake)
  set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "no usable GPU")
endfunction()

# The same output on every backend, and on a CPU at several thread counts.
function(add_pinned_test name regex)
  teff_add_output_test(${name} "${regex}" ${ARGN})
  if(TEFF_BACKEND STREQUAL openmp)
    foreach(threads 1 3 16)
      teff_add_output_test(${name}_threads_${threads} "${regex}" ${ARGN})
      set_property(TEST ${name}_threads_${threads} PROPERTY ENVIRONMENT OMP_WAIT_POLICY=passive
                   OMP_NUM_THREADS=${threads})
    endforeach()
  endif()
endfunction()

# The crystal's energy and pressure are sums over its six shells of 12, 6, 24, 12, 24 and 8 atoms, plus the tails. The
# boxes are 2, 3 and 5 cells wide.
foreach(edge 4 6 10)
  teff_add_output_test(md_crystal_${edge} " 0 +0\\.000000 +-6\\.505005 +-6\\.505005 +-6\\.681968"
                       molecular_dynamics --edge ${edge} --steps 0 --temperature 0)
endforeach()

# NIST's Monte Carlo values for 500 atoms are -5.5121 and 0.0068. The bounds are about four standard errors.
add_figures_test(md_liquid COMMAND molecular_dynamics --edge 5 --steps 3000 --dt 0.008 --friction 2
                 FIGURES "mean temperature" 0.835 0.865 "mean potential" -5.530 -5.494 "mean pressure" -0.09 0.10)
teff_add_output_test(md_liquid_full_size "mean potential +-5\\.51[0-4].*hash +5922a60b26ceaea3" molecular_dynamics)
set_tests_properties(md_liquid_full_size PROPERTIES LABELS exhaustive TIMEOUT 14400)

# Without the thermostat, the total stays put while about 1.1 an atom turns from kinetic into potential energy.
set(to_total "+[^ ]+ +[^ ]+")
add_figures_test(md_constant_energy COMMAND molecular_dynamics --edge 4 --steps 400 --friction 0 --temperature 1.7
                 FIGURES " 0 ${to_total}" -3.884 -3.874 " 400 ${to_total}" -3.884 -3.874)

# A list that is rebuilt at every step misses no pair, so the other must reach the same state but for rounding.
set(state " 40 +0\\.546628 +-5\\.903618 +-5\\.083676 +-2\\.371665")
teff_add_output_test(md_no_skin "${state}" molecular_dynamics --edge 8 --steps 40 --skin 0)
add_pinned_test(md_bits "${state}.*hash +583346e66a57f48b" molecular_dynamics --edge 8 --steps 40)

teff_add_output_test(md_help "usage: molecular_dynamics.*--edge N .*\\(4 to 200. default 20\\)"
                     molecular_dynamics --steps 5 --help)
teff_add_output_test(md_small_box "--edge takes a whole number from 4 to 200, not '3'"
                     molecular_dynamics --edge 3 STATUS 2)
teff_add_output_test(md_no_value "--xyz takes a file name" molecular_dynamics --xyz --steps 5 STATUS 2)
teff_add_output_test(md_bad_path "no/such/folder: No such file"
                     molecular_dynamics --edge 4 --xyz no/such/folder STATUS 1)

# The exact prices come from quadrature over the geometric average's distribution. Estimates get four standard errors.
add_figures_test(asian_closed_form COMMAND asian_option --power 12
                 FIGURES "geometric exact" 5.620434 5.620435 "geometric Philox" 5.50 5.74 "geometric Sobol" 5.615 5.626)
add_figures_test(asian_other_contract
                 COMMAND asian_option --power 10 --spot 90 --strike=110 --rate 0.02 --volatility 0.5 --years 3
                 FIGURES "geometric exact" 9.661217 9.661218 "geometric Philox" 8.84 10.48 "geometric Sobol" 9.54 9.78)
# With no strike to speak of, the arithmetic option is worth the discounted mean of the forward prices, 97.579257.
add_figures_test(asian_no_strike COMMAND asian_option --power 10 --strike 1e-6
                 FIGURES "arithmetic Philox" 97.22 97.94 "arithmetic Sobol" 97.552 97.606)
add_pinned_test(asian_bits "hash +11fc0575cd228462" asian_option --power 10)

teff_add_output_test(asian_not_a_number "--volatility takes a number from .*, not 'nan'"
                     asian_option --volatility=nan STATUS 2)
teff_add_output_test(asian_unknown_argument "unknown argument '--path'" asian_option --path 5 STATUS 2)
