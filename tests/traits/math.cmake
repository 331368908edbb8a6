# Several programs use these kernels, which are slow to compile.
add_library(math_cases STATIC traits/math_cases.c)
teff_target_kernels(math_cases PRIVATE traits/math_kernels.c)
target_link_libraries(math_cases PUBLIC test_harness test_reference_libm)

teff_add_test(math HOST traits/math.c LIBRARIES math_cases)
teff_add_test(math_gpu_routes HOST traits/math.c LIBRARIES math_cases)
target_compile_definitions(test_math_gpu_routes PRIVATE MATH_GPU_ROUTES)
set_property(SOURCE traits/math_exhaustive.c PROPERTY TEFF_IMPL_PLATFORM_MATH ON) # its references are not Teff's
teff_add_test(math_exhaustive KERNELS traits/math_exhaustive.c LIBRARIES math_cases SLOW)

find_library(TEFF_GMP_LIBRARY gmp)
if(TARGET test_mpfr AND TEFF_GMP_LIBRARY)
  file(STRINGS ${TEFF_MPFR_INCLUDE_DIR}/mpfr.h mpfr_has_sinpi REGEX mpfr_sinpi)
endif()
if(mpfr_has_sinpi)
  add_library(math_mpfr STATIC traits/math_mpfr.c)
  target_link_libraries(math_mpfr PUBLIC math_cases PRIVATE test_mpfr ${TEFF_GMP_LIBRARY})
  teff_add_test(math_accuracy HOST traits/math_accuracy.c LIBRARIES math_mpfr)
  teff_add_test(math_accuracy_long HOST traits/math_accuracy.c LIBRARIES math_mpfr SLOW)
  target_compile_definitions(test_math_accuracy_long PRIVATE MATH_SAMPLES=500000)
else()
  message(STATUS "MPFR 4.2 was not found, so only pinned hashes check the accuracy of the double maths")
endif()
