add_library(generator_model STATIC random/generators/model.c)
target_link_libraries(generator_model PUBLIC test_harness)

teff_add_test(generator_values HOST random/generators/values.c LIBRARIES generator_model)
teff_add_test(generator_calls HOST random/generators/calls.c random/generators/checkpoints.c
              random/generators/statistics.c LIBRARIES generator_model)
set_property(SOURCE random/generators/checkpoints.c PROPERTY COMPILE_DEFINITIONS
             SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/random/generators/samples")
teff_add_test(generator_streams HOST random/generators/streams.c LIBRARIES generator_model)
teff_add_test(random_handles KERNELS random/generators/handles.c)
teff_add_test(generator_huge HOST random/generators/huge.c LIBRARIES generator_model SLOW)

if(CMAKE_CUDA_COMPILER_LOADED AND TARGET CUDA::curand)
  teff_add_test(generators_against_curand HOST random/generators/against_curand.c
                LIBRARIES generator_model CUDA::curand)
endif()
