/* The functions of <math.h> that are instructions of a GPU, or a few of them. */
#include <math.h>

#define INSTRUCTIONS(Real, f)                                                    \
  Real ceil##f(Real x) { return __builtin_ceil##f(x); }                          \
  Real fabs##f(Real x) { return __builtin_fabs##f(x); }                          \
  Real floor##f(Real x) { return __builtin_floor##f(x); }                        \
  Real nearbyint##f(Real x) { return __builtin_rint##f(x); }                     \
  Real rint##f(Real x) { return __builtin_rint##f(x); }                          \
  Real round##f(Real x) { return __builtin_round##f(x); }                        \
  Real sqrt##f(Real x) { return __builtin_sqrt##f(x); }                          \
  Real trunc##f(Real x) { return __builtin_trunc##f(x); }                        \
  Real copysign##f(Real x, Real sign) { return __builtin_copysign##f(x, sign); } \
  Real fma##f(Real x, Real y, Real z) { return __builtin_fma##f(x, y, z); }

INSTRUCTIONS(double, )
INSTRUCTIONS(float, f)
