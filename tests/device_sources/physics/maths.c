#include "maths.h"

#include <tgmath.h>

double real_functions(int i) {
  const double x = 0.1 + i / 7.0;
  int exponent;
  const double fraction = frexp(x, &exponent);
  return exp(-x) * pow(x, 1.7) + log(x) * sin(x) - cos(x) * atan2(x, 3.0) + erf(x / 9) + cbrt(x) + tanh(x / 20) +
         sqrt(x) + fmod(x, 0.3) + floor(x) + fmax(x, 2.0) + ldexp(fraction, exponent - 1) + pow(x, 2.0) + pow(2.0, -x);
}

/* A fused multiply-add would keep the product's last bit. */
double uncontracted(int i) {
  const double x = 1 + i * 0x1p-30;
  return x * x - (1 + i * 0x1p-29);
}

double type_generic(int i) {
  const float x = (float)i / 9;
  _Static_assert(sizeof exp(x) == sizeof(float) && sizeof exp(i) == sizeof(double), "<tgmath.h> follows the type");
  return (double)(sin(x) * exp(-x) + sqrt(x) + pow(x, 1.5f)) + log(i + 1);
}

double gaussian_integers(int i) {
  const double complex z = (i + 2.0 * I) * conj(3.0 - 4.0 * I);
  return 1000 * creal(z) + cimag(z);
}

double complex_products(int i) {
  const double complex c = -0.4 + i / 1000.0 * I;
  double complex z = 0;
  for (int n = 0; n < 12; n++) z = z * z + c;
  return creal(z) - cimag(z);
}

double complex impedance(double complex z, float complex w) { return z * w / (z + w); }

double complex_quotients(int i) {
  const double complex z = impedance(0.3 + i / 7.0 * I, 2.0f / (1.1f - (float)i * I));
  return creal(z) - cimag(z);
}

double complex_functions(int i) {
  const double complex z = 0.3 - i / 70.0 * I, w = exp(z) + sqrt(z);
  return fabs(w) + carg(w);
}
