/* Written by tools/fit/fit.py. These values are part of TEFF_BITS_VERSION. */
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
static const double teff_impl_two_over_pi_lo = -0x1.6b01ec5417056p-55;
static const double teff_impl_ln10 = 0x1.26bb1bbb55516p+1;
static const double teff_impl_ln10_lo = -0x1.f48ad494ea3e9p-53;
static const double teff_impl_euler = 0x1.2788cfc6fb619p-1;
static const double teff_impl_euler_lo = -0x1.6cb90701fbfabp-58;
static const double teff_impl_gamma_second = -0x1.4fcf4026afa2ep-1;
static const double teff_impl_gamma_second_lo = 0x1.8a3db7a90c42ap-56;
static const double teff_impl_log_root_two_pi = 0x1.d67f1c864beb5p-1;
static const double teff_impl_log_root_two_pi_lo = -0x1.65b5a1b7ff5dfp-55;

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

/* 1 / gamma(1 + x) = 1 + euler x + gamma_second x^2 + x^3 P(x), within 0.0018 * 2^-53. */
TEFF_IMPL_TERMS double teff_impl_inverse_gamma_terms[14] = {
    -0x1.5815e8fa2707ap-5, 0x1.5512320b43fdap-3, -0x1.59af103c32fa4p-5, -0x1.3b4af28489a4fp-7,
    0x1.d919c526f2d2bp-8, -0x1.317112ca90e86p-10, -0x1.c364fc8abeb5fp-13, 0x1.0c8a77a298df2p-13,
    -0x1.51cf06566dfa5p-16, -0x1.4faa02299934fp-20, 0x1.304811bfcbc31p-20, -0x1.b9e69baab6c33p-23,
    0x1.50ef5671db612p-28, 0x1.6606970ae5c0dp-28,
};
TEFF_IMPL_INLINE double teff_impl_inverse_gamma_poly(double x) {
  const double *c = teff_impl_inverse_gamma_terms;
  const double square = x * x;
  double p = c[13], q = c[12];
  p = fma(p, square, c[11]), q = fma(q, square, c[10]);
  p = fma(p, square, c[9]), q = fma(q, square, c[8]);
  p = fma(p, square, c[7]), q = fma(q, square, c[6]);
  p = fma(p, square, c[5]), q = fma(q, square, c[4]);
  p = fma(p, square, c[3]), q = fma(q, square, c[2]);
  p = fma(p, x, q);
  p = fma(p, x, c[1]);
  return fma(p, x, c[0]);
}

/* lgamma(x) = (x - 1 / 2) log(x) - x + log(2 pi) / 2 + P(1 / x^2) / x, within 0.02 * 2^-53. */
TEFF_IMPL_TERMS double teff_impl_stirling_terms[6] = {
    0x1.5555555555545p-4, -0x1.6c16c16b2d32dp-9, 0x1.a019fa34ca118p-11, -0x1.380d074653b46p-11,
    0x1.b68cd10219d28p-11, -0x1.ac3f39305f70ep-10,
};
TEFF_IMPL_INLINE double teff_impl_stirling_poly(double x) {
  const double *c = teff_impl_stirling_terms;
  double p = c[5];
  p = fma(p, x, c[4]);
  p = fma(p, x, c[3]);
  p = fma(p, x, c[2]);
  p = fma(p, x, c[1]);
  return fma(p, x, c[0]);
}

/* j0(x) = 1 + x^2 P(x^2), within 0.0032 * 2^-53. */
TEFF_IMPL_TERMS double teff_impl_j0_terms[7] = {
    -0x1.fffffffffffffp-3, 0x1.ffffffffffe73p-7, -0x1.c71c71c7023c1p-12, 0x1.c71c71acbda7bp-18,
    -0x1.2345594d27267p-24, 0x1.02dfe38250803p-31, -0x1.4cece72cf1e63p-39,
};
TEFF_IMPL_INLINE double teff_impl_j0_poly(double x) {
  const double *c = teff_impl_j0_terms;
  double p = c[6];
  p = fma(p, x, c[5]);
  p = fma(p, x, c[4]);
  p = fma(p, x, c[3]);
  p = fma(p, x, c[2]);
  p = fma(p, x, c[1]);
  return fma(p, x, c[0]);
}

