/* Run when a project is configured. Prints the first way in which the compiler's arithmetic differs from what is
   written. Each reason ends the sentence "... cannot keep the same bits: ". */
#include <float.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#if FLT_EVAL_METHOD != 0 && FLT_EVAL_METHOD != 16
#error "reason: it evaluates floats or doubles in a wider type."
#endif

static double hidden(double x) {
  const volatile double copy = x;
  return copy;
}

static int differs(double x, uint64_t expected) {
  uint64_t bits;
  memcpy(&bits, &x, sizeof bits);
  return bits != expected;
}

/* Pairs, as some compilers go wrong only when they vectorise. */
static void multiply_and_add(double *out, const double *x, const double *y) {
  const double first = x[0] * x[0] - y[0], second = x[1] * x[1] + y[1];
  out[0] = first, out[1] = second;
}

static void narrow(double *out, const double *x) {
  const double first = (float)x[0], second = (float)x[1];
  out[0] = first, out[1] = second;
}

static const char *fault(void) {
  void (*const volatile fusable)(double *, const double *, const double *) = multiply_and_add;
  void (*const volatile narrowing)(double *, const double *) = narrow;
  const double x[] = {1 + 0x1p-30, 1 + 0x1p-30}, y[] = {1 + 0x1p-29, -1 - 0x1p-29}, large = hidden(0x1p60);
  double out[2];
  fusable(out, x, y);
  if (differs(out[0], 0) || differs(out[1], 0)) return "it fuses a product with a sum, despite -ffp-contract=off";
  narrowing(out, x);
  if (differs(out[0], 0x3FF0000000000000)) return "it drops the rounding of a conversion to float";
  if (differs(hidden(1) + large - large, 0)) return "it reorders sums";
  if (differs(hidden(5) / 3, 0x3FFAAAAAAAAAAAAB)) return "it divides by multiplying with a reciprocal";
  if (differs(hidden(-0.0) + 0.0, 0)) return "it ignores the sign of zero";
  if (differs(hidden(DBL_MIN) / 2, 0x0008000000000000)) return "its programs flush subnormal numbers to zero";
  const double not_a_number = hidden(0) / hidden(0);
  return not_a_number == not_a_number ? "it assumes that no number is a NaN"
                                      : NULL; // NOLINT(misc-redundant-expression)
}

int main(void) {
  const char *const reason = fault();
  if (reason) printf("reason: %s.\n", reason);
  return 0;
}
