/* Loops that gcc must vectorise. Each shape can tangle with the branches round the special cases. */
#include <teff/traits/math.h>

#define LOOP(name, T, value)                                               \
  void name(const T *restrict xs, const T *restrict ys, T *restrict out) { \
    for (int i = 0; i < 1024; i++) {                                       \
      const T x = xs[i], y = ys[i];                                        \
      out[i] = value;                                                      \
    }                                                                      \
  }
#define CLAMP(x, low, high) ((x) < (low) ? (low) : (x) > (high) ? (high) : (x))

LOOP(four_ways, double, x > 1 ? teff_exp(x) : x > 0 ? teff_expm1(y) : y > 0 ? teff_pow(y, x) : teff_hypot(x, y))
LOOP(clamped_base, double, teff_pow(CLAMP(x, 1, 2), y))
LOOP(clamped_others, double, teff_log1p(CLAMP(x, 0, 5)) + teff_expm1(CLAMP(y, 1, 50)))
LOOP(shared_test, double, teff_pow(x, y) + teff_log(x) + teff_log2(x) + teff_erfc(x))
LOOP(guarded_angle, float, x > 0 ? teff_sinf(x) : y)
LOOP(four_angles, double, x > 1 ? teff_sin(x) : x > 0 ? teff_cos(y) : y > 0 ? teff_tan(x) : teff_sin(x + y))
LOOP(four_floats, float, x > 1 ? teff_normcdfinvf(y) : x > 0 ? teff_cbrtf(y) : y > 0 ? teff_acosf(x) : teff_tanf(y))
LOOP(clamped_floats, float, teff_normcdfinvf(CLAMP(x, 0, 1)) + teff_sinhf(CLAMP(y, 1, 50)) + teff_erff(CLAMP(y, 0, 2)))
