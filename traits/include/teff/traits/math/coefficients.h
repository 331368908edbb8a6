/* Written by tools/fit/fit.py. These values are part of TEFF_BITS_VERSION 1. */
#ifndef TEFF_TRAITS_MATH_COEFFICIENTS_H
#define TEFF_TRAITS_MATH_COEFFICIENTS_H

#include <teff/base/compiler.h>

#include <math.h>

/* 2 / pi in base 2^64, starting with its integer part. */
TEFF_CONSTANT uint64_t teff_impl_two_over_pi_words[20] = {
    0x0000000000000000u, 0xA2F9836E4E441529u, 0xFC2757D1F534DDC0u, 0xDB6295993C439041u, 0xFE5163ABDEBBC561u,
    0xB7246E3A424DD2E0u, 0x06492EEA09D1921Cu, 0xFE1DEB1CB129A73Eu, 0xE88235F52EBB4484u, 0xE99C7026B45F7E41u,
    0x3991D639835339F4u, 0x9C845F8BBDF9283Bu, 0x1FF897FFDE05980Fu, 0xEF2F118B5A0A6D1Fu, 0x6D367ECF27CB09B7u,
    0x4F463F669E5FEA2Du, 0x7527BAC7EBE5F17Bu, 0x3D0739F78A5292EAu, 0x6BFB5FB11F8D5D08u, 0x56033046FC7B6BABu,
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
TEFF_IMPL_INLINE double teff_impl_exp_poly(double x) {
  const double square = x * x;
  double p = 0x1.ada16e7b589a5p-26, q = 0x1.28adfaba075a3p-22;
  p = fma(p, square, 0x1.71df0f4e48e82p-19), q = fma(q, square, 0x1.a0199961102f4p-16);
  p = fma(p, square, 0x1.a01a0134814eap-13), q = fma(q, square, 0x1.6c16c18476605p-10);
  p = fma(p, square, 0x1.1111111125caap-7), q = fma(q, square, 0x1.55555555506bep-5);
  p = fma(p, x, q);
  p = fma(p, x, 0x1.5555555555502p-3);
  return fma(p, x, 0x1.000000000000ap-1);
}

/* 2^x = 1 + x P(x), within 0.037 * 2^-53. */
TEFF_IMPL_INLINE double teff_impl_exp2_poly(double x) {
  const double square = x * x;
  double p = 0x1.e80b55bd37e68p-32, q = 0x1.e611a2009a653p-28;
  p = fma(p, square, 0x1.b52610051552cp-24), q = fma(q, square, 0x1.62bfcddd5364dp-20);
  p = fma(p, square, 0x1.ffcbfbf7a1bcfp-17), q = fma(q, square, 0x1.4309130c019cep-13);
  p = fma(p, square, 0x1.5d87fe78b3f44p-10), q = fma(q, square, 0x1.3b2ab6fba11f3p-7);
  p = fma(p, x, q);
  p = fma(p, x, 0x1.c6b08d704a0d3p-5);
  p = fma(p, x, 0x1.ebfbdff82c59cp-3);
  return fma(p, x, 0x1.62e42fefa39efp-1);
}

/* expm1(x) = x + x^2 / 2 + x^3 P(x), within 0.0025 * 2^-53. */
TEFF_IMPL_INLINE double teff_impl_expm1_poly(double x) {
  const double square = x * x;
  double p = 0x1.1f2b6e0003759p-29, q = 0x1.af5d072d25249p-26;
  p = fma(p, square, 0x1.27e501c7eabcap-22), q = fma(q, square, 0x1.71ddf93e50fedp-19);
  p = fma(p, square, 0x1.a01a019a1f44ap-16), q = fma(q, square, 0x1.a01a01af97661p-13);
  p = fma(p, square, 0x1.6c16c16c173ecp-10), q = fma(q, square, 0x1.111111110f71bp-7);
  p = fma(p, x, q);
  p = fma(p, x, 0x1.5555555555558p-5);
  return fma(p, x, 0x1.5555555555559p-3);
}

/* 2 atanh(x) = 2 x + x^3 P(x^2), within 0.011 * 2^-53. */
TEFF_IMPL_INLINE double teff_impl_log_poly(double x) {
  double p = 0x1.2f041260a0c75p-3;
  p = fma(p, x, 0x1.39a1e16e0c7c3p-3);
  p = fma(p, x, 0x1.74663d2790eddp-3);
  p = fma(p, x, 0x1.c71c521382e1fp-3);
  p = fma(p, x, 0x1.24924941e1ef6p-2);
  p = fma(p, x, 0x1.999999997ff15p-2);
  return fma(p, x, 0x1.5555555555592p-1);
}

/* 2 atanh(x / 2) = x + x^3 / 12 + x^5 P(x^2), within 0.00051 * 2^-53. */
TEFF_IMPL_INLINE double teff_impl_pow_poly(double x) {
  double p = 0x1.eac61a4402765p-23;
  p = fma(p, x, 0x1.de3d670bcd5a3p-21);
  p = fma(p, x, 0x1.11206f5f7bc8ep-18);
  p = fma(p, x, 0x1.3b1364c84fe38p-16);
  p = fma(p, x, 0x1.745d182958e73p-14);
  p = fma(p, x, 0x1.c71c71c5968d5p-12);
  p = fma(p, x, 0x1.2492492492f51p-9);
  return fma(p, x, 0x1.9999999999996p-7);
}

/* sin(x) = x + x^3 P(x^2), within 0.034 * 2^-53. */
TEFF_IMPL_INLINE double teff_impl_sin_poly(double x) {
  double p = 0x1.5d8dfe20dd9f4p-33;
  p = fma(p, x, -0x1.ae5e53b20998ep-26);
  p = fma(p, x, 0x1.71de355e13c71p-19);
  p = fma(p, x, -0x1.a01a019bf121ep-13);
  p = fma(p, x, 0x1.111111110f757p-7);
  return fma(p, x, -0x1.5555555555548p-3);
}

/* cos(x) = 1 - x^2 / 2 + x^4 P(x^2), within 0.00051 * 2^-53. */
TEFF_IMPL_INLINE double teff_impl_cos_poly(double x) {
  double p = -0x1.8fa66b4be23fcp-37;
  p = fma(p, x, 0x1.1ee9dba5c22dfp-29);
  p = fma(p, x, -0x1.27e4f7f1610d2p-22);
  p = fma(p, x, 0x1.a01a019c8ef6p-16);
  p = fma(p, x, -0x1.6c16c16c15014p-10);
  return fma(p, x, 0x1.555555555554bp-5);
}

/* sin(pi x) = x (pi rounded + P(x^2)), within 0.03 * 2^-53. */
TEFF_IMPL_INLINE double teff_impl_sinpi_poly(double x) {
  double p = 0x1.e3f0aea040c29p-12;
  p = fma(p, x, -0x1.e300697b0748ap-8);
  p = fma(p, x, 0x1.50782fd144c8fp-4);
  p = fma(p, x, -0x1.32d2cce2dd272p-1);
  p = fma(p, x, 0x1.466bc67758783p+1);
  p = fma(p, x, -0x1.4abbce625be41p+2);
  return fma(p, x, 0x1.02644a06b2ec2p-53);
}

/* cos(pi x) = 1 + x^2 P(x^2), within 0.0028 * 2^-53. */
TEFF_IMPL_INLINE double teff_impl_cospi_poly(double x) {
  double p = -0x1.b034beedb756p-14;
  p = fma(p, x, 0x1.f9c4aebd07421p-10);
  p = fma(p, x, -0x1.a6d1e239de80fp-6);
  p = fma(p, x, 0x1.e1f50675b2d3ep-3);
  p = fma(p, x, -0x1.55d3c7e3bfe5ap+0);
  p = fma(p, x, 0x1.03c1f081b5a52p+2);
  return fma(p, x, -0x1.3bd3cc9be45dep+2);
}

/* asin(x) = x + x^3 P(x^2), within 0.0088 * 2^-53. */
TEFF_IMPL_INLINE double teff_impl_asin_poly(double x) {
  const double square = x * x;
  double p = 0x1.0bb64521db237p-5, q = -0x1.5968d0a620bf4p-6;
  p = fma(p, square, 0x1.64a23841947e7p-6), q = fma(q, square, 0x1.e28709da55a12p-9);
  p = fma(p, square, 0x1.6177f64d73393p-7), q = fma(q, square, 0x1.757ab12dca8e4p-7);
  p = fma(p, square, 0x1.ca20e92585e62p-7), q = fma(q, square, 0x1.1c49e179cb6fp-6);
  p = fma(p, square, 0x1.6e8bdfba908fcp-6), q = fma(q, square, 0x1.f1c71a8cf22f7p-6);
  p = fma(p, x, q);
  p = fma(p, x, 0x1.6db6db72289a3p-5);
  p = fma(p, x, 0x1.333333332df3bp-4);
  return fma(p, x, 0x1.5555555555578p-3);
}

/* atan(x) = x + x^3 P(x^2), within 0.035 * 2^-53. */
TEFF_IMPL_INLINE double teff_impl_atan_poly(double x) {
  const double square = x * x;
  double p = 0x1.4c28fedbb12fp-7, q = -0x1.c1fb1e0f92c61p-6;
  p = fma(p, square, 0x1.571e10e8bbe7dp-5), q = fma(q, square, -0x1.a3a782ce1540bp-5);
  p = fma(p, square, 0x1.dfed0eb4468f6p-5), q = fma(q, square, -0x1.10f367090004cp-4);
  p = fma(p, square, 0x1.3b11453e338f9p-4), q = fma(q, square, -0x1.745cf54e023d1p-4);
  p = fma(p, square, 0x1.c71c70968610dp-4), q = fma(q, square, -0x1.249249216fd44p-3);
  p = fma(p, x, q);
  p = fma(p, x, 0x1.99999999914d7p-3);
  return fma(p, x, -0x1.5555555555518p-2);
}

/* 1 / cbrt(x) = P(x), within 5.2e+10 * 2^-53. */
TEFF_IMPL_INLINE double teff_impl_cbrt_poly(double x) {
  double p = -0x1.16cef894dbb68p-6;
  p = fma(p, x, 0x1.3f9ae9c1e67b9p-3);
  p = fma(p, x, -0x1.3216cd6e55e1cp-1);
  p = fma(p, x, 0x1.3e64a6e4359ccp+0);
  p = fma(p, x, -0x1.90e4525d7ef6cp+0);
  return fma(p, x, 0x1.c7f290559ecc8p+0);
}

/* erf(x) = x + x P(x^2), within 0.099 * 2^-53. */
TEFF_IMPL_INLINE double teff_impl_erf_poly(double x) {
  const double square = x * x;
  double p = -0x1.5f4a7e5ab0589p-30, q = 0x1.109d8821e0e3p-26;
  p = fma(p, square, -0x1.64aed19f1dec5p-23), q = fma(q, square, 0x1.baa51db579ab4p-20);
  p = fma(p, square, -0x1.f4e27d654b2fcp-17), q = fma(q, square, 0x1.f9a403e440a25p-14);
  p = fma(p, square, -0x1.c02dbb8740831p-11), q = fma(q, square, 0x1.565bcd372fcc9p-8);
  p = fma(p, square, -0x1.b82ce3138a0ap-6), q = fma(q, square, 0x1.ce2f21a046p-4);
  p = fma(p, x, q);
  p = fma(p, x, -0x1.812746b037a29p-2);
  return fma(p, x, 0x1.06eba8214db69p-3);
}

/* (1 + 2 x) exp(x^2) erfc(x) = 1 + P(x / (x + 3) - 3 / 8), within 0.13 * 2^-53. */
TEFF_IMPL_INLINE double teff_impl_erfc_poly(double x) {
  const double square = x * x;
  double p = -0x1.b1f25a0b32b27p-7, q = 0x1.a9801285061aap-8;
  p = fma(p, square, 0x1.9da46ebb42f13p-6), q = fma(q, square, 0x1.ad0f05c370c4ap-9);
  p = fma(p, square, -0x1.227873e7138c9p-5), q = fma(q, square, -0x1.d238c26837416p-6);
  p = fma(p, square, 0x1.1f5eab57ebec1p-5), q = fma(q, square, 0x1.0929caca6d072p-4);
  p = fma(p, square, -0x1.2de1789fde9a9p-6), q = fma(q, square, -0x1.d14386ecfc633p-4);
  p = fma(p, square, -0x1.08ad16c021271p-6), q = fma(q, square, 0x1.88d5a7c3a9ec9p-3);
  p = fma(p, square, 0x1.0bb631ca4017p-4), q = fma(q, square, -0x1.6fb69e194e2ffp-2);
  p = fma(p, square, -0x1.44b34ab157c91p-4), q = fma(q, square, 0x1.90d438737f265p-1);
  p = fma(p, square, -0x1.5c1f1df23d17ep-2), q = fma(q, square, -0x1.8957f9d48aadbp+0);
  p = fma(p, square, 0x1.af40f8352f43p+1), q = fma(q, square, -0x1.d2600a02572bap+1);
  p = fma(p, square, 0x1.32731c38412eep+1), q = fma(q, square, -0x1.9ceea6a77e817p-1);
  p = fma(p, x, q);
  p = fma(p, x, -0x1.41f23fcfe12b2p-3);
  return fma(p, x, 0x1.2021253d6a858p-2);
}

/* normcdfinv(p) / (p - 1 / 2) = 5 / 2 + 21 w / 32 + P(w - 25 / 8), within 0.17 * 2^-53. */
TEFF_IMPL_INLINE double teff_impl_normal_centre_poly(double x) {
  const double square = x * x;
  double p = 0x1.68ca5a41baaa8p-67, q = -0x1.a7860fa4373fbp-69;
  p = fma(p, square, -0x1.2a810c670497cp-60), q = fma(q, square, 0x1.dd43384530304p-59);
  p = fma(p, square, 0x1.9b23ad6aad614p-55), q = fma(q, square, -0x1.a7f94c4d17af6p-52);
  p = fma(p, square, -0x1.1788ec4c9f4c7p-53), q = fma(q, square, 0x1.4fffdc3e8ac7ep-46);
  p = fma(p, square, -0x1.fd65352d25327p-44), q = fma(q, square, -0x1.027ac3ae3cbccp-42);
  p = fma(p, square, 0x1.05c37c1c814a1p-37), q = fma(q, square, -0x1.42db0369e151ep-35);
  p = fma(p, square, -0x1.50c0ee0581dffp-33), q = fma(q, square, 0x1.98a5828fb4d1dp-29);
  p = fma(p, square, -0x1.8faf5c8338bb9p-27), q = fma(q, square, -0x1.6125a65a00f3cp-24);
  p = fma(p, square, 0x1.4186bea14d621p-20), q = fma(q, square, -0x1.032ee3b7ea91dp-18);
  p = fma(p, square, -0x1.49627603489ffp-15), q = fma(q, square, 0x1.14e8fc429ddabp-11);
  p = fma(p, square, -0x1.12994fbb835eep-9), q = fma(q, square, -0x1.179b257406059p-6);
  p = fma(p, x, q);
  p = fma(p, x, 0x1.792888198fd49p-6);
  return fma(p, x, 0x1.02fd8cb500128p-3);
}

/* |normcdfinv(p)| / s = 1 + P((s - 8) / (s + 8)), within 0.33 * 2^-53. */
TEFF_IMPL_INLINE double teff_impl_normal_tail_poly(double x) {
  const double square = x * x;
  double p = 0x1.c40f222c1624ep-10, q = -0x1.9a535a32e2712p-8;
  p = fma(p, square, 0x1.b867c739f3067p-8), q = fma(q, square, 0x1.3dad09f6ec2f1p-8);
  p = fma(p, square, -0x1.80d59d5cdf3a3p-6), q = fma(q, square, 0x1.39113ed910958p-5);
  p = fma(p, square, -0x1.7c1056282c452p-5), q = fma(q, square, 0x1.a2c0574012b36p-5);
  p = fma(p, square, -0x1.b28f9f755ffap-5), q = fma(q, square, 0x1.9d7e80216553cp-5);
  p = fma(p, square, -0x1.5aa6770023cd2p-5), q = fma(q, square, 0x1.d09169644c29ep-6);
  p = fma(p, square, -0x1.20703a9ccd1b3p-7), q = fma(q, square, -0x1.0428d9699519cp-6);
  p = fma(p, square, 0x1.6ded5d55007a6p-5), q = fma(q, square, -0x1.37fe81ca107eap-4);
  p = fma(p, square, 0x1.bb8ad2fd88704p-4), q = fma(q, square, -0x1.1bf6ebde3568dp-3);
  p = fma(p, square, 0x1.4fd17f5dd4a62p-3), q = fma(q, square, -0x1.72a9e32c2327ap-3);
  p = fma(p, square, 0x1.7985d3aeb612p-3), q = fma(q, square, -0x1.5a942eec421bap-3);
  p = fma(p, x, q);
  p = fma(p, x, 0x1.d67f2065aee42p-4);
  return fma(p, x, -0x1.29d023858c46cp-5);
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

/* sin(pi x) = x (pi rounded + P(x^2)), within 0.058 * 2^-24. */
TEFF_IMPL_INLINE float teff_impl_sinpi_polyf(float x) {
  float p = -0x1.2da156p-1f;
  p = fmaf(p, x, 0x1.465eeap+1f);
  p = fmaf(p, x, -0x1.4abbbap+2f);
  return fmaf(p, x, -0x1.a32be4p-24f);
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

/* (1 + 2 x) exp(x^2) erfc(x) = 1 + P(x / (x + 3) - 3 / 8), within 0.15 * 2^-24. */
TEFF_IMPL_INLINE float teff_impl_erfc_polyf(float x) {
  const float square = x * x;
  float p = -0x1.3779f8p-2f, q = -0x1.dbdfb8p-5f;
  p = fmaf(p, square, 0x1.8fb032p-1f), q = fmaf(q, square, -0x1.5e9b1ap-2f);
  p = fmaf(p, square, -0x1.8989aap+0f), q = fmaf(q, square, 0x1.af446ep+1f);
  p = fmaf(p, square, -0x1.d25d44p+1f), q = fmaf(q, square, 0x1.327312p+1f);
  p = fmaf(p, x, q);
  p = fmaf(p, x, -0x1.9ceefap-1f);
  p = fmaf(p, x, -0x1.41f24p-3f);
  return fmaf(p, x, 0x1.202126p-2f);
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
  float p = 0x1.3f50f2p-5f;
  p = fmaf(p, x, -0x1.9fe266p-4f);
  p = fmaf(p, x, 0x1.4742e4p-3f);
  p = fmaf(p, x, -0x1.ab2d2ep-3f);
  p = fmaf(p, x, 0x1.e9b202p-3f);
  p = fmaf(p, x, -0x1.ec0e2ap-3f);
  p = fmaf(p, x, 0x1.631fdap-3f);
  return fmaf(p, x, -0x1.d1a4ccp-5f);
}

#endif
