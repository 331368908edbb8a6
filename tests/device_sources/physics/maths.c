#include "maths.h"

#include <stdint.h>
#include <string.h>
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

/* 32 bits that depend on every bit of z, but for a NaN's. */
static double digest(double so_far, double complex z) {
  const double parts[] = {creal(z), cimag(z)};
  uint64_t hash = (uint64_t)so_far;
  for (int n = 0; n < 2; n++) {
    uint64_t bits = 1;
    if (!isnan(parts[n])) memcpy(&bits, &parts[n], sizeof bits);
    hash = (hash ^ hash >> 29 ^ bits ^ bits >> 32) * 0x9E3779B97F4A7C15u;
  }
  return (double)(hash >> 32);
}

/* The first 100 have parts that are huge, tiny, zero or not finite. */
static double complex point(int i) {
  static const double odd[] = {0, -0.0, 1, -1.7, 0x1.3p-1060, 0x1.5p-140, -0x1.7p126, 0x1.9p1022, INFINITY, NAN};
  return i < 100 ? CMPLX(odd[i % 10], odd[i / 10]) : CMPLX((i % 17 - 8) / 3.1, (i % 23 - 11) / 4.3);
}

#define DIGEST(results)                                                                               \
  double hash = 0;                                                                                    \
  for (size_t n = 0; n < sizeof(results) / sizeof *(results); n++) hash = digest(hash, (results)[n]); \
  return hash

double complex_operators(int i) {
  const double complex z = point(i), w = point(i * 7 % 300);
  const float complex u = (float complex)z, v = (float complex)w;
  const double x = creal(w);
  const double complex results[] = {z * w, z / w, u * v, u / v, z * v, u / w, z * x, z / x, x / z, x - z, z / 3, z * z};
  DIGEST(results);
}

/* gcc would round each of these once. */
double complex_constants(int i) {
  const double complex z = 0.1 + 0.7 * I, w = -1.3 + 0.9 * I;
  const double complex results[] = {z * w, z / w, w / z, z * z * w, exp(z), sqrt(w), pow(z, w), fabs(w) + i};
  DIGEST(results);
}

#define EVERY_FUNCTION(z, w)                                                                                          \
  acos(z), acosh(z), asin(z), asinh(z), atan(z), atanh(z), cos(z), cosh(z), exp(z), log(z), sin(z), sinh(z), sqrt(z), \
      tan(z), tanh(z), fabs(z), carg(z), conj(z), cproj(z), pow(z, w), conj(creal(z))

double every_complex_function(int i) {
  const double complex z = point(i), w = point(299 - i / 2);
  const double complex results[] = {EVERY_FUNCTION(z, w), EVERY_FUNCTION((float complex)z, (float complex)w)};
  DIGEST(results);
}

double complex_function_pointers(int i) {
  static double complex (*const table[])(double complex) = {cexp, clog, csqrt, conj};
  return digest(0, table[i % 4](point(100 + i)));
}
