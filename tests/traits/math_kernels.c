/* One kernel for each function and width, so that a CPU runs the vectorised code that users get. */
#include "math_cases.h"

#include "harness.h"

#define KERNEL(name, T, call)                                                 \
  TEFF_KERNEL void name(teff_index i, const T *xs, const T *ys, T *results) { \
    const T x = xs[i], y = ys[i];                                             \
    (void)y;                                                                  \
    results[i] = call;                                                        \
  }
#define KERNELS(name, arguments) \
  KERNEL(name##_f64, double, teff_##name arguments) KERNEL(name##_f32, float, teff_##name##f arguments)
MATH_ALL(KERNELS)

#define LAUNCH_F64(name, arguments) \
  if (function == MATH_##name) return teff_parallel_for(name##_f64, teff_range(0, n), x, y, results);
#define LAUNCH_F32(name, arguments) \
  if (function == MATH_##name) return teff_parallel_for(name##_f32, teff_range(0, n), x, y, results);

teff_status math_apply_f64(int function, teff_index n, const double *x, const double *y, double *results) {
  MATH_ALL(LAUNCH_F64)
  return TEFF_ERROR_ARGUMENT;
}

teff_status math_apply_f32(int function, teff_index n, const float *x, const float *y, float *results) {
  MATH_ALL(LAUNCH_F32)
  return TEFF_ERROR_ARGUMENT;
}

TEFF_KERNEL void narrow(teff_index i, const double *wide, float *single) { single[i] = (float)wide[i]; }

TEFF_KERNEL void widen(teff_index i, const float *single, double *wide) { wide[i] = single[i]; }

void math_sample(int function, bool single, teff_index n, double *x, double *y, double *results) {
  const size_t bytes = (size_t)n * sizeof(double);
  double *wide = TEFF_NEW(double, 3 * n, TEFF_DEVICE);
  float *floats = TEFF_NEW(float, 3 * n, TEFF_DEVICE);
  ck_assert(wide && floats);
  for (teff_index i = 0; i < n; i++) math_arguments(function, single, i, &x[i], &y[i]);
  assert_ok(teff_copy(wide, x, bytes));
  assert_ok(teff_copy(wide + n, y, bytes));
  if (single) {
    assert_ok(teff_parallel_for(narrow, teff_range(0, 2 * n), wide, floats));
    assert_ok(math_apply_f32(function, n, floats, floats + n, floats + 2 * n));
    assert_ok(teff_parallel_for(widen, teff_range(2 * n, 3 * n), floats, wide));
  } else {
    assert_ok(math_apply_f64(function, n, wide, wide + n, wide + 2 * n));
  }
  assert_ok(teff_copy(results, wide + 2 * n, bytes));
  teff_free(wide);
  teff_free(floats);
}
