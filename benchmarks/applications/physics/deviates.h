/* Normal deviates from uniform ones, for the platforms that have none of their own or drop half of each pair. */
#ifndef TEFF_BENCHMARKS_PHYSICS_DEVIATES_H
#define TEFF_BENCHMARKS_PHYSICS_DEVIATES_H

#include <math.h>

/* Both are in (0, 1]. */
typedef struct {
  double a, b;
} uniform_pair;

typedef struct {
  float x, y, z;
} noise;

#define PI 3.141592653589793

/* Box and Muller's transform. On a CPU the cosine is a sine, or gcc would join the two into a call that stays scalar.
 */
PEER_FUNCTION void to_normals(double a, double b, double *first, double *second) {
  const double radius = sqrt(-2 * log(a));
#ifdef __CUDA_ARCH__
  double sine, cosine;
  sincospi(2 * b, &sine, &cosine);
#else
  const double sine = sin(2 * PI * b), cosine = sin(2 * PI * b + PI / 2);
#endif
  *first = radius * sine;
  *second = radius * cosine;
}

/* The same in floats, from four uniforms of 31 bits. */
PEER_FUNCTION noise to_noise(uint64_t radii, uint64_t angles) {
  const float u = 0x1p-31F * (float)((int32_t)(radii >> 33) | 1), v = 0x1p-31F * (float)((radii & INT32_MAX) | 1);
  const float s = (float)(PI * 0x1p-31) * (float)(int32_t)(angles >> 32),
              t = (float)(PI * 0x1p-31) * (float)(int32_t)angles;
  const float first = sqrtf(-2 * logf(u)), second = sqrtf(-2 * logf(v));
  const noise n = {first * sinf(s), first * sinf(s + (float)(PI / 2)), second * sinf(t)};
  return n;
}

#ifdef __CUDA_ARCH__
PEER_FUNCTION double normal_quantile(double u) { return normcdfinv(u); }
#else
PEER_FUNCTION double polynomial(const double c[8], double x) {
  return ((((((c[0] * x + c[1]) * x + c[2]) * x + c[3]) * x + c[4]) * x + c[5]) * x + c[6]) * x + c[7];
}

/* Wichura's AS 241, for a u at least 2^-33 from both ends. It takes both routes, and so vectorises. */
PEER_FUNCTION double normal_quantile(double u) {
  const double a[] = {2509.0809287301227, 33430.57558358813,  67265.7709270087,   45921.95393154987,
                      13731.69376550946,  1971.5909503065513, 133.14166789178438, 3.3871328727963665};
  const double b[] = {5226.495278852854, 28729.085735721943, 39307.89580009271, 21213.794301586597,
                      5394.196021424751, 687.1870074920579,  42.31333070160091, 1};
  const double c[] = {0.0007745450142783414, 0.022723844989269184, 0.2417807251774506, 1.2704582524523684,
                      3.6478483247632045,    5.769497221460691,    4.630337846156546,  1.4234371107496835};
  const double d[] = {1.0507500716444169e-09, 0.0005475938084995345, 0.015198666563616457, 0.14810397642748008,
                      0.6897673349851,        1.6763848301838038,    2.053191626637759,    1};
  const double q = u - 0.5, r = 0.180625 - q * q, t = sqrt(-log(0.5 - fabs(q))) - 1.6;
  const double middle = q * polynomial(a, r), tail = copysign(polynomial(c, t), q);
  return (r >= 0 ? middle : tail) / (r >= 0 ? polynomial(b, r) : polynomial(d, t));
}
#endif

#endif
