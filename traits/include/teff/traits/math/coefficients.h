/* Written by tools/fit/fit.py. These values are part of TEFF_BITS_VERSION 1. */
#ifndef TEFF_TRAITS_MATH_COEFFICIENTS_H
#define TEFF_TRAITS_MATH_COEFFICIENTS_H

#include <teff/traits/math/tuning.h>

#include <math.h>

// clang-format off

/* 2 / pi in base 2^64, starting with its integer part. */
TEFF_CONSTANT uint64_t teff_impl_two_over_pi_words[20] = {
    0x0000000000000000u, 0xA2F9836E4E441529u, 0xFC2757D1F534DDC0u, 0xDB6295993C439041u,
    0xFE5163ABDEBBC561u, 0xB7246E3A424DD2E0u, 0x06492EEA09D1921Cu, 0xFE1DEB1CB129A73Eu,
    0xE88235F52EBB4484u, 0xE99C7026B45F7E41u, 0x3991D639835339F4u, 0x9C845F8BBDF9283Bu,
    0x1FF897FFDE05980Fu, 0xEF2F118B5A0A6D1Fu, 0x6D367ECF27CB09B7u, 0x4F463F669E5FEA2Du,
    0x7527BAC7EBE5F17Bu, 0x3D0739F78A5292EAu, 0x6BFB5FB11F8D5D08u, 0x56033046FC7B6BABu,
};

/* Entry i is 2 / pi without the bits that give whole turns for all floats from 2^(16 i + 1) up, in two parts. */
TEFF_CONSTANT double teff_impl_two_over_pi_rest[8] = {
    0x1.45f306dc9c883p-1, 0x1.45f306dc9c883p-1, -0x1.9f246c6efab58p-14, 0x1.b9391054a7f0ap-26,
    0x1.1054a7f09d5f4p-42, 0x1.4fe13abe8fa9ap-59, 0x1.3abe8fa9a6eep-75, -0x1.70565911f924fp-91,
};
TEFF_CONSTANT double teff_impl_two_over_pi_rest_lo[8] = {
    -0x1.6b01ec5417056p-55, -0x1.6b01ec5417056p-55, -0x1.ec54170565912p-71, -0x1.505c1596447e5p-81,
    0x1.f534ddc0db629p-96, 0x1.bb81b6c52b328p-113, 0x1.b6c52b3278872p-129, 0x1.2b3278872084p-145,
};

static const double teff_impl_ln2 = 0x1.62e42fefa39efp-1;
static const double teff_impl_ln2_lo = 0x1.abc9e3b39803fp-56;
static const double teff_impl_log2e = 0x1.71547652b82fep+0;
static const double teff_impl_log2e_lo = 0x1.777d0ffda0d24p-56;
static const double teff_impl_log10e = 0x1.bcb7b1526e50ep-2;
static const double teff_impl_log10e_lo = 0x1.95355baaafad3p-57;
static const double teff_impl_log10_2 = 0x1.34413509f78p-2;
static const double teff_impl_log10_2_lo = 0x1.fef311f12b358p-46;
static const double teff_impl_twelfth = 0x1.5555555555555p-4;
static const double teff_impl_twelfth_lo = 0x1.5555555555555p-58;
static const double teff_impl_half_pi = 0x1.921fb54442d18p+0;
static const double teff_impl_half_pi_lo = 0x1.1a62633145c07p-54;
static const double teff_impl_half_pi_lowest = -0x1.f1976b7ed8fbcp-110;
static const double teff_impl_quarter_pi = 0x1.921fb54442d18p-1;
static const double teff_impl_quarter_pi_lo = 0x1.1a62633145c07p-55;
static const double teff_impl_two_over_pi = 0x1.45f306dc9c883p-1;

/* exp(x) = 1 + x + x^2 P(x), within 0.034 * 2^-53. */
TEFF_IMPL_TERMS double teff_impl_exp_terms[10] = {
    0x1.000000000000ap-1, 0x1.5555555555502p-3, 0x1.55555555506bep-5, 0x1.1111111125caap-7,
    0x1.6c16c18476605p-10, 0x1.a01a0134814eap-13, 0x1.a0199961102f4p-16, 0x1.71df0f4e48e82p-19,
    0x1.28adfaba075a3p-22, 0x1.ada16e7b589a5p-26,
};
TEFF_IMPL_INLINE double teff_impl_exp_poly(double x) {
  const double *c = teff_impl_exp_terms;
  const double square = x * x;
  double p = c[9], q = c[8];
  p = fma(p, square, c[7]), q = fma(q, square, c[6]);
  p = fma(p, square, c[5]), q = fma(q, square, c[4]);
  p = fma(p, square, c[3]), q = fma(q, square, c[2]);
  p = fma(p, x, q);
  p = fma(p, x, c[1]);
  return fma(p, x, c[0]);
}

