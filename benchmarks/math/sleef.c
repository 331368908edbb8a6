/* SLEEF's vector functions, for the widest instruction set that this file is compiled for. */
#include "jobs.h"

#include <sleef.h>

#if defined(__AVX512F__)
#define JOBS(name, call, accuracy, ...) BOTH(name, call, __m512, d8_##accuracy##avx512f, f16_##accuracy##avx512f)
#elif defined(__AVX2__)
#define JOBS(name, call, accuracy, ...) BOTH(name, call, __m256, d4_##accuracy##avx2, f8_##accuracy##avx2)
#else
#define JOBS(name, call, accuracy, ...) BOTH(name, call, __m128, d2_##accuracy##sse2, f4_##accuracy##sse2)
#endif

#define BOTH(name, call, vector, double_suffix, float_suffix)                                                    \
  JOB(sleef_##name, vector##d, (teff_index)(sizeof(vector) / sizeof(double)), call, Sleef_##name##double_suffix) \
  JOB(sleef_##name##f, vector, (teff_index)(sizeof(vector) / sizeof(float)), call, Sleef_##name##float_suffix)

/* SLEEF returns both results in a struct. */
#undef TWO_RESULTS
#define TWO_RESULTS(function, argument, unused, out, other_out) \
  const __auto_type both = function(argument);                  \
  (out) = both.x, (other_out) = both.y

FUNCTIONS(JOBS)
