/* Kernels that a kernel file and an unoptimised host-only file both compile. Each defines PLAIN first. */
#ifndef TEFF_TESTS_ARITHMETIC_KERNELS_H
#define TEFF_TESTS_ARITHMETIC_KERNELS_H

#include <teff/traits.h>

#include <math.h>

#define PARAMETERS                                                                                      \
  const double *restrict a, const double *restrict b, const float *restrict f, const float *restrict g, \
      const uint32_t *restrict n, double *restrict out_double, float *restrict out_float
#define ARGUMENTS a, b, f, g, n, out_double, out_float

/* A kernel reads and writes up to WIDEST elements for each item. The count leaves work for a vector loop's tail. */
enum { ITEMS = 1023, WIDEST = 8, ELEMENTS = ITEMS * WIDEST };

/* A number that any signed integer type can take. */
TEFF_FUNCTION double in_range(double x) { return fabs(x) < 1e9 ? x : 0; }

// NOLINTBEGIN(misc-unused-parameters): each kernel takes every array
/* gcc 12.2 fuses these products with their sums. */
TEFF_FUNCTION void complex_product(teff_index i, PARAMETERS) {
  out_double[2 * i] = a[2 * i] * b[2 * i] - a[2 * i + 1] * b[2 * i + 1];
  out_double[2 * i + 1] = a[2 * i] * b[2 * i + 1] + a[2 * i + 1] * b[2 * i];
}

/* gcc 11 and 12.2 drop these roundings. */
TEFF_FUNCTION void narrowed_pair(teff_index i, PARAMETERS) {
  out_double[2 * i] = (double)(float)a[2 * i];
  out_double[2 * i + 1] = (double)(float)a[2 * i + 1];
}

/* Likewise, where gcc gives its vectors other types. */
TEFF_FUNCTION void narrowed_constants(teff_index i, PARAMETERS) {
  const double first = (float)a[2 * i], second = (float)a[2 * i + 1];
  out_double[2 * i] = first, out_double[2 * i + 1] = second;
}

typedef double aliased __attribute__((may_alias));
TEFF_FUNCTION void narrowed_aliases(teff_index i, PARAMETERS) {
  aliased first = (float)a[2 * i], second = (float)a[2 * i + 1];
  out_double[2 * i] = first, out_double[2 * i + 1] = second;
}

// NOLINTEND(misc-unused-parameters)

#include GENERATED_KERNELS

#define KERNELS(X) X(complex_product) X(narrowed_pair) X(narrowed_constants) X(narrowed_aliases) GENERATED(X)

/* Runs the kernel of that number for every item. */
TEFF_IMPL_BEGIN_C
void run_unoptimised(int kernel, PARAMETERS);
TEFF_IMPL_END_C

#endif
