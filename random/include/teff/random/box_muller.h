/* The Box-Muller transform, as pure functions of random words.

   It has its own logarithm, sine and cosine: their arguments' ranges are known, so they need no branch, no table and no
   reduction, and they vectorise. The polynomials are minimax fits, and every bit here belongs to TEFF_BITS_VERSION.
   Only the high bits of a word carry much weight, because several engines have weak low bits. */
#ifndef TEFF_RANDOM_BOX_MULLER_H
#define TEFF_RANDOM_BOX_MULLER_H

#include <teff/random/uniform.h>
#include <teff/traits/bits.h>
#include <teff/traits/math/tuning.h>

#include <math.h>

/* The doubles' polynomials, from the highest power down. */
TEFF_IMPL_TERMS double teff_impl_radius_terms[6] = {-0x1.58788c02e9a75p-2, -0x1.732c105c5f322p-2, -0x1.c72278b46dfe6p-2,
                                                    -0x1.24924176a957bp-1, -0x1.999999a294ffp-1,  -0x1.555555555395fp0};
TEFF_IMPL_TERMS double teff_impl_half_turn_sine_terms[8] = {
    -0x1.62811015f2827p-16, 0x1.e89e8b79accf4p-12, -0x1.e3062c5df2f4p-8, 0x1.5078325fc6072p-4,
    -0x1.32d2cce1b3c2fp-1,  0x1.466bc6775174p1,    -0x1.4abbce625bd61p2, 0x1.921fb54442d17p1};
TEFF_IMPL_TERMS double teff_impl_half_turn_cosine_terms[8] = {
    0x1.167c2ba2d2477p-18, -0x1.b695b65460cc4p-14, 0x1.f9d2561ed9436p-10, -0x1.a6d1efd02a059p-6,
    0x1.e1f506815e383p-3,  -0x1.55d3c7e3c0267p0,   0x1.03c1f081b59a7p2,   -0x1.3bd3cc9be45dcp2};

/* Horner's rule, written out because clang would not vectorise round a loop. */
TEFF_IMPL_INLINE double teff_impl_six_terms(const double *t, double x) {
  return fma(fma(fma(fma(fma(t[0], x, t[1]), x, t[2]), x, t[3]), x, t[4]), x, t[5]);
}

TEFF_IMPL_INLINE double teff_impl_eight_terms(const double *t, double x) {
  return fma(fma(teff_impl_six_terms(t, x), x, t[6]), x, t[7]);
}

/* The middle of one of 2^52 equal cells of (0, 1). It is an odd multiple of 2^-53, so 1 - u is exact. */
TEFF_IMPL_INLINE double teff_impl_open_unit(uint64_t word) {
  return teff_u64_as_f64(0x3FF0000000000000u | word >> 12) - (1 - 0x1p-53);
}

/* tiny - 2 log(x 2^octaves), for a normal number x. */
TEFF_IMPL_INLINE float teff_impl_minus_two_log_f32(float x, int octaves, float tiny) {
  const uint32_t bits = teff_f32_as_u32(x) + ((uint32_t)octaves << 23), root_half = 0x3F3504F3u;
  const uint32_t exponent = (bits - root_half) & 0xFF800000u;
  const float f = teff_u32_as_f32(bits - exponent) - 1.0f;
  float p = 0x1.a7f1a8p-3f;
  p = fmaf(p, f, -0x1.4d656ap-2f);
  p = fmaf(p, f, 0x1.60460cp-2f);
  p = fmaf(p, f, -0x1.976da8p-2f);
  p = fmaf(p, f, 0x1.ff74ccp-2f);
  p = fmaf(p, f, -0x1.5559f2p-1f);
  p = fmaf(p, f, 0x1.00006p0f);
  p = fmaf(p, f, -2.0f);
  return fmaf(p, f, fmaf((float)(int32_t)exponent, -0x1.62e43p-23f, tiny));
}

/* One word would end the radius at 6.8, so the angle's gives it an odd word of lower bits. Multiplying by the golden
   ratio makes the two a lattice that covers the square evenly, with each point as rare as 2^-64. */
TEFF_IMPL_INLINE uint32_t teff_impl_lower_word(uint32_t angle) { return angle * 0x9E3779BAu + 1; }