/* 2^x = 1 + x P(x), within 0.037 * 2^-53. */
TEFF_IMPL_TERMS double teff_impl_exp2_terms[11] = {
    0x1.62e42fefa39efp-1, 0x1.ebfbdff82c59cp-3, 0x1.c6b08d704a0d3p-5, 0x1.3b2ab6fba11f3p-7,
    0x1.5d87fe78b3f44p-10, 0x1.4309130c019cep-13, 0x1.ffcbfbf7a1bcfp-17, 0x1.62bfcddd5364dp-20,
    0x1.b52610051552cp-24, 0x1.e611a2009a653p-28, 0x1.e80b55bd37e68p-32,
};
TEFF_IMPL_INLINE double teff_impl_exp2_poly(double x) {
  const double *c = teff_impl_exp2_terms;
  const double square = x * x;
  double p = c[10], q = c[9];
  p = fma(p, square, c[8]), q = fma(q, square, c[7]);
  p = fma(p, square, c[6]), q = fma(q, square, c[5]);
  p = fma(p, square, c[4]), q = fma(q, square, c[3]);
  p = fma(p, x, q);
  p = fma(p, x, c[2]);
  p = fma(p, x, c[1]);
  return fma(p, x, c[0]);
}

/* expm1(x) = x + x^2 / 2 + x^3 P(x), within 0.0025 * 2^-53. */
TEFF_IMPL_TERMS double teff_impl_expm1_terms[10] = {
    0x1.5555555555559p-3, 0x1.5555555555558p-5, 0x1.111111110f71bp-7, 0x1.6c16c16c173ecp-10,
    0x1.a01a01af97661p-13, 0x1.a01a019a1f44ap-16, 0x1.71ddf93e50fedp-19, 0x1.27e501c7eabcap-22,
    0x1.af5d072d25249p-26, 0x1.1f2b6e0003759p-29,
};
TEFF_IMPL_INLINE double teff_impl_expm1_poly(double x) {
  const double *c = teff_impl_expm1_terms;
  const double square = x * x;
  double p = c[9], q = c[8];
  p = fma(p, square, c[7]), q = fma(q, square, c[6]);
  p = fma(p, square, c[5]), q = fma(q, square, c[4]);
  p = fma(p, square, c[3]), q = fma(q, square, c[2]);
  p = fma(p, x, q);
  p = fma(p, x, c[1]);
  return fma(p, x, c[0]);
}

/* 2 atanh(x) = 2 x + x^3 P(x^2), within 0.011 * 2^-53. */
TEFF_IMPL_TERMS double teff_impl_log_terms[7] = {
    0x1.5555555555592p-1, 0x1.999999997ff15p-2, 0x1.24924941e1ef6p-2, 0x1.c71c521382e1fp-3,
    0x1.74663d2790eddp-3, 0x1.39a1e16e0c7c3p-3, 0x1.2f041260a0c75p-3,
};
TEFF_IMPL_INLINE double teff_impl_log_poly(double x) {
  const double *c = teff_impl_log_terms;
  double p = c[6];
  p = fma(p, x, c[5]);
  p = fma(p, x, c[4]);
  p = fma(p, x, c[3]);
  p = fma(p, x, c[2]);
  p = fma(p, x, c[1]);
  return fma(p, x, c[0]);
}

/* 2 atanh(x / 2) = x + x^3 / 12 + x^5 P(x^2), within 0.00051 * 2^-53. */
TEFF_IMPL_TERMS double teff_impl_pow_terms[8] = {
    0x1.9999999999996p-7, 0x1.2492492492f51p-9, 0x1.c71c71c5968d5p-12, 0x1.745d182958e73p-14,
    0x1.3b1364c84fe38p-16, 0x1.11206f5f7bc8ep-18, 0x1.de3d670bcd5a3p-21, 0x1.eac61a4402765p-23,
};
TEFF_IMPL_INLINE double teff_impl_pow_poly(double x) {
  const double *c = teff_impl_pow_terms;
  const double square = x * x;
  double p = c[7], q = c[6];
  p = fma(p, square, c[5]), q = fma(q, square, c[4]);
  p = fma(p, square, c[3]), q = fma(q, square, c[2]);
  p = fma(p, x, q);
  p = fma(p, x, c[1]);
  return fma(p, x, c[0]);
}

