teff_add_test(engines KERNELS random/engines/runner_kernels.c
              HOST random/engines/runner.c random/engines/streams.c random/engines/pools.c random/engines/checkpoints.c)
set_property(SOURCE random/engines/checkpoints.c PROPERTY COMPILE_DEFINITIONS
             SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/random/engines/samples")

teff_add_test(engine_calls KERNELS random/engines/calls.c FP_MODEL FAST)

set(no_such_engine "_Generic|generic association|teff_impl_rng_of|teff_impl_rng_among|call to .of.")
teff_add_misuse(engine_by_value random/engines/misuse.c 1 ${no_such_engine})
teff_add_misuse(engine_void_pointer random/engines/misuse.c 2 ${no_such_engine})
teff_add_misuse(engine_const random/engines/misuse.c 3 ${no_such_engine})
teff_add_misuse(engine_without_luxury random/engines/misuse.c 4 ${no_such_engine})
if(TEFF_BACKEND STREQUAL openmp AND CMAKE_C_COMPILER_ID STREQUAL GNU)
  teff_add_misuse(engine_unsequenced random/engines/misuse.c 5 "Werror=sequence-point")
endif()

if(CMAKE_CUDA_COMPILER_LOADED AND TARGET CUDA::curand)
  teff_add_test(engines_against_curand KERNELS random/engines/against_curand.c HOST random/engines/curand_peer.cu
                LIBRARIES CUDA::curand)
endif()

# The library must carry the fuzzer's instrumentation too, so the target exists only in a build that asks for it.
if(CMAKE_C_FLAGS MATCHES "fuzzer-no-link" AND TEFF_BACKEND STREQUAL openmp)
  add_executable(fuzz_checkpoint random/engines/fuzz_checkpoint.c)
  target_link_libraries(fuzz_checkpoint PRIVATE Teff::teff)
  target_link_options(fuzz_checkpoint PRIVATE -fsanitize=fuzzer)
endif()
