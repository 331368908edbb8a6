# The tools and examples, run as a user would run them.

teff_add_output_test(info_text "backend +${TEFF_BACKEND}.*compute_units +[1-9].*epsilon +2.2204460492503131e-16"
                     teff-info)
teff_add_output_test(info_help "usage: teff-info.*--json" teff-info --help)
teff_add_output_test(info_wrong_argument "unknown argument '--jsn'" teff-info --jsn STATUS 2)
add_test(NAME info_json COMMAND ${CMAKE_COMMAND} -DBACKEND=${TEFF_BACKEND}
         "-DPROGRAM=${CMAKE_CROSSCOMPILING_EMULATOR};$<TARGET_FILE:teff-info>"
         -P ${CMAKE_CURRENT_SOURCE_DIR}/support/check_info_json.cmake)
set_tests_properties(info_json PROPERTIES SKIP_REGULAR_EXPRESSION "no usable GPU")

if(TEFF_BUILD_EXAMPLES)
  # The bits are pinned. The estimates are within a standard error of pi^5 / 120 and of 1 / 3.
  teff_add_output_test(mean_square "${TEFF_BACKEND} 0x1\\.55439a1187604p-2" mean_square)
  teff_add_output_test(ball "estimate +2\\.55.*exact +2\\.550164.*bits +0x1\\.466af3cbe030dp\\+1" ball 24)
  teff_add_output_test(ball_wrong_argument "cannot use the argument '9'" ball 9 STATUS 2)
endif()