/* sin(x) = x + x^3 P(x^2), within 0.034 * 2^-53. */
TEFF_IMPL_TERMS double teff_impl_sin_terms[6] = {
    -0x1.5555555555548p-3, 0x1.111111110f757p-7, -0x1.a01a019bf121ep-13, 0x1.71de355e13c71p-19,
    -0x1.ae5e53b20998ep-26, 0x1.5d8dfe20dd9f4p-33,
};
TEFF_IMPL_INLINE double teff_impl_sin_poly(double x) {
  const double *c = teff_impl_sin_terms;
  double p = c[5];
  p = fma(p, x, c[4]);
  p = fma(p, x, c[3]);
  p = fma(p, x, c[2]);
  p = fma(p, x, c[1]);
  return fma(p, x, c[0]);
}

/* cos(x) = 1 - x^2 / 2 + x^4 P(x^2), within 0.00051 * 2^-53. */
TEFF_IMPL_TERMS double teff_impl_cos_terms[6] = {
    0x1.555555555554bp-5, -0x1.6c16c16c15014p-10, 0x1.a01a019c8ef6p-16, -0x1.27e4f7f1610d2p-22,
    0x1.1ee9dba5c22dfp-29, -0x1.8fa66b4be23fcp-37,
};
TEFF_IMPL_INLINE double teff_impl_cos_poly(double x) {
  const double *c = teff_impl_cos_terms;
  double p = c[5];
  p = fma(p, x, c[4]);
  p = fma(p, x, c[3]);
  p = fma(p, x, c[2]);
  p = fma(p, x, c[1]);
  return fma(p, x, c[0]);
}

/* sin(pi x) = pi x + x^3 P(x^2), within 0.033 * 2^-53. */
TEFF_IMPL_TERMS double teff_impl_sinpi_terms[6] = {
    -0x1.4abbce625be46p+2, 0x1.466bc67758c68p+1, -0x1.32d2cce31f6e1p-1, 0x1.5078300804785p-4,
    -0x1.e30094fe544ebp-8, 0x1.e3fe008034c34p-12,
};
TEFF_IMPL_INLINE double teff_impl_sinpi_poly(double x) {
  const double *c = teff_impl_sinpi_terms;
  double p = c[5];
  p = fma(p, x, c[4]);
  p = fma(p, x, c[3]);
  p = fma(p, x, c[2]);
  p = fma(p, x, c[1]);
  return fma(p, x, c[0]);
}

/* cos(pi x) = 1 + x^2 P(x^2), within 0.0028 * 2^-53. */
TEFF_IMPL_TERMS double teff_impl_cospi_terms[7] = {
    -0x1.3bd3cc9be45dep+2, 0x1.03c1f081b5a52p+2, -0x1.55d3c7e3bfe5ap+0, 0x1.e1f50675b2d3ep-3,
    -0x1.a6d1e239de80fp-6, 0x1.f9c4aebd07421p-10, -0x1.b034beedb756p-14,
};
TEFF_IMPL_INLINE double teff_impl_cospi_poly(double x) {
  const double *c = teff_impl_cospi_terms;
  double p = c[6];
  p = fma(p, x, c[5]);
  p = fma(p, x, c[4]);
  p = fma(p, x, c[3]);
  p = fma(p, x, c[2]);
  p = fma(p, x, c[1]);
  return fma(p, x, c[0]);
}

/* asin(x) = x + x^3 P(x^2), within 0.0088 * 2^-53. */
TEFF_IMPL_TERMS double teff_impl_asin_terms[13] = {
    0x1.5555555555578p-3, 0x1.333333332df3bp-4, 0x1.6db6db72289a3p-5, 0x1.f1c71a8cf22f7p-6,
    0x1.6e8bdfba908fcp-6, 0x1.1c49e179cb6fp-6, 0x1.ca20e92585e62p-7, 0x1.757ab12dca8e4p-7,
    0x1.6177f64d73393p-7, 0x1.e28709da55a12p-9, 0x1.64a23841947e7p-6, -0x1.5968d0a620bf4p-6,
    0x1.0bb64521db237p-5,
};
TEFF_IMPL_INLINE double teff_impl_asin_poly(double x) {
  const double *c = teff_impl_asin_terms;
  const double square = x * x;
  double p = c[12], q = c[11];
  p = fma(p, square, c[10]), q = fma(q, square, c[9]);
  p = fma(p, square, c[8]), q = fma(q, square, c[7]);
  p = fma(p, square, c[6]), q = fma(q, square, c[5]);
  p = fma(p, square, c[4]), q = fma(q, square, c[3]);
  p = fma(p, x, q);
  p = fma(p, x, c[2]);
  p = fma(p, x, c[1]);
  return fma(p, x, c[0]);
}