/* The shift of j0(x) is -1 / (8 x) + P(1 / x^2) / x^3, within 1.7e-05 * 2^-53. */
TEFF_IMPL_TERMS double teff_impl_j0_shift_terms[7] = {
    0x1.0aaaaaaaaa87bp-4, -0x1.ad33333007e5ep-3, 0x1.a358426d080ffp+0, -0x1.7796961ee61dcp+4,
    0x1.0b4dd770faea3p+9, -0x1.0bb3319845822p+14, 0x1.0d31adb5e871bp+19,
};
TEFF_IMPL_INLINE double teff_impl_j0_shift_poly(double x) {
  const double *c = teff_impl_j0_shift_terms;
  double p = c[6];
  p = fma(p, x, c[5]);
  p = fma(p, x, c[4]);
  p = fma(p, x, c[3]);
  p = fma(p, x, c[2]);
  p = fma(p, x, c[1]);
  return fma(p, x, c[0]);
}

/* The swell of j0(x) is P(1 / x^2) / x^2, within 0.0048 * 2^-53. */
TEFF_IMPL_TERMS double teff_impl_j0_swell_terms[6] = {
    -0x1.ffffffffff532p-5, 0x1.a7fffff10c15ap-4, -0x1.15efe45ea68ep-1, 0x1.76397e2e444c5p+2,
    -0x1.a6640fc478a53p+6, 0x1.29e76f73bcfb1p+11,
};
TEFF_IMPL_INLINE double teff_impl_j0_swell_poly(double x) {
  const double *c = teff_impl_j0_swell_terms;
  double p = c[5];
  p = fma(p, x, c[4]);
  p = fma(p, x, c[3]);
  p = fma(p, x, c[2]);
  p = fma(p, x, c[1]);
  return fma(p, x, c[0]);
}

/* j1(x) = x / 2 + x^3 P(x^2), within 0.00047 * 2^-53. */
TEFF_IMPL_TERMS double teff_impl_j1_terms[7] = {
    -0x1p-4, 0x1.5555555555536p-9, -0x1.c71c71c715d7bp-15, 0x1.6c16c163c7e34p-21,
    -0x1.845c7fc790ed5p-28, 0x1.27de488941cffp-35, -0x1.4dbc559f71732p-43,
};
TEFF_IMPL_INLINE double teff_impl_j1_poly(double x) {
  const double *c = teff_impl_j1_terms;
  double p = c[6];
  p = fma(p, x, c[5]);
  p = fma(p, x, c[4]);
  p = fma(p, x, c[3]);
  p = fma(p, x, c[2]);
  p = fma(p, x, c[1]);
  return fma(p, x, c[0]);
}

/* The shift of j1(x) is 3 / (8 x) + P(1 / x^2) / x^3, within 1.9e-05 * 2^-53. */
TEFF_IMPL_TERMS double teff_impl_j1_shift_terms[7] = {
    -0x1.4fffffffffecp-3, 0x1.7bcccccafd137p-2, -0x1.2f4869e051c88p+1, 0x1.e9f7e9a9afbe8p+4,
    -0x1.4900d3854fccep+9, 0x1.3e024cbb8bbfp+14, -0x1.3976f467ce2a6p+19,
};
TEFF_IMPL_INLINE double teff_impl_j1_shift_poly(double x) {
  const double *c = teff_impl_j1_shift_terms;
  double p = c[6];
  p = fma(p, x, c[5]);
  p = fma(p, x, c[4]);
  p = fma(p, x, c[3]);
  p = fma(p, x, c[2]);
  p = fma(p, x, c[1]);
  return fma(p, x, c[0]);
}

