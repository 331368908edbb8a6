# The suites that bring GPU code of their own, on the simulated GPU at both widths. Each width has another seed.
if(NOT TEFF_BACKEND STREQUAL simulated)
  return()
endif()

add_custom_target(simulated_tests)
foreach(suite loop reduce_order integer_reducers real_reducers scan atomic team_order team_members team_mtgp32
        exact_launches view_properties compact)
  add_dependencies(simulated_tests test_${suite})
  foreach(lanes 32 64)
    add_test(NAME ${suite}_${lanes}_lanes COMMAND test_${suite})
    set_tests_properties(${suite}_${lanes}_lanes PROPERTIES LABELS simulated ENVIRONMENT TEFF_SIMULATED_LANES=${lanes})
  endforeach()
endforeach()