/* atan(x) = x + x^3 P(x^2), within 0.035 * 2^-53. */
TEFF_IMPL_TERMS double teff_impl_atan_terms[12] = {
    -0x1.5555555555518p-2, 0x1.99999999914d7p-3, -0x1.249249216fd44p-3, 0x1.c71c70968610dp-4,
    -0x1.745cf54e023d1p-4, 0x1.3b11453e338f9p-4, -0x1.10f367090004cp-4, 0x1.dfed0eb4468f6p-5,
    -0x1.a3a782ce1540bp-5, 0x1.571e10e8bbe7dp-5, -0x1.c1fb1e0f92c61p-6, 0x1.4c28fedbb12fp-7,
};
TEFF_IMPL_INLINE double teff_impl_atan_poly(double x) {
  const double *c = teff_impl_atan_terms;
  const double square = x * x;
  double p = c[11], q = c[10];
  p = fma(p, square, c[9]), q = fma(q, square, c[8]);
  p = fma(p, square, c[7]), q = fma(q, square, c[6]);
  p = fma(p, square, c[5]), q = fma(q, square, c[4]);
  p = fma(p, square, c[3]), q = fma(q, square, c[2]);
  p = fma(p, x, q);
  p = fma(p, x, c[1]);
  return fma(p, x, c[0]);
}

/* 1 / cbrt(x) = P(x), within 5.2e+10 * 2^-53. */
TEFF_IMPL_TERMS double teff_impl_cbrt_terms[6] = {
    0x1.c7f290559ecc8p+0, -0x1.90e4525d7ef6cp+0, 0x1.3e64a6e4359ccp+0, -0x1.3216cd6e55e1cp-1,
    0x1.3f9ae9c1e67b9p-3, -0x1.16cef894dbb68p-6,
};
TEFF_IMPL_INLINE double teff_impl_cbrt_poly(double x) {
  const double *c = teff_impl_cbrt_terms;
  double p = c[5];
  p = fma(p, x, c[4]);
  p = fma(p, x, c[3]);
  p = fma(p, x, c[2]);
  p = fma(p, x, c[1]);
  return fma(p, x, c[0]);
}

/* erf(x) = x + x P(x^2), within 0.099 * 2^-53. */
TEFF_IMPL_TERMS double teff_impl_erf_terms[12] = {
    0x1.06eba8214db69p-3, -0x1.812746b037a29p-2, 0x1.ce2f21a046p-4, -0x1.b82ce3138a0ap-6,
    0x1.565bcd372fcc9p-8, -0x1.c02dbb8740831p-11, 0x1.f9a403e440a25p-14, -0x1.f4e27d654b2fcp-17,
    0x1.baa51db579ab4p-20, -0x1.64aed19f1dec5p-23, 0x1.109d8821e0e3p-26, -0x1.5f4a7e5ab0589p-30,
};
TEFF_IMPL_INLINE double teff_impl_erf_poly(double x) {
  const double *c = teff_impl_erf_terms;
  const double square = x * x;
  double p = c[11], q = c[10];
  p = fma(p, square, c[9]), q = fma(q, square, c[8]);
  p = fma(p, square, c[7]), q = fma(q, square, c[6]);
  p = fma(p, square, c[5]), q = fma(q, square, c[4]);
  p = fma(p, square, c[3]), q = fma(q, square, c[2]);
  p = fma(p, x, q);
  p = fma(p, x, c[1]);
  return fma(p, x, c[0]);
}