/* -2 log u for u = (word + lower / 2^32) / 2^32 > 0. The 2^-25 stands for the words that round to u = 1, and keeps it
   above 0. */
TEFF_IMPL_INLINE float teff_impl_radius_squared_f32(uint32_t word, uint32_t lower) {
  return teff_impl_minus_two_log_f32(fmaf((float)lower, 0x1p-32f, (float)word), -32, 0x1p-25f);
}

/* -2 log u, for a normal number u below 1. */
TEFF_IMPL_INLINE double teff_impl_radius_squared_f64(double u) {
  const uint64_t root_half = 0x3FE6A09E00000000u, bits = teff_f64_as_u64(u) + (0x3FF0000000000000u - root_half);
  const double exponent = teff_u64_as_f64(0x4330000000000000u | bits >> 52) - (0x1p52 + 1023);
  const double m = teff_u64_as_f64((bits & 0xFFFFFFFFFFFFFu) + root_half), s = (m - 1.0) / (m + 1.0), z = s * s;
  const double p = fma(teff_impl_six_terms(teff_impl_radius_terms, z), z, -4.0);
  return fma(p, s, exponent * -0x1.62e42fefa39efp0);
}

/* sqrtf of a number that is far from 0 and from infinity. NVIDIA's tuned path is the vendor's own correctly rounded
   sequence, less the test and the call that serve the other arguments. */
TEFF_IMPL_INLINE float teff_impl_sqrt_moderate(float x) {
#ifdef TEFF_IMPL_NVIDIA_PASS
  float inverse;
  asm("rsqrt.approx.ftz.f32 %0, %1;" : "=f"(inverse) : "f"(x));
  const float root = x * inverse;
  return fmaf(fmaf(-root, root, x), 0.5f * inverse, root);
#else
  return sqrtf(x);
#endif
}

/* (r sin(pi t), r cos(pi t)). The top bit of `angle` is the sign of r, and the others give t in [-1/2, 1/2]. */
TEFF_IMPL_INLINE teff_f32x2 teff_impl_box_muller_f32(uint32_t radius, uint32_t angle) {
  const float length = teff_impl_sqrt_moderate(teff_impl_radius_squared_f32(radius, teff_impl_lower_word(angle)));
  const float r = teff_u32_as_f32(teff_f32_as_u32(length) | (angle & 0x80000000u));
  const float t = fmaf((float)(int32_t)(angle << 1), 0x1p-32f, 0x1p-32f), z = t * t;
  float s = 0x1.41308p-4f, c = 0x1.c2a53p-3f;
  s = fmaf(s, z, -0x1.328aeep-1f);
  s = fmaf(s, z, 0x1.466b8ap1f);
  s = fmaf(s, z, -0x1.4abbdap2f);
  s = fmaf(s, z, 0x1.921fb6p1f);
  c = fmaf(c, z, -0x1.5502d2p0f);
  c = fmaf(c, z, 0x1.03bd9ep2f);
  c = fmaf(c, z, -0x1.3bd3bp2f);
  c = fmaf(c, z, 1.0f);
  const teff_f32x2 pair = {r * (t * s), r * c};
  return pair;
}

TEFF_IMPL_INLINE teff_f64x2 teff_impl_point_on_circle_f64(double length, uint64_t angle) {
  const double r = teff_u64_as_f64(teff_f64_as_u64(length) | (angle & 0x8000000000000000u));
  /* The sign bit lands on a bit of the exponent that is set already. The last bit makes t symmetric and never 0. */
  const double t = teff_u64_as_f64(0x3FF0000000000001u | angle >> 11) - 1.5, z = t * t;
  const double s = teff_impl_eight_terms(teff_impl_half_turn_sine_terms, z);
  const double c = fma(teff_impl_eight_terms(teff_impl_half_turn_cosine_terms, z), z, 1.0);
  const teff_f64x2 pair = {r * (t * s), r * c};
  return pair;
}

TEFF_IMPL_INLINE teff_f64x2 teff_impl_box_muller_f64(uint64_t radius, uint64_t angle) {
  return teff_impl_point_on_circle_f64(sqrt(teff_impl_radius_squared_f64(teff_impl_open_unit(radius))), angle);
}

#endif
