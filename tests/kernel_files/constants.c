/* A kernel file whose constants linkage.c reads, or defines again where they are private. */
#include "constants.h"

#include <teff/teff.h>

#define PRIVATE static
#define OPEN_BRACE { /* and a quote: " */

const double table[] = {1, 2, 4};
const double gravity = 9.75, density = 2;
const int declared_first = 3;
real const matrix[2][2] = {{1, 2}, {3, 4}};

static double twice(double x) {
  const double local = 2;
  return local * x;
}
const struct element iron = {"}; /* Fe", 26};
const char *const names[] = {"first", "second"}; // {
double (*const laws[])(double) = {twice};

TEFF_KERNEL void add_weight(teff_index i, double *sum) { *sum += gravity * (double)i; }

const unsigned long line_of_this = __LINE__;
const char file_of_this[] = __FILE__;

#ifdef NOT_DEFINED
const double left_out = 1;
#endif

// clang-format off
static
const double split = 1;
PRIVATE
const real behind_macro = 2;
// clang-format on
TEFF_CONSTANT double for_kernels = 4;
const char *changing = "mutable";

double weigh(void);
double weigh(void) {
  double sum = 0;
  teff_parallel_reduce(add_weight, teff_sum_f64, teff_range(0, 5), &sum);
  return sum + split + behind_macro + for_kernels;
}