/* (1 + 2 x) exp(x^2) erfc(x) = 1 + P(x / (x + 3) - 1 / 2), within 0.074 * 2^-53. */
TEFF_IMPL_TERMS double teff_impl_erfc_terms[22] = {
    0x1.03148b5f9261dp-2, -0x1.15c084bb9e8f3p-2, -0x1.85a15c58aa784p-3, 0x1.098366a5b472ap+0,
    -0x1.e88b803a46bbfp+0, 0x1.17ca2877ecb0fp+1, -0x1.8574c40c7d617p+0, 0x1.4b884e5333dd7p-2,
    0x1.ef1bdda225856p-2, -0x1.98db543153b48p-2, -0x1.b91287ccab9a9p-4, 0x1.065a931270be4p-2,
    0x1.4c23159b189b8p-6, -0x1.5147fa083ff8ap-3, -0x1.875ca29bdc9bp-7, 0x1.d31889516f5efp-4,
    0x1.755d9586b75a8p-6, -0x1.51706bc9936d4p-4, -0x1.0aa7e7fb7c52ep-5, 0x1.de0f8cb709a48p-5,
    0x1.9987837476ed1p-6, -0x1.09a5a27f6025bp-5,
};
TEFF_IMPL_INLINE double teff_impl_erfc_poly(double x) {
  const double *c = teff_impl_erfc_terms;
  const double square = x * x;
  double p = c[21], q = c[20];
  p = fma(p, square, c[19]), q = fma(q, square, c[18]);
  p = fma(p, square, c[17]), q = fma(q, square, c[16]);
  p = fma(p, square, c[15]), q = fma(q, square, c[14]);
  p = fma(p, square, c[13]), q = fma(q, square, c[12]);
  p = fma(p, square, c[11]), q = fma(q, square, c[10]);
  p = fma(p, square, c[9]), q = fma(q, square, c[8]);
  p = fma(p, square, c[7]), q = fma(q, square, c[6]);
  p = fma(p, square, c[5]), q = fma(q, square, c[4]);
  p = fma(p, square, c[3]), q = fma(q, square, c[2]);
  p = fma(p, x, q);
  p = fma(p, x, c[1]);
  return fma(p, x, c[0]);
}

/* normcdfinv(p) / (p - 1 / 2) = 5 / 2 + 21 w / 32 + P(w - 25 / 8), within 0.17 * 2^-53. */
TEFF_IMPL_TERMS double teff_impl_normal_centre_terms[24] = {
    0x1.02fd8cb500128p-3, 0x1.792888198fd49p-6, -0x1.179b257406059p-6, -0x1.12994fbb835eep-9,
    0x1.14e8fc429ddabp-11, -0x1.49627603489ffp-15, -0x1.032ee3b7ea91dp-18, 0x1.4186bea14d621p-20,
    -0x1.6125a65a00f3cp-24, -0x1.8faf5c8338bb9p-27, 0x1.98a5828fb4d1dp-29, -0x1.50c0ee0581dffp-33,
    -0x1.42db0369e151ep-35, 0x1.05c37c1c814a1p-37, -0x1.027ac3ae3cbccp-42, -0x1.fd65352d25327p-44,
    0x1.4fffdc3e8ac7ep-46, -0x1.1788ec4c9f4c7p-53, -0x1.a7f94c4d17af6p-52, 0x1.9b23ad6aad614p-55,
    0x1.dd43384530304p-59, -0x1.2a810c670497cp-60, -0x1.a7860fa4373fbp-69, 0x1.68ca5a41baaa8p-67,
};
TEFF_IMPL_INLINE double teff_impl_normal_centre_poly(double x) {
  const double *c = teff_impl_normal_centre_terms;
  const double square = x * x;
  double p = c[23], q = c[22];
  p = fma(p, square, c[21]), q = fma(q, square, c[20]);
  p = fma(p, square, c[19]), q = fma(q, square, c[18]);
  p = fma(p, square, c[17]), q = fma(q, square, c[16]);
  p = fma(p, square, c[15]), q = fma(q, square, c[14]);
  p = fma(p, square, c[13]), q = fma(q, square, c[12]);
  p = fma(p, square, c[11]), q = fma(q, square, c[10]);
  p = fma(p, square, c[9]), q = fma(q, square, c[8]);
  p = fma(p, square, c[7]), q = fma(q, square, c[6]);
  p = fma(p, square, c[5]), q = fma(q, square, c[4]);
  p = fma(p, square, c[3]), q = fma(q, square, c[2]);
  p = fma(p, x, q);
  p = fma(p, x, c[1]);
  return fma(p, x, c[0]);
}

