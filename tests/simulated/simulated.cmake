# What the preset `simulated` builds and runs: the suites that reach GPU code of their own.
if(NOT TEFF_BACKEND STREQUAL simulated)
  return()
endif()

add_custom_target(simulated_tests)

# teff_simulate(<widths> <suite>...)
function(teff_simulate widths)
  foreach(suite IN LISTS ARGN)
    add_dependencies(simulated_tests test_${suite})
    foreach(lanes IN LISTS widths)
      add_test(NAME ${suite}_${lanes}_lanes COMMAND test_${suite})
      set_tests_properties(${suite}_${lanes}_lanes PROPERTIES LABELS simulated
                           ENVIRONMENT TEFF_SIMULATED_LANES=${lanes})
    endforeach()
  endforeach()
endfunction()

teff_add_test(simulator KERNELS simulated/simulator.c)
teff_add_test(simulated_runtime HOST simulated/runtime/rig.c simulated/runtime/queues.c simulated/runtime/devices.c
              simulated/runtime/graphs.c simulated/runtime/captures.c)
teff_simulate(32 simulated_runtime)
teff_simulate("32;64" simulator reduce_order scan atomic team_order team_members team_vector team_league team_mtgp32
              exact_launches array_order)
teff_simulate(64 loop boxes array_uses integer_reducers real_reducers record linkage capture independence plain_math
              ordinary_names random_kernels allocation_failures start_failures host_threads graphs temporaries devices
              generator_values generator_streams view_properties view_offsets view_resize compact sort_streams scatter
              map grouping graph_threads narrow_loops)

# With the constants of AMD's vendor layer.
teff_add_test(scan_in_stages KERNELS core/scan.c LIBRARIES test_replay)
target_compile_definitions(test_scan_in_stages PRIVATE TEFF_IMPL_SCAN_STAGES=4 TEFF_IMPL_SCAN_WINDOW=64)
teff_simulate(64 scan_in_stages)

if(TARGET test_device_language)
  teff_simulate(64 device_language device_maths device_function_pointers device_globals device_library
                device_pointers_to_globals device_habits atomic_as_c language_as_c view_kernels_as_c
                distribution_calls_as_c scatter_as_c map_as_c array_order_as_c)
  teff_simulate("32;64" device_launches)
  add_dependencies(simulated_tests test_device_endings)
  get_property(tests DIRECTORY PROPERTY TESTS)
  list(FILTER tests INCLUDE REGEX "^(device_ending_|device_printing|misuse_device_)")
  set_tests_properties(${tests} PROPERTIES LABELS simulated)
endif()

if(TARGET landau)
  add_dependencies(simulated_tests landau)
  set_tests_properties(landau_random_bits PROPERTIES LABELS simulated ENVIRONMENT TEFF_SIMULATED_LANES=64)
endif()

add_dependencies(simulated_tests teff-info)
foreach(setting LANES=48 SEED=-1)
  string(REPLACE "=" " is '" message ${setting})
  string(REGEX REPLACE "=.*" "" name ${setting})
  string(TOLOWER simulator_bad_${name} name)
  teff_add_output_test(${name} "TEFF_SIMULATED_${message}'; set it to" teff-info STATUS 1)
  set_tests_properties(${name} PROPERTIES LABELS simulated ENVIRONMENT TEFF_SIMULATED_${setting})
endforeach()
