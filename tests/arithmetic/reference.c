/* A host-only file, in which <math.h> is the C library's. */
#include "functions.h"

#include <teff/traits.h>

#include <limits.h>
#include <math.h>

#define SATURATED(name) (x != x ? 0 : x >= 0x1p63f ? LONG_MAX : x <= -0x1p63f ? LONG_MIN : name(x))
#define OF_ONE(name) *out++ = (double)teff_##name(x);
#define OF_TWO(name) *out++ = (double)teff_##name(x, y);
#define AS_SETTLED(call, expected) STORE(expected)
#define EVALUATE(Real, f)                                                                                   \
  static void evaluate##f(Real x, Real y, long power, double *out) {                                        \
    int n;                                                                                                  \
    Real part;                                                                                              \
    UNARY(OF_ONE, f) BINARY(OF_TWO, f) OF_ONE(sin##f) OF_ONE(cos##f) EXACT(STORE, f) SETTLED(AS_SETTLED, f) \
  }

EVALUATE(double, )
EVALUATE(float, f)

void expected_results(double x, double y, long power, double *out) {
  evaluate(x, y, power, out);
  evaluatef((float)x, (float)y, power, out + RESULTS);
}