/* |normcdfinv(p)| / s = 1 + P((s - 8) / (s + 8)), within 0.33 * 2^-53. */
TEFF_IMPL_TERMS double teff_impl_normal_tail_terms[24] = {
    -0x1.29d023858c46cp-5, 0x1.d67f2065aee42p-4, -0x1.5a942eec421bap-3, 0x1.7985d3aeb612p-3,
    -0x1.72a9e32c2327ap-3, 0x1.4fd17f5dd4a62p-3, -0x1.1bf6ebde3568dp-3, 0x1.bb8ad2fd88704p-4,
    -0x1.37fe81ca107eap-4, 0x1.6ded5d55007a6p-5, -0x1.0428d9699519cp-6, -0x1.20703a9ccd1b3p-7,
    0x1.d09169644c29ep-6, -0x1.5aa6770023cd2p-5, 0x1.9d7e80216553cp-5, -0x1.b28f9f755ffap-5,
    0x1.a2c0574012b36p-5, -0x1.7c1056282c452p-5, 0x1.39113ed910958p-5, -0x1.80d59d5cdf3a3p-6,
    0x1.3dad09f6ec2f1p-8, 0x1.b867c739f3067p-8, -0x1.9a535a32e2712p-8, 0x1.c40f222c1624ep-10,
};
TEFF_IMPL_INLINE double teff_impl_normal_tail_poly(double x) {
  const double *c = teff_impl_normal_tail_terms;
  const double square = x * x;
  double p = c[23], q = c[22];
  p = fma(p, square, c[21]), q = fma(q, square, c[20]);
  p = fma(p, square, c[19]), q = fma(q, square, c[18]);
  p = fma(p, square, c[17]), q = fma(q, square, c[16]);
  p = fma(p, square, c[15]), q = fma(q, square, c[14]);
  p = fma(p, square, c[13]), q = fma(q, square, c[12]);
  p = fma(p, square, c[11]), q = fma(q, square, c[10]);
  p = fma(p, square, c[9]), q = fma(q, square, c[8]);
  p = fma(p, square, c[7]), q = fma(q, square, c[6]);
  p = fma(p, square, c[5]), q = fma(q, square, c[4]);
  p = fma(p, square, c[3]), q = fma(q, square, c[2]);
  p = fma(p, x, q);
  p = fma(p, x, c[1]);
  return fma(p, x, c[0]);
}

static const float teff_impl_ln2f = 0x1.62e43p-1f;
static const float teff_impl_ln2_lof = -0x1.05c61p-29f;
static const float teff_impl_log2ef = 0x1.715476p+0f;
static const float teff_impl_log2e_lof = 0x1.4ae0cp-26f;
static const float teff_impl_log10ef = 0x1.bcb7b2p-2f;
static const float teff_impl_log10e_lof = -0x1.5b235ep-27f;
static const float teff_impl_log10_2f = 0x1.3442p-2f;
static const float teff_impl_log10_2_lof = -0x1.95ec1p-19f;
static const float teff_impl_twelfthf = 0x1.555556p-4f;
static const float teff_impl_twelfth_lof = -0x1.555556p-29f;
static const float teff_impl_half_pif = 0x1.921fb6p+0f;
static const float teff_impl_half_pi_lof = -0x1.777a5cp-25f;
static const float teff_impl_half_pi_lowestf = -0x1.ee59dap-50f;
static const float teff_impl_quarter_pif = 0x1.921fbp-1f;
static const float teff_impl_quarter_pi_lof = 0x1.5110b4p-23f;
static const float teff_impl_two_over_pif = 0x1.45f306p-1f;

/* exp(x) = 1 + x + x^2 P(x), within 0.052 * 2^-24. */
TEFF_IMPL_INLINE float teff_impl_exp_polyf(float x) {
  float p = 0x1.6a4f4ep-10f;
  p = fmaf(p, x, 0x1.12397ep-7f);
  p = fmaf(p, x, 0x1.5558aep-5f);
  p = fmaf(p, x, 0x1.555492p-3f);
  return fmaf(p, x, 0x1.fffffcp-2f);
}

/* 2^x = 1 + x P(x), within 0.05 * 2^-24. */
TEFF_IMPL_INLINE float teff_impl_exp2_polyf(float x) {
  float p = 0x1.417ab2p-13f;
  p = fmaf(p, x, 0x1.5f094ap-10f);
  p = fmaf(p, x, 0x1.3b2dd2p-7f);
  p = fmaf(p, x, 0x1.c6af7ap-5f);
  p = fmaf(p, x, 0x1.ebfbdcp-3f);
  return fmaf(p, x, 0x1.62e43p-1f);
}

/* expm1(x) = x + x^2 / 2 + x^3 P(x), within 0.0073 * 2^-24. */
TEFF_IMPL_INLINE float teff_impl_expm1_polyf(float x) {
  float p = 0x1.9e778cp-13f;
  p = fmaf(p, x, 0x1.6d3a3ap-10f);
  p = fmaf(p, x, 0x1.1112d6p-7f);
  p = fmaf(p, x, 0x1.5554f8p-5f);
  return fmaf(p, x, 0x1.555554p-3f);
}

