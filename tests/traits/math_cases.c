/* Arguments for the maths suites. They come from exact or correctly rounded operations only, as hashes pin them. */
#include "math_cases.h"

#include "harness.h"

#include <float.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define NAME(name, arguments) #name,

const char *math_name(int function) {
  static const char *const names[] = {MATH_ALL(NAME)};
  return names[function];
}

double math_bound(int function) {
  return function == MATH_erfc || function == MATH_normcdfinv || function == MATH_j0 || function == MATH_j1 ? 2 : 1;
}

static const double pi = 0x1.921fb54442d18p+1, ln2 = 0x1.62e42fefa39efp-1, root2 = 0x1.6a09e667f3bcdp+0;
static const double ln10 = 0x1.26bb1bbb55516p+1;

static uint64_t next(uint64_t *state) { return scramble((*state)++); }

static double uniform(uint64_t *state, double low, double high) {
  return low + (high - low) * ((double)(next(state) >> 11) * 0x1p-53);
}

/* Either sign, a full mantissa, and an exponent from `low` to `high`. */
static double spread(uint64_t *state, int low, int high) {
  const uint64_t bits = next(state);
  return ldexp(uniform(state, 1, 2) * (bits >> 63 ? -1 : 1), low + (int)(bits % (uint64_t)(high - low + 1)));
}

static double anywhere(uint64_t *state, bool single) {
  return single ? spread(state, -149, 127) : spread(state, -1074, 1023);
}

static double special_value(bool single, int64_t i) {
  const double largest = single ? FLT_MAX : DBL_MAX, normal = single ? FLT_MIN : DBL_MIN;
  const double epsilon = single ? FLT_EPSILON : DBL_EPSILON, odd = 1 / epsilon + 1;
  const double values[MATH_SPECIAL_VALUES / 2] = {0,   INFINITY, NAN,    1,   2,       3,       0.5,
                                                  1.5, 1000,     normal, odd, odd / 2, largest, normal * epsilon};
  return i % 2 ? -values[i / 2] : values[i / 2];
}

/* Points where an algorithm changes course or a result leaves the range, and the numbers nearest to multiples of
   pi / 2: the worst double, the worst float, and the worst of each below the switch to Payne and Hanek's method. */
// clang-format off
static const double edges[] = {
    0x1.6ac5b262ca1ffp+849, 0x1.f37c8ap+95, 0x1.6c6cbc45dc8dep+5, 0x1.b951f1572eba5p+23, 0x1.f9cbe2p+7, 1e22,
    0x1p17, 0x1p21, 0x1p22, 0x1p23, 0x1p24, 0x1p36, 0x1p50, 0x1p51, 0x1p52, 0x1p53, 0x1p60, 0x1p64,
    0x1p-13, 0x1p-24, 0x1p-27, 0x1p-53, 0x1p-126, 0x1p-1022, 0.25, 0.5, 0.75, 0.875, 1, 2, 6, 10, 15, 20, 30, 45,
    0.70710678118654752, 1.4142135623730951, 0.41421356237309503, 0.29289321881345248, 2.0 / 3, 4.0 / 3,
    0.000482846, 0.999517154, 9.194682, 10.0546, 26.543258, 27.2262,
    87.336544750553102, 88.722839111672999, 89.415986292232944, 103.97207708399179, 119, 126, 128, 149, 150,
    708.39641853226408, 709.78271289338397, 710.47586007394386, 745.13321910194111, 1015, 1022, 1024, 1074, 1075};
// clang-format on