/* The swell of j1(x) is P(1 / x^2) / x^2, within 0.0056 * 2^-53. */
TEFF_IMPL_TERMS double teff_impl_j1_swell_terms[6] = {
    0x1.7fffffffffcd8p-3, -0x1.8bfffff743c43p-3, 0x1.9c4fdfb94c19p-1, -0x1.ef3fd8b14d6ecp+2,
    0x1.0683ca53b721ep+7, -0x1.65aff1eeb99f4p+11,
};
TEFF_IMPL_INLINE double teff_impl_j1_swell_poly(double x) {
  const double *c = teff_impl_j1_swell_terms;
  double p = c[5];
  p = fma(p, x, c[4]);
  p = fma(p, x, c[3]);
  p = fma(p, x, c[2]);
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
static const float teff_impl_ln10f = 0x1.26bb1cp+1f;
static const float teff_impl_ln10_lof = -0x1.12aabap-25f;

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

/* A polynomial in x - centre, whose first term has a second word. */
typedef struct {
  double centre, first_lo, terms[17];
} teff_impl_piece;

/* lgamma(x) = (x - 1) (x - 2) P(x - centre) in each half octave from 1 / 2, within 0.019 * 2^-53. */
TEFF_CONSTANT teff_impl_piece teff_impl_lgamma_pieces[8] = {
  {0x1.4p-1, 0x1.5d2f8183af9b5p-56, {
    0x1.664af1fa67523p-1, -0x1.c4f19b21de26bp-2, 0x1.c2443a4d186cp-2, -0x1.08660a2a18887p-1,
    0x1.5051cc441e293p-1, -0x1.bfc9c86bd04d1p-1, 0x1.330eba4346c6p+0, -0x1.ae06cf3a9a196p+0,
    0x1.31e6572280445p+1, -0x1.b89ae7add27b4p+1, 0x1.407e91c1b90f8p+2, -0x1.d6452c96ef468p+2,
    0x1.5b4d9619e6116p+3, -0x1.fe65972b0aeccp+3, 0x1.7cf130fe21185p+4, -0x1.50d3c17b2af71p+5,
    0x1.fc6f7c51f1d75p+5,
  }},
  {0x1.cp-1, 0x1.c6afdbaf39926p-57, {
    0x1.389a1d88abaadp-1, -0x1.294df52516f5ap-2, 0x1.ac27d68538fc5p-3, -0x1.699a5f35a69d4p-3,
    0x1.4a6efc4ba23d3p-3, -0x1.3bfa2da1691dep-3, 0x1.371ccce668da3p-3, -0x1.38a40cccaa7b2p-3,
    0x1.3efa617bad72ap-3, -0x1.494e1146e7a4dp-3, 0x1.57340b9af9f28p-3, -0x1.686783406172cp-3,
    0x1.7d0f66f473a9dp-3, -0x1.986b5a75ae5adp-3, 0x1.b450d77c0a027p-3, -0x1.b28ddd37cf7f3p-3,
    0x1.d5d88b08d7bb2p-3,
  }},
  {0x1.4p+0, -0x1.73fe5879ad012p-55, {
    0x1.0c58fe25dca2cp-1, -0x1.79f9bf0adea8dp-3, 0x1.83575d02c83bdp-4, -0x1.ccfde37c04718p-5,
    0x1.28367ed88c631p-5, -0x1.8e4684a83969ap-6, 0x1.13b466d332051p-6, -0x1.858dc6815f35ep-7,
    0x1.1759df6821a4ap-7, -0x1.9545205ec0be9p-8, 0x1.28abf31a43e3dp-8, -0x1.b5c24e06deaa6p-9,
    0x1.44e29dd3b6f35p-9, -0x1.df774512f4059p-10, 0x1.6746178d1cd63p-10, -0x1.3f000a15b8463p-10,
    0x1.e2a5c8dd6ea3p-11,
  }},
  {0x1.cp+0, 0x1.040be34079a6fp-56, {
    0x1.ccf151e09cde8p-2, -0x1.e96586307946ep-4, 0x1.6cb6251711902p-5, -0x1.382e176f60996p-6,
    0x1.1f9587fa1dacfp-7, -0x1.14f7c58edd023p-8, 0x1.12aa72f79f9d5p-9, -0x1.16056243c6888p-10,
    0x1.1daed5b049fa5p-11, -0x1.28f27cb173329p-12, 0x1.3776676f49662p-13, -0x1.4912926f9440ep-14,
    0x1.5dd842e261eb8p-15, -0x1.7634500dd491ep-16, 0x1.90a00c1f09673p-17, -0x1.bd4e86e60387p-18,
    0x1.f0af2f80b611ap-19,
  }},
  {0x1.4p+1, 0x1.fcf85b88cb8bdp-56, {
    0x1.84afe00cddfdfp-2, -0x1.31d26e932300fp-4, 0x1.462044b0af66fp-6, -0x1.8a722dfc5e8b7p-8,
    0x1.feef08b13392cp-10, -0x1.59511fff10cb9p-11, 0x1.e05c3c3940d7bp-13, -0x1.5501ac6d316ap-14,
    0x1.eb8f7675a7c11p-16, -0x1.666fe83c7368ep-17, 0x1.07c6f50c9e59fp-18, -0x1.87425c2a31a15p-20,
    0x1.23d8dbf039081p-21, -0x1.b0bcc03e3f2b4p-23, 0x1.45cf8c099176ap-24, -0x1.22d6fdbdd6ee3p-25,
    0x1.b9654cc22444dp-27,
  }},
  {0x1.cp+1, -0x1.dce3746e4b10dp-57, {
    0x1.47f223c5cd7b1p-2, -0x1.8496c0431fca5p-5, 0x1.2edce8498f6a9p-7, -0x1.0891fa568857ap-9,
    0x1.ec5bb274f4ab3p-12, -0x1.dcd4bcce6665dp-14, 0x1.daa7cafdc5e61p-16, -0x1.e1fd89494fb44p-18,
    0x1.f0d5f85fa9927p-20, -0x1.03116ed836537p-21, 0x1.10b0ad86d186ep-23, -0x1.21447c8fbf586p-25,
    0x1.34ab2850c0e5ap-27, -0x1.47bf944aebcc5p-29, 0x1.61aba0b8b2e5bp-31, -0x1.c840387e4be72p-33,
    0x1.e68429f221be7p-35,
  }},
  {0x1.4p+2, 0x1.14147430ff1fp-57, {
    0x1.0f31a530c1dfbp-2, -0x1.daca68bd3e0f6p-6, 0x1.09d623bd79116p-8, -0x1.49bce14d4ba6ep-11,
    0x1.b10c18a461cbp-14, -0x1.26fda577a6427p-16, 0x1.9c4e9881eb9cfp-19, -0x1.259d368b72d54p-21,
    0x1.a83de52c38decp-24, -0x1.35fb739a8f2c9p-26, 0x1.c9253cd211b1bp-29, -0x1.53be6cee41119p-31,
    0x1.fbf3c6a4d436cp-34, -0x1.79668c6cca96fp-36, 0x1.1ce484ca38439p-38, -0x1.fe93c0e0d66bbp-41,
    0x1.842b1cfb1d0aep-43,
  }},
  {0x1.cp+2, -0x1.503f2b2797196p-57, {
    0x1.c124bfa76684fp-3, -0x1.26b2a296542b6p-6, 0x1.e365a3b53c4p-10, -0x1.b2bcbc453f3d7p-13,
    0x1.9bb662fcd32d1p-16, -0x1.9329b65a9ccb1p-19, 0x1.942f108281ffbp-22, -0x1.9c59658a096f4p-25,
    0x1.aa656b9c4555fp-28, -0x1.bdadd46a4dbe3p-31, 0x1.d5eb7af8538a5p-34, -0x1.f32e9fdbd11b7p-37,
    0x1.0ab8142401337p-39, -0x1.1bfe9423aea7ep-42, 0x1.3167b044609a2p-45, -0x1.846e711cf453fp-48,
    0x1.b54b750d594cbp-51,
  }},
};

/* 1 / gamma(1 + x) = P(x), within 0.00091 * 2^-106. Each term has two words. */
TEFF_CONSTANT double teff_impl_precise_gamma_terms[56] = {
    0x1p+0, 0x0p+0, 0x1.2788cfc6fb619p-1, -0x1.6cb90701fbfabp-58,
    -0x1.4fcf4026afa2ep-1, 0x1.8a3db7a90c427p-56, -0x1.5815e8fa27048p-5, 0x1.b85ea59bc3546p-60,
    0x1.5512320b43fbep-3, 0x1.77e9bfd84d715p-57, -0x1.59af103c34092p-5, -0x1.ef8da0241aa1ap-59,
    -0x1.3b4af28483e21p-7, -0x1.38dbcf4341f13p-61, 0x1.d919c527f60b2p-8, -0x1.a91714b172c49p-62,
    -0x1.317112ce3a2a8p-10, 0x1.0b48966a812b6p-64, -0x1.c364fe6f1563dp-13, 0x1.6707d7ca944ecp-69,
    0x1.0c8a78cd9f9d2p-13, -0x1.61983011d2d6dp-67, -0x1.51ce8af47eabep-16, 0x1.283b0a32f7f1bp-75,
    -0x1.4fad41fc34fbbp-20, -0x1.4fcb3b5d6021fp-76, 0x1.302509dbc0de3p-20, -0x1.dc359803a6188p-75,
    -0x1.b9986666c2262p-23, -0x1.f15147b263aa9p-80, 0x1.a44b7ba22d659p-28, -0x1.c42be0d7bb4b4p-83,
    0x1.57bc3fc384949p-28, 0x1.1c2f5b85b84c4p-82, -0x1.44b4cedca3f26p-30, 0x1.0189e0baedf2cp-84,
    0x1.cae7675b6ff7p-34, 0x1.8313030cda78p-90, 0x1.11d065c0ea99p-37, -0x1.b9ebad7aa57bdp-91,
    -0x1.0423ba95b7968p-38, 0x1.14661e5ebbefbp-92, 0x1.1f2014c243e25p-41, 0x1.35c3938a33106p-97,
    -0x1.72cc32fc3c3aep-46, 0x1.ecb917622f215p-100, -0x1.815f037f74fc5p-48, -0x1.b763d90ebbbd4p-102,
    0x1.61af6bef4eb19p-50, 0x1.4ba58df809b0cp-106, -0x1.1079815b9dad9p-53, -0x1.2be80cb0a7b67p-108,
    0x1.cf55874b3448ep-61, 0x1.4560d3d3c502fp-116, 0x1.ace1ff0515472p-60, 0x1.3e1d1c71271a6p-114,
};

/* The first zeros of j0, in two words each. */
TEFF_CONSTANT double teff_impl_j0_zeros[16] = {
    0x1.33d152e971b4p+1, -0x1.0f539d7da258ep-53, 0x1.6148f5b2c2e45p+2, 0x1.75054cd60a517p-54,
    0x1.14eb56cccdecap+3, -0x1.51970714c7c25p-52, 0x1.79544008272b6p+3, 0x1.444fd5821d5b1p-52,
    0x1.ddca13ef271d2p+3, -0x1.9796609364e85p-51, 0x1.212313f8a19f6p+4, -0x1.165fd108f46ffp-50,
    0x1.5362dd173f792p+4, 0x1.1d2dfa1c3b5a8p-51, 0x1.85a3b930156ddp+4, 0x1.0847c620015ep-50,
};

/* j0(x) = (x - zero) P(x - centre) round each of them, within 0.024 * 2^-53. */
TEFF_CONSTANT teff_impl_piece teff_impl_j0_pieces[8] = {
  {0x1.3cp+1, -0x1.cb1b6c5f40673p-55, {
    -0x1.06274ca0d022p-1, 0x1.d7504116717c6p-4, 0x1.c1a54062aa2ebp-5, -0x1.2db7b91b01c68p-7,
    -0x1.142d2f2b74f1bp-9, 0x1.26686a8add524p-12, 0x1.5e0a2e15fe127p-15, -0x1.34edf0a214becp-18,
    -0x1.0e9436671ef5dp-21, 0x1.971bd0859d4fp-25, 0x1.198e81d1bde85p-28, -0x1.70f50873b14d8p-32,
    -0x1.a5169ba8b5a2ap-36, 0x1.e86974ffaca3fp-40, 0x1.d9db1ad9202e9p-44, -0x1.e051cacfa03acp-48,
    -0x1.8e8c0226fc806p-52,
  }},
  {0x1.6p+2, 0x1.310baad264363p-56, {
    0x1.5d0afcf0baf5ep-2, -0x1.d60346027baefp-6, -0x1.b452909e1757fp-5, 0x1.23928de481197p-8,
    0x1.2a27c6d94f924p-9, -0x1.6394ea347e43ap-13, -0x1.89f723c1264dfp-15, 0x1.a1138a1f8f33ep-19,
    0x1.36433ce5e77ap-21, -0x1.2583220407fe1p-25, -0x1.45b97179d1cf1p-28, 0x1.15b1cec2e8db9p-32,
    0x1.e9353218e5614p-36, -0x1.7abf0976719b3p-40, -0x1.13db047ba1bd2p-43, 0x1.7a876e99f3c8dp-48,
    0x1.d58d3da1a4f41p-52,
  }},
  {0x1.148p+3, 0x1.079827de71bf6p-56, {
    -0x1.162b7b2693447p-2, 0x1.dc1553e0d622dp-7, 0x1.6983ebbc38beep-5, -0x1.3ab8683763f28p-9,
    -0x1.0f00a9a02cc22p-9, 0x1.c8c581d698853p-14, 0x1.79bd9a045268ap-15, -0x1.2b214bc2de9afp-19,
    -0x1.32986ac3a95dbp-21, 0x1.c427f9b414befp-26, 0x1.478e480063549p-28, -0x1.c1209a8055e7fp-33,
    -0x1.f1187e1216ad5p-36, 0x1.3d1e6d9e25181p-40, 0x1.1a0eb289c6f6dp-43, -0x1.4501b634184e3p-48,
    -0x1.e1eb4d87f3528p-52,
  }},
  {0x1.79p+3, 0x1.e0a3b18d778b1p-58, {
    0x1.dc46ee54377b6p-3, -0x1.293e0ffecbf2p-7, -0x1.39376ad3ddb57p-5, 0x1.917bf119ff345p-10,
    0x1.e3e2a0936318ep-10, -0x1.33347facf9508p-14, -0x1.5de3b0b35e58bp-15, 0x1.af16b3f500879p-20,
    0x1.2449572b47cf3p-21, -0x1.590150e4d4a27p-26, -0x1.3ec11d24936cp-28, 0x1.662d89f5cb5e2p-33,
    0x1.eac1141ce109fp-36, -0x1.05a085d110a6cp-40, -0x1.194dee79a119cp-43, 0x1.13200c7ed4b14p-48,
    0x1.e51ff1cca1cd6p-52,
  }},
  {0x1.dd8p+3, 0x1.a5ff3800ced87p-57, {
    -0x1.a721253a6472cp-3, 0x1.9cd7876e3b11bp-8, 0x1.17b886b0d9cdp-5, -0x1.1a4d74d26867dp-10,
    -0x1.b5e535f0670ddp-10, 0x1.ba8f90a951349p-15, 0x1.4298dc7b045c9p-15, -0x1.41356238b55p-20,
    -0x1.12d3c5985b7b5p-21, 0x1.0ab45abdb276bp-26, 0x1.30e1f54d8b64p-28, -0x1.1e52036c5fc61p-33,
    -0x1.dbeaab4ee0f78p-36, 0x1.ae5e843018509p-41, 0x1.13ba35e5fc084p-43, -0x1.cf1beecede877p-49,
    -0x1.ddfc82b6e7946p-52,
  }},
  {0x1.21p+4, 0x1.cc845a254b1f2p-57, {
    0x1.808e15a106c9dp-3, -0x1.317cf3be5c9a2p-8, -0x1.fdd5d5320c774p-6, 0x1.a6303e889f4ddp-11,
    0x1.91dc63fa94812p-10, -0x1.4fa58690bd338p-15, -0x1.2b2270cf16346p-15, 0x1.f0ab0ab27aabep-21,
    0x1.01f55f0522f08p-21, -0x1.a5c40fb7ecdc5p-27, -0x1.21b2960db2bafp-28, 0x1.cf61d3d589f9bp-34,
    0x1.c94ab8b50e1c2p-36, -0x1.63e9a2ff9598dp-41, -0x1.0b83a9dd59962p-43, 0x1.864f8411c7624p-49,
    0x1.d43a43c9cff58p-52,
  }},
  {0x1.534p+4, -0x1.06981fac50c68p-60, {
    -0x1.62ea5cea2185cp-3, 0x1.d7290a99aee1ap-9, 0x1.d74d10f0f20dap-6, -0x1.491de6159eb1dp-11,
    -0x1.7505b49c5056p-10, 0x1.0852d490234e9p-15, 0x1.176b10a8f5beep-15, -0x1.8c08bd9500568p-21,
    -0x1.e5ad4e6f699b9p-22, 0x1.5545cf211ab5p-27, 0x1.1308f0d6e3b82p-28, -0x1.7cf1cd14dfb0bp-34,
    -0x1.b5cf26132d6dep-36, 0x1.294d876e48387p-41, 0x1.0220155873b71p-43, -0x1.4adc890124decp-49,
    -0x1.c6ad845a1fba5p-52,
  }},
  {0x1.858p+4, -0x1.346ce845ddccap-57, {
    0x1.4b384ad9deaa2p-3, -0x1.75bcd3d132cp-9, -0x1.b84a3b648bb41p-6, 0x1.0845ca53f51a2p-11,
    0x1.5d65ea38cff69p-10, -0x1.ac210a940795ap-16, -0x1.06cac7f5999p-15, 0x1.43aaba154caa9p-21,
    0x1.cb2991d24daf7p-22, -0x1.19ceca02c0498p-27, -0x1.0590449fddee2p-28, 0x1.3e2580fd44b1ap-34,
    0x1.a2f497cb0a844p-36, -0x1.f678d4d20340ap-42, -0x1.f10863a36322ap-44, 0x1.1acf47cac8d41p-49,
    0x1.b7c76c022ec0fp-52,
  }},
};

/* The first zeros of j1, in two words each. */
TEFF_CONSTANT double teff_impl_j1_zeros[16] = {
    0x0p+0, 0x0p+0, 0x1.ea75575af6f09p+1, -0x1.60155a9d1b256p-53,
    0x1.c0ff5f3b4725p+2, -0x1.b226d9d243827p-54, 0x1.458d0d0bdfc29p+3, 0x1.02610a51562b6p-51,
    0x1.aa5baf310e5a2p+3, 0x1.2bce7fd18e693p-52, 0x1.0787b360508c5p+4, -0x1.d2a68e88ab317p-50,
    0x1.39da8e7416ca4p+4, -0x1.21830197e9e86p-50, 0x1.6c294e3d4d8acp+4, -0x1.1bf33afef88f1p-51,
};

/* j1(x) = (x - zero) P(x - centre) round each of them, within 0.023 * 2^-53. */
TEFF_CONSTANT teff_impl_piece teff_impl_j1_pieces[8] = {
  {0x1.acp+0, -0x1.1974bf471c31fp-56, {
    0x1.60c5a7687d316p-2, -0x1.509ead4a5892bp-3, -0x1.96107299f3c8fp-6, 0x1.a3fa4d5dbdcb8p-7,
    0x1.621dbe167bfadp-11, -0x1.9316ac868aec4p-12, -0x1.48bdd4406ba1dp-17, 0x1.a229650c52783p-18,
    0x1.79d233d28425p-24, -0x1.113b0600c1516p-24, -0x1.24ca1fb89ab03p-31, 0x1.ec5e5a916d8dcp-32,
    0x1.25ba037f862fbp-39, -0x1.73fecd1038e2bp-39, 0x1.4294b78b3526ap-42, 0x1.bd0c87c16a383p-43,
    -0x1.7c16c3f20fbbdp-43,
  }},
  {0x1.f6p+1, -0x1.62adef90ea63ep-56, {
    -0x1.9721df6be6a59p-2, 0x1.fc5b4bcdb5415p-5, 0x1.a92db6fed4a7ep-5, -0x1.8744b9e02f987p-8,
    -0x1.19a69086549cbp-9, 0x1.a196dd7618327p-13, 0x1.727882d89005ap-15, -0x1.cdb9a861abe7dp-19,
    -0x1.247155040c4b3p-21, 0x1.3ac1fa58f9a88p-25, 0x1.344c6a870a8bap-28, -0x1.241e1c8ba8698p-32,
    -0x1.d117834708d21p-36, 0x1.89700454bfdb9p-40, 0x1.0741e492c4f4cp-43, -0x1.85eb41e4bc48dp-48,
    -0x1.bc729e54af178p-52,
  }},
  {0x1.c4p+2, -0x1.f82986f1f6a0cp-60, {
    0x1.322f7c846083p-2, -0x1.a64b2f660985dp-6, -0x1.7cf2495656b54p-5, 0x1.cdb569a6cd3a4p-9,
    0x1.0fee65fd2fa8ep-9, -0x1.21873ef8f70f5p-13, -0x1.72825cc3e5865p-15, 0x1.5e930e392a3bbp-19,
    0x1.29b8743ffbdeap-21, -0x1.fa28b113acafap-26, -0x1.3cc9a161c0e73p-28, 0x1.e86866d41f0cdp-33,
    0x1.e035499e16f92p-36, -0x1.5237a58fd89ddp-40, -0x1.1080a4e181a28p-43, 0x1.5618f9cb330acp-48,
    0x1.cedd0010df202p-52,
  }},
  {0x1.468p+3, 0x1.f59f65383772dp-58, {
    -0x1.fe93d7e627ap-3, 0x1.e082a504f9d7ap-7, 0x1.498fbe09acef2p-5, -0x1.1a2c049943c5bp-9,
    -0x1.f198c2a7f559bp-10, 0x1.8acf3d0291feap-14, 0x1.60858b6311cbcp-15, -0x1.030d8e440dc95p-19,
    -0x1.228c987d952ep-21, 0x1.8bfa071be08acp-26, 0x1.3a48c4aecfc4bp-28, -0x1.8e35864f7ab31p-33,
    -0x1.e194b37ae00a9p-36, 0x1.1c5f390439633p-40, 0x1.1340461d552d1p-43, -0x1.2642f3e0ea1d8p-48,
    -0x1.d62516061cc24p-52,
  }},
  {0x1.ab8p+3, 0x1.ea3a4021daae5p-57, {
    0x1.be82101d17c8p-3, -0x1.6001ca20725eap-7, -0x1.23d46e6c36ce5p-5, 0x1.9a770a28e187ap-10,
    0x1.c2a41f9c6262p-10, -0x1.274a0e5bf4b37p-14, -0x1.4767871357d0fp-15, 0x1.93d2f2ca44f64p-20,
    0x1.1396c782638c8p-21, -0x1.40b284f6f16c6p-26, -0x1.2eed1c31a8ce1p-28, 0x1.4cffc89be3f27p-33,
    0x1.d5b95793a9849p-36, -0x1.e81fff936ac5dp-41, -0x1.0ee901895bc1dp-43, 0x1.01c56a0a6099bp-48,
    0x1.d66d4aa327ec2p-52,
  }},
  {0x1.08p+4, -0x1.8283a698c9f53p-59, {
    -0x1.91f1f7dc65725p-3, 0x1.01ac506af7502p-7, 0x1.088173a32e3e5p-5, -0x1.2f7dcb7be4834p-10,
    -0x1.9d604d6461136p-10, 0x1.bd5f5b4faeb54p-15, 0x1.30e222eb0f7dbp-15, -0x1.38954e50ba5c5p-20,
    -0x1.049b1f29c2ec9p-21, 0x1.fe7ec94d5054bp-27, 0x1.226b7b4ef9ca5p-28, -0x1.10085ac133d36p-33,
    -0x1.c78b197cc6fc9p-36, 0x1.980060fee8025p-41, 0x1.093372589c21fp-43, -0x1.b7459739cf168p-49,
    -0x1.d01f49493f5f7p-52,
  }},
  {0x1.3a4p+4, -0x1.6e6a0d6d75a22p-57, {
    0x1.707fe695800dap-3, -0x1.8d5b69fbfae02p-8, -0x1.e6dac2572f26ep-6, 0x1.d6d34ff9477cep-11,
    0x1.7f0b1aa7d5aa1p-10, -0x1.5d63fa73ac8dcp-15, -0x1.1d14b44d706a5p-15, 0x1.f21338675c9cep-21,
    0x1.ec527096c849ep-22, -0x1.9e09e49dc9e69p-27, -0x1.151b978d4afb8p-28, 0x1.c17495aa76aeep-34,
    0x1.b6bb770609f33p-36, -0x1.57064326ac4e4p-41, -0x1.017fe29e027d8p-43, 0x1.7713cb6bc5dddp-49,
    0x1.c4e04fc3bb28dp-52,
  }},
  {0x1.6c8p+4, -0x1.dd743c16028b5p-58, {
    -0x1.56359ec515f54p-3, 0x1.3d7ea4e2e4012p-8, 0x1.c5311dd58dcafp-6, -0x1.79ebc41369bbdp-11,
    -0x1.66142667036c6p-10, 0x1.1a88428639cf7p-15, 0x1.0c0d0105f6a75p-15, -0x1.96d1e05c47d7dp-21,
    -0x1.d213c486a637fp-22, 0x1.563cc1bbb0e3dp-27, 0x1.083e17095e7fep-28, -0x1.7859ddf54bc26p-34,
    -0x1.a55e69344665ep-36, 0x1.230542134ecb6p-41, 0x1.f1ed857d583bp-44, -0x1.422938da6b1fp-49,
    -0x1.b7e288f8573adp-52,
  }},
};
// clang-format on

#endif