/* 2 atanh(x) = 2 x + x^3 P(x^2), within 0.014 * 2^-24. */
TEFF_IMPL_INLINE float teff_impl_log_polyf(float x) {
  float p = 0x1.31e088p-2f;
  p = fmaf(p, x, 0x1.995ed6p-2f);
  return fmaf(p, x, 0x1.55557ap-1f);
}

/* 2 atanh(x / 2) = x + x^3 / 12 + x^5 P(x^2), within 0.015 * 2^-24. */
TEFF_IMPL_INLINE float teff_impl_pow_polyf(float x) {
  float p = 0x1.dfa10ep-12f;
  p = fmaf(p, x, 0x1.24528p-9f);
  return fmaf(p, x, 0x1.999ap-7f);
}

/* log(1 + x) = x + x^2 P(x), within 0.078 * 2^-24. */
TEFF_IMPL_INLINE float teff_impl_log_direct_polyf(float x) {
  const float square = x * x;
  float p = -0x1.07e956p-3f, q = 0x1.1e77c2p-3f;
  p = fmaf(p, square, -0x1.f31d2ep-4f), q = fmaf(q, square, 0x1.1ed38p-3f);
  p = fmaf(p, square, -0x1.559d6cp-3f), q = fmaf(q, square, 0x1.99d064p-3f);
  p = fmaf(p, x, q);
  p = fmaf(p, x, -0x1.fffef2p-3f);
  p = fmaf(p, x, 0x1.555506p-2f);
  return fmaf(p, x, -0x1p-1f);
}

/* sin(x) = x + x^3 P(x^2), within 0.07 * 2^-24. */
TEFF_IMPL_INLINE float teff_impl_sin_polyf(float x) {
  float p = -0x1.99215ap-13f;
  p = fmaf(p, x, 0x1.1106dp-7f);
  return fmaf(p, x, -0x1.555544p-3f);
}

/* cos(x) = 1 - x^2 / 2 + x^4 P(x^2), within 0.0022 * 2^-24. */
TEFF_IMPL_INLINE float teff_impl_cos_polyf(float x) {
  float p = 0x1.99e15p-16f;
  p = fmaf(p, x, -0x1.6c0c1ap-10f);
  return fmaf(p, x, 0x1.55554ap-5f);
}

/* sin(pi x) = pi x + x^3 P(x^2), within 0.068 * 2^-24. */
TEFF_IMPL_INLINE float teff_impl_sinpi_polyf(float x) {
  float p = -0x1.2dbb32p-1f;
  p = fmaf(p, x, 0x1.465fbcp+1f);
  return fmaf(p, x, -0x1.4abbbep+2f);
}

/* cos(pi x) = 1 + x^2 P(x^2), within 0.0073 * 2^-24. */
TEFF_IMPL_INLINE float teff_impl_cospi_polyf(float x) {
  float p = 0x1.d4d73ap-3f;
  p = fmaf(p, x, -0x1.55b282p+0f);
  p = fmaf(p, x, 0x1.03c1bp+2f);
  return fmaf(p, x, -0x1.3bd3ccp+2f);
}

/* asin(x) = x + x^3 P(x^2), within 0.0049 * 2^-24. */
TEFF_IMPL_INLINE float teff_impl_asin_polyf(float x) {
  float p = 0x1.34064ep-5f;
  p = fmaf(p, x, 0x1.d7087ap-7f);
  p = fmaf(p, x, 0x1.04b7bp-5f);
  p = fmaf(p, x, 0x1.6ca9d6p-5f);
  p = fmaf(p, x, 0x1.3338a2p-4f);
  return fmaf(p, x, 0x1.55554cp-3f);
}

/* atan(x) = x + x^3 P(x^2), within 0.0045 * 2^-24. */
TEFF_IMPL_INLINE float teff_impl_atan_polyf(float x) {
  float p = 0x1.4010e2p-5f;
  p = fmaf(p, x, -0x1.482138p-4f);
  p = fmaf(p, x, 0x1.c0772ap-4f);
  p = fmaf(p, x, -0x1.24506cp-3f);
  p = fmaf(p, x, 0x1.999746p-3f);
  return fmaf(p, x, -0x1.555552p-2f);
}