/* A point at which the function's reduced argument is at an end of its interval, where errors are largest, or at 0. */
static double seam(uint64_t *state, int function, bool single) {
  const double n = trunc(spread(state, 0, single ? 7 : 10));
  switch (function) {
  case MATH_exp:
  case MATH_expm1:
  case MATH_sinh:
  case MATH_cosh: return n * ln2 / 2;
  case MATH_tanh: return fmod(n, 32) * ln2 / 4;
  case MATH_log:
  case MATH_log2:
  case MATH_log10:
  case MATH_pow: return ldexp(next(state) % 4 ? root2 : 1, (int)n / 2);
  case MATH_log1p: return ldexp(root2, (int)n / 2) - 1;
  case MATH_sin:
  case MATH_cos:
  case MATH_sincos_sin:
  case MATH_sincos_cos:
  case MATH_tan: return trunc(spread(state, 0, single ? 20 : 40)) * pi / 4;
  case MATH_normcdfinv: return n > 0 ? 1 : 0.5;
  case MATH_exp10: return n * ln2 / ln10 / 2;
  case MATH_asinh: return n * root2 / 4;
  case MATH_acosh: return n < 0 ? 1 : (n + 2) * root2 / 4;
  case MATH_atanh: return n < 0 ? -1 : (n * root2 - 1) / (n * root2 + 1);
  case MATH_j0:
  case MATH_j1: return n * pi / 4;
  default: return n / 4;
  }
}

static double ordinary(uint64_t *state, int function, bool single) {
  const double limit = single ? 105 : 750;
  switch (function) {
  case MATH_exp:
  case MATH_expm1:
  case MATH_sinh:
  case MATH_cosh: return uniform(state, -limit, limit);
  case MATH_exp2: return uniform(state, -limit, limit) / ln2;
  case MATH_exp10: return uniform(state, -limit, limit) / ln10;
  case MATH_acosh: return uniform(state, 1, 4);
  case MATH_tgamma: return single ? uniform(state, -44, 36) : uniform(state, -186, 173);
  case MATH_lgamma:
  case MATH_j0:
  case MATH_j1: return uniform(state, -40, 40);
  case MATH_atanh:
  case MATH_asin:
  case MATH_acos: return uniform(state, -1, 1);
  case MATH_erfc: return uniform(state, -2, sqrt(limit));
  case MATH_normcdfinv: return uniform(state, 0, 1);
  default: return uniform(state, -8, 8);
  }
}

static double first_argument(uint64_t *state, int function, bool single) {
  switch (next(state) % 8) {
  case 0: return anywhere(state, single);
  case 1: return spread(state, -60, 60);
  case 2: return spread(state, -6, 1);
  case 3: return function == MATH_normcdfinv ? fabs(spread(state, -24, -2)) : uniform(state, -1, 2);
  case 4:
  case 5: {
    const double point = seam(state, function, single);
    return point + point * spread(state, next(state) % 2 ? -54 : -10, -6);
  }
  default: return ordinary(state, function, single);
  }
}

static double second_argument(uint64_t *state, int function, bool single, double x) {
  const uint64_t choice = next(state) % 8;
  if (choice == 0 || x == 0 || !isfinite(x)) return anywhere(state, single);
  if (function != MATH_pow) return x * (choice < 3 ? spread(state, -30, 30) : spread(state, -2, 1));
  /* Powers across the whole range of results, from a rough log2(x). */
  int exponent;
  const double m = frexp(fabs(x) * root2, &exponent) * root2, octaves = exponent - 1 + 2 / ln2 * (m - 1) / (m + 1);
  const double y = uniform(state, -1, 1) * (single ? 152 : 1080) / octaves;
  return choice < 3 ? uniform(state, -4, 4) : x < 0 ? trunc(y) : y;
}

static double rounded(double x, bool single) { return single ? (float)x : x; }

void math_arguments(int function, bool single, int64_t i, double *x, double *y) {
  uint64_t state = scramble((uint64_t)i);
  if (i < MATH_SPECIAL_PAIRS) {
    *x = special_value(single, i / MATH_SPECIAL_VALUES);
    *y = special_value(single, i % MATH_SPECIAL_VALUES);
    return;
  }
  const uint64_t edge = (uint64_t)(i - MATH_SPECIAL_PAIRS);
  if (edge < 10 * COUNT(edges)) { /* both signs, and two neighbours on each side */
    const double point = edges[edge / 10] * (edge % 2 ? -1 : 1);
    const uint64_t step = edge % 10 / 2 - 2;
    *x = teff_u64_as_f64(teff_f64_as_u64(point) + step);
    if (single) *x = teff_u32_as_f32(teff_f32_as_u32((float)point) + (uint32_t)step);
  } else {
    *x = rounded(first_argument(&state, function, single), single);
  }
  *y = rounded(second_argument(&state, function, single, *x), single);
}
