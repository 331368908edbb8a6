if(NOT TEFF_BACKEND STREQUAL openmp)
  return()
endif()

teff_add_test(generator_paths HOST random/generator_paths/paths.c random/generator_paths/replay.c
              LIBRARIES OpenMP::OpenMP_C)
target_include_directories(test_generator_paths PRIVATE ${PROJECT_SOURCE_DIR}/random/src)