/* 1 / cbrt(x) = P(x), within 97 * 2^-24. */
TEFF_IMPL_INLINE float teff_impl_cbrt_polyf(float x) {
  float p = -0x1.16cf0ep-6f;
  p = fmaf(p, x, 0x1.3f9af6p-3f);
  p = fmaf(p, x, -0x1.3216d2p-1f);
  p = fmaf(p, x, 0x1.3e64a8p+0f);
  p = fmaf(p, x, -0x1.90e452p+0f);
  return fmaf(p, x, 0x1.c7f29p+0f);
}

/* erf(x) = x + x P(x^2), within 0.014 * 2^-24. */
TEFF_IMPL_INLINE float teff_impl_erf_polyf(float x) {
  float p = 0x1.49907ep-14f;
  p = fmaf(p, x, -0x1.a4bb36p-11f);
  p = fmaf(p, x, 0x1.54303p-8f);
  p = fmaf(p, x, -0x1.b7ff82p-6f);
  p = fmaf(p, x, 0x1.ce2d5cp-4f);
  p = fmaf(p, x, -0x1.81274p-2f);
  return fmaf(p, x, 0x1.06eba8p-3f);
}

/* (1 + 2 x) exp(x^2) erfc(x) = 1 + P(x / (x + 3) - 1 / 2), within 0.13 * 2^-24. */
TEFF_IMPL_INLINE float teff_impl_erfc_polyf(float x) {
  const float square = x * x;
  float p = -0x1.142c34p-2f, q = 0x1.e92816p-2f;
  p = fmaf(p, square, 0x1.3b295cp-2f), q = fmaf(q, square, -0x1.85b78ap+0f);
  p = fmaf(p, square, 0x1.17e0ap+1f), q = fmaf(q, square, -0x1.e88564p+0f);
  p = fmaf(p, square, 0x1.0982d4p+0f), q = fmaf(q, square, -0x1.85a288p-3f);
  p = fmaf(p, x, q);
  p = fmaf(p, x, -0x1.15c084p-2f);
  return fmaf(p, x, 0x1.03148cp-2f);
}

/* normcdfinv(p) / (p - 1 / 2) = 5 / 2 + 21 w / 32 + P(w - 25 / 8), within 0.093 * 2^-24. */
TEFF_IMPL_INLINE float teff_impl_normal_centre_polyf(float x) {
  const float square = x * x;
  float p = 0x1.f0b56ap-30f, q = -0x1.c2af08p-27f;
  p = fmaf(p, square, -0x1.2662eep-24f), q = fmaf(q, square, 0x1.43a86ep-20f);
  p = fmaf(p, square, -0x1.082ceep-18f), q = fmaf(q, square, -0x1.4997cep-15f);
  p = fmaf(p, square, 0x1.1501a4p-11f), q = fmaf(q, square, -0x1.1297fp-9f);
  p = fmaf(p, x, q);
  p = fmaf(p, x, -0x1.179bd8p-6f);
  p = fmaf(p, x, 0x1.79287p-6f);
  return fmaf(p, x, 0x1.02fd9p-3f);
}

/* |normcdfinv(p)| / s = 1 + P((s - 6) / (s + 6)), within 0.15 * 2^-24. */
TEFF_IMPL_INLINE float teff_impl_normal_tail_polyf(float x) {
  const float square = x * x;
  float p = 0x1.3f50f2p-5f, q = -0x1.9fe266p-4f;
  p = fmaf(p, square, 0x1.4742e4p-3f), q = fmaf(q, square, -0x1.ab2d2ep-3f);
  p = fmaf(p, square, 0x1.e9b202p-3f), q = fmaf(q, square, -0x1.ec0e2ap-3f);
  p = fmaf(p, x, q);
  p = fmaf(p, x, 0x1.631fdap-3f);
  return fmaf(p, x, -0x1.d1a4ccp-5f);
}

/* The terms of sin, then of cos, in the memory that a GPU reads fastest when its threads' indices differ. */
TEFF_CONSTANT double teff_impl_sin_cos_terms[12] __attribute__((aligned(16))) = {
    -0x1.5555555555548p-3, 0x1.111111110f757p-7, -0x1.a01a019bf121ep-13, 0x1.71de355e13c71p-19,
    -0x1.ae5e53b20998ep-26, 0x1.5d8dfe20dd9f4p-33, 0x1.555555555554bp-5, -0x1.6c16c16c15014p-10,
    0x1.a01a019c8ef6p-16, -0x1.27e4f7f1610d2p-22, 0x1.1ee9dba5c22dfp-29, -0x1.8fa66b4be23fcp-37,
};
// clang-format on

#endif
