# The example that docs/tutorial/porting.md walks through. It is the only one that the simulated GPU runs.
if(TEFF_BACKEND STREQUAL simulated AND NOT TEFF_BUILD_EXAMPLES)
  add_subdirectory(${PROJECT_SOURCE_DIR}/examples/shock_tube shock_tube)
endif()
if(NOT TARGET shock_tube)
  return()
endif()

set(bits "bits +0x1.2853129f88644p-1 0x1.1ef3df4e0a3fap-5")
teff_add_output_test(shock_tube_tangled "zone [0-9]+ has turned inside out" shock_tube sod 100 5 STATUS 1)
if(TEFF_BACKEND STREQUAL simulated)
  teff_add_output_test(shock_tube_bits "${bits}" shock_tube charge 100)
  cmake_language(DEFER CALL add_dependencies simulated_tests shock_tube)
  set_tests_properties(shock_tube_bits shock_tube_tangled PROPERTIES LABELS simulated)
  return()
endif()
add_pinned_test(shock_tube_bits "${bits}" shock_tube charge 100)
teff_add_output_test(shock_tube_bad_zones "ZONES is '1'; give a number from 2" shock_tube sod 1 STATUS 2)

# The exact solutions of the two Riemann problems have a pressure and speed of 0.30313 and 0.92745 (Sod's), and 0.033590
# and 0.098059 (where the JWL isentrope meets Tait's Hugoniot).
set(sod FIGURES "contact pressure" 0.3030 0.3032 "contact speed" 0.9274 0.9275 "energy kept" 0.9998 1.0002)
set(charge FIGURES "contact pressure" 0.03358 0.03360 "contact speed" 0.09805 0.09807 "energy kept" 0.9998 1.0002)
add_figures_test(shock_tube_sod COMMAND shock_tube sod ${sod})
add_figures_test(shock_tube_charge COMMAND shock_tube charge ${charge})
if(TARGET shock_tube_openmp)
  add_figures_test(shock_tube_before_the_port COMMAND shock_tube_openmp charge ${charge})
endif()

if(NOT CMAKE_CROSSCOMPILING AND NOT TEFF_SANITIZE AND PROJECT_IS_TOP_LEVEL)
  add_test(NAME shock_tube_makefile COMMAND ${CMAKE_CURRENT_LIST_DIR}/shock_tube_makefile.sh
           ${CMAKE_CURRENT_BINARY_DIR}/package_settings.sh ${PROJECT_BINARY_DIR} "${bits}")
  set_tests_properties(shock_tube_makefile PROPERTIES LABELS package SKIP_RETURN_CODE 77)
endif()
