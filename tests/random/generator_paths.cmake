teff_add_test(generator_simd HOST random/generator_paths/choice.c)
if(NOT TEFF_BACKEND STREQUAL openmp)
  return()
endif()

teff_add_test(generator_tables HOST random/generator_paths/poisson.c)
target_include_directories(test_generator_tables PRIVATE ${PROJECT_SOURCE_DIR}/random/src)
teff_link_internals(test_generator_tables)

teff_add_test(generator_paths HOST random/generator_paths/paths.c random/generator_paths/replay.c
              LIBRARIES OpenMP::OpenMP_C)
target_include_directories(test_generator_paths PRIVATE ${PROJECT_SOURCE_DIR}/random/src)
teff_link_internals(test_generator_paths)
set_tests_properties(generator_paths PROPERTIES ENVIRONMENT TEFF_SIMD=portable)

# The paths whose bits are held to the portable one's. Those that the processor lacks are skipped.
foreach(path avx2 avx512 neon)
  add_test(NAME generator_paths_${path} COMMAND test_generator_paths)
  set_tests_properties(generator_paths_${path} PROPERTIES ENVIRONMENT TEFF_SIMD=${path} SKIP_RETURN_CODE 77)
endforeach()

if(TEFF_SANITIZE)
  set_property(TEST generator_paths generator_paths_avx2 generator_paths_avx512 generator_paths_neon APPEND PROPERTY
               ENVIRONMENT LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/random/generator_paths/leaks.supp)
endif()

foreach(path portable avx2 avx512 neon sse9)
  add_test(NAME generator_simd_${path} COMMAND test_generator_simd)
  set_tests_properties(generator_simd_${path} PROPERTIES ENVIRONMENT TEFF_SIMD=${path})
endforeach()
