/* Written by tools/fit/fit.py. These values are part of TEFF_BITS_VERSION. */
#ifndef TEFF_TRAITS_MATH_COEFFICIENTS_H
#define TEFF_TRAITS_MATH_COEFFICIENTS_H

#include <teff/traits/math/tuning.h>

#include <math.h>

// clang-format off

/* Entry i is 2^(16 i) * 2 / pi modulo 2^53. Part n of it is a multiple of 2^(-53 n). */
TEFF_CONSTANT double teff_impl_two_over_pi_0[64] = {
    0x1p+0, 0x1.45f4p+15, 0x1.45f306dcp+31, 0x1.45f306dc9c88p+47,
    -0x1.9f246c6efab58p+50, 0x1.c9c882a53f84ep+51, 0x1.054a7f09d5f48p+50, 0x1.3f84eafa3ea6ap+51,
    0x1.d5f47d4d37704p+50, -0x1.c1596447e493ap+51, -0x1.6447e493ad4cep+51, 0x1.b6c52b327888p+47,
    0x1.4acc9e21c821p+49, -0x1.b0ef1bef806bcp+50, 0x1.c820ff28b1d6p+49, 0x1.fe5163abdebcp+48,
    -0x1.d38a84288753cp+51, 0x1.7bd778ac36e48p+51, -0x1.0ea79236e4718p+50, 0x1.b7246e3a424ep+48,
    0x1.1b8e909374b8p+50, -0x1.6f6c8b47fe6dcp+50, 0x1.ba5c00c925dd4p+51, 0x1.924bba82748p+42,
    0x1.25dd413a3243ap+51, 0x1.413a32439fc3cp+51, -0x1.cdbc603c429c6p+51, -0x1.80f10a71a76bp+49,
    -0x1.0a71a76b2c608p+49, -0x1.a76b2c608bbfp+49, 0x1.34e7dd1046beap+51, -0x1.177dca0ad145p+48,
    0x1.1afa975da2428p+49, -0x1.5a28976f62cc8p+51, -0x1.2edec598e3f64p+50, 0x1.3a671c09ad17cp+50,
    -0x1.c7eca5d040df8p+49, 0x1.ad17df904e648p+50, -0x1.037d8cdc538cp+47, 0x1.3991d6398353p+48,
    -0x1.c538cf9598c16p+51, -0x1.9f2b3182d8dfp+50, -0x1.98c16c6f740e8p+51, -0x1.6c6f740e8840ep+51,
    0x1.17e2ef7e4a0ecp+50, 0x1.77bf250763ff2p+51, -0x1.b5f13801dap+50, -0x1.3801da00087e8p+50,
    -0x1.da00087e99fcp+50, -0x1.0fd33f808688p+45, 0x1.6603fbcbc462cp+50, 0x1.fde5e2316b414p+51,
    0x1.e2316b414da3ep+51, 0x1.6b414da3eda6cp+51, 0x1.4da3eda6cfd9ep+51, -0x1.25930261b06ap+47,
    -0x1.30261b069ec92p+51, 0x1.e4f96136e9e8cp+51, 0x1.6136e9e8c7ecep+51, -0x1.161738132c34p+51,
    0x1.8fd9a797fa8b4p+50, 0x1.a797fa8b5d4ap+50, -0x1.5d28ad84538p+44, 0x1.aea4f758fd7ccp+51,
};
TEFF_CONSTANT double teff_impl_two_over_pi_1[64] = {
    -0x1.7419f246c6efap-2, -0x1.f246c6efab58p-2, 0x1.391054a7f09d6p-2, 0x1.529fc2757d1f8p-4,
    -0x1.ec541705659p-7, 0x1.5f47d4d377036p-2, -0x1.596447e493adp-5, -0x1.11f924eb5336p-3,
    -0x1.24eb53361de38p-3, -0x1.a99b0ef1bef8p-2, 0x1.e21c820ff28bp-3, -0x1.bef806ba71508p-2,
    -0x1.ae9c54214438p-8, 0x1.8eaf7aef1586ep-2, -0x1.0a21d4f246dc8p-3, -0x1.d4f246dc8e2ep-3,
    -0x1.236e4716f6c8cp-2, 0x1.b8e909374b802p-2, 0x1.09374b801924cp-2, -0x1.68ffcdb688afcp-3,
    0x1.924bba827464p-6, 0x1.77504e8c90e8p-3, 0x1.3a32439fc3bdp-5, -0x1.b78c0788538d4p-2,
    -0x1.e214e34ed658p-8, -0x1.4e34ed658c118p-4, -0x1.3b5963045df72p-2, -0x1.63045df7282b4p-2,
    -0x1.77dca0ad144b8p-4, 0x1.afa975da24274p-3, 0x1.75da24274ce38p-3, 0x1.1213a671c09aep-2,
    -0x1.6638fd94ba08p-4, 0x1.c09ad17df904ep-2, -0x1.2e8206fb19b8ap-2, 0x1.f904e64758e6p-2,
    0x1.cc8eb1cc1a99cp-3, -0x1.4e33e566305bp-3, -0x1.f2b3182d8dee8p-2, 0x1.cfa4e422fc5ep-3,
    -0x1.8dee81d1081b6p-2, 0x1.7e2ef7e4a0ec8p-2, -0x1.081b5f13801dap-2, 0x1.41d8ffc4bfffp-3,
    0x1.ff897ffde0598p-4, -0x1.a00087e99fc04p-2, -0x1.0fd33f8086878p-3, -0x1.9fc04343b9d2ap-2,
    -0x1.0d0ee74a5f59p-4, 0x1.18b5a0a6d1f7p-4, 0x1.6829b47db4dap-2, 0x1.b47db4d9fb3cap-2,
    0x1.b4d9fb3c9f2c2p-2, 0x1.fb3c9f2c26dd4p-2, 0x1.3e584dba7a32p-3, 0x1.36e9e8c7ecd4p-5,
    0x1.3d18fd9a797fap-2, 0x1.fb34f2ff516bcp-3, -0x1.8680574a2b612p-2, -0x1.5d28ad8453818p-4,
    0x1.d49eeb1faf97cp-2, -0x1.14e050683a13p-2, -0x1.41a0e84c2f8c8p-4, -0x1.d0985f18c10fp-5,
};
TEFF_CONSTANT double teff_impl_two_over_pi_2[64] = {
    -0x1.6b01ec5417056p-55, -0x1.ec54170565912p-55, -0x1.70565911f924p-59, -0x1.65911f924eb54p-55,
    -0x1.1f924eb53361ep-55, 0x1.b14acc9e21c82p-55, -0x1.3361de37df00ep-55, -0x1.de37df00d74e2p-55,
    0x1.07f9458eaf7bp-58, -0x1.ae9c5421443a8p-56, 0x1.d5ef5de2b0dbap-55, -0x1.443a9e48db91cp-56,
    -0x1.4f246dc8e2deep-55, -0x1.b7238b7b645ap-57, -0x1.c5bdb22d1ff9cp-56, 0x1.26e9700324978p-55,
    0x1.700324977504ep-55, -0x1.b6d115f62e6ep-56, -0x1.15f62e6de302p-56, 0x1.d1921cfe1debp-56,
    0x1.0e7f0ef58e58ap-55, -0x1.e214e34ed658cp-56, 0x1.8e5894d39f744p-55, 0x1.29a73ee88236p-56,
    -0x1.822efb9415a28p-57, 0x1.046bea5d7689p-57, -0x1.0568a25dbd8b4p-55, -0x1.44bb7b16638fcp-56,
    -0x1.bd8b31c7eca5ep-55, 0x1.9c7026b45f7e4p-56, 0x1.35a2fbf209ccp-59, -0x1.d040df633714ep-55,
    -0x1.bec66e29c67ccp-56, 0x1.91d63983533ap-56, -0x1.c67cacc60b638p-56, 0x1.a99cfa4e422fcp-55,
    0x1.f49c845f8bbep-56, -0x1.bdd03a21036bep-55, -0x1.d1081b5f138p-58, -0x1.036be27003b4p-55,
    0x1.d8ffc4bffefp-59, -0x1.da00087e9ap-62, -0x1.0fd33f8086p-67, -0x1.fa67f010d0ee8p-56,
    0x1.fde5e2316b4p-61, -0x1.a1dce94beb26p-57, 0x1.8b5a0a6d1f6d4p-56, 0x1.05368fb69b3f6p-55,
    -0x1.704964c0986c2p-55, -0x1.64c0986c1a7b2p-55, -0x1.30d834f648b0cp-56, -0x1.a7b24585ce04p-59,
    0x1.b74f463f669e4p-56, -0x1.738132c3402b8p-57, -0x1.32c3402ba5158p-57, -0x1.a015d28ad8454p-56,
    0x1.16ba93dd63f6p-55, -0x1.6c229c0a0d074p-55, 0x1.63f5f2f8bd9e8p-55, 0x1.f2f8bd9e839dp-55,
    0x1.7b3d0739f78a4p-56, -0x1.7c63043ad6b68p-55, 0x1.f78a5292ea6cp-56, 0x1.29497535fdafep-55,
};
TEFF_CONSTANT double teff_impl_two_over_pi_3[64] = {
    -0x1.6447e493ad4ccp-109, 0x1.b6c52b327888p-113, -0x1.d6a66c3bc6fbep-108, 0x1.93c439041fe52p-108,
    0x1.c820ff28b1d6p-111, 0x1.fe5163abdebcp-112, 0x1.163abdebbc562p-108, -0x1.421443a9e48dcp-108,
    -0x1.0ea79236e4718p-110, -0x1.e48db91c5bdb2p-108, -0x1.b91c5bdb22d2p-108, -0x1.6f6c8b47fe6d8p-110,
    0x1.ba5c00c925dd4p-109, -0x1.ff9b6d115f62ep-108, 0x1.25dd413a32438p-109, -0x1.5f62e6de301e2p-108,
    0x1.1921cfe1deb1cp-108, 0x1.cfe1deb1cb12ap-108, 0x1.deb1cb129a73ep-108, 0x1.cb129a73ee882p-108,
    -0x1.658c1177dca0ap-108, -0x1.177dca0ad144p-112, 0x1.1afa975da242p-111, -0x1.5a28976f62cc8p-109,
    -0x1.2edec598e3f68p-110, 0x1.3a671c09ad18p-110, 0x1.c7026b45f7e42p-108, -0x1.94ba081bec66ep-108,
    0x1.f7e413991d63ap-108, 0x1.3991d6398354p-112, 0x1.1d639835339f4p-108, -0x1.9f2b3182d8dfp-110,
    0x1.339f49c845f8cp-108, -0x1.6c6f740e8840cp-109, 0x1.17e2ef7e4a0fp-110, 0x1.77bf250763ffp-109,
    -0x1.b5f13801dap-110, -0x1.3801da00087e8p-110, -0x1.da00087e99fcp-110, -0x1.0fd33f80868p-115,
    0x1.6603fbcbc463p-110, 0x1.fde5e2316b414p-109, -0x1.0ee74a5f592ep-108, 0x1.6b414da3eda6cp-109,
    0x1.4da3eda6cfdap-109, 0x1.f6d367ecf27ccp-108, -0x1.30261b069ec9p-109, 0x1.e4f96136e9e8cp-109,
    0x1.6136e9e8c7eccp-109, -0x1.161738132c34p-109, 0x1.8fd9a797fa8b8p-110, -0x1.961a015d28ad8p-108,
    0x1.fea2d7527bac8p-108, -0x1.28ad84538141ap-108, -0x1.84538141a0e84p-108, 0x1.faf97c5ecf42p-110,
    -0x1.a0e84c2f8c608p-108, -0x1.30be31821d6b8p-110, 0x1.ce7de294a4ba8p-110, -0x1.0eb5ada2b2808p-109,
    0x1.292ea6bfb5fb2p-108, -0x1.59404a04ee072p-108, -0x1.2813b81ca8bep-110, -0x1.dc0e545ef53f8p-109,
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
static const double teff_impl_root_two_over_pi = 0x1.9884533d43651p-1;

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

/* log(1 + x) = x P(x), within 5.8e+06 * 2^-53. */
TEFF_IMPL_TERMS double teff_impl_short_log_terms[11] = {
    0x1.00000002b85b8p+0, -0x1.ffffffc6ecf87p-2, 0x1.55553ffb61356p-2, -0x1.000012128b47fp-2,
    0x1.99a721d36affep-3, -0x1.555be514a7f8bp-3, 0x1.231215942094ep-3, -0x1.fbf1811b3d584p-4,
    0x1.e8856ea3a1668p-4, -0x1.e00349e1a3135p-4, 0x1.1372448b0074cp-4,
};
TEFF_IMPL_INLINE double teff_impl_short_log_poly(double x) {
  const double *c = teff_impl_short_log_terms;
  double p = c[10];
  p = fma(p, x, c[9]);
  p = fma(p, x, c[8]);
  p = fma(p, x, c[7]);
  p = fma(p, x, c[6]);
  p = fma(p, x, c[5]);
  p = fma(p, x, c[4]);
  p = fma(p, x, c[3]);
  p = fma(p, x, c[2]);
  p = fma(p, x, c[1]);
  return fma(p, x, c[0]);
}

/* 2^x = P(x), within 1.7e+07 * 2^-53. */
TEFF_IMPL_TERMS double teff_impl_short_exp2_terms[7] = {
    0x1.0000000261832p+0, 0x1.62e430c7e7cadp-1, 0x1.ebfbdadc39f13p-3, 0x1.c6aed4baabbffp-5,
    0x1.3b2dbc74dc8d8p-7, 0x1.5f4569e90e408p-10, 0x1.41d28e5362938p-13,
};
TEFF_IMPL_INLINE double teff_impl_short_exp2_poly(double x) {
  const double *c = teff_impl_short_exp2_terms;
  double p = c[6];
  p = fma(p, x, c[5]);
  p = fma(p, x, c[4]);
  p = fma(p, x, c[3]);
  p = fma(p, x, c[2]);
  p = fma(p, x, c[1]);
  return fma(p, x, c[0]);
}

/* sin(x) = x P(x^2), within 6e+07 * 2^-53. */
TEFF_IMPL_TERMS double teff_impl_short_sin_terms[5] = {
    0x1.ffffffc672b49p-1, -0x1.5555453ce6225p-3, 0x1.110e1a8a1aa07p-7, -0x1.9f53228e5fbd1p-13,
    0x1.5c4837470f186p-19,
};
TEFF_IMPL_INLINE double teff_impl_short_sin_poly(double x) {
  const double *c = teff_impl_short_sin_terms;
  double p = c[4];
  p = fma(p, x, c[3]);
  p = fma(p, x, c[2]);
  p = fma(p, x, c[1]);
  return fma(p, x, c[0]);
}

/* 1 / gamma(x) = x (1 + (x - 1) ((x - 2) P(x - 2) - 1 / 2)), within 1.4e+08 * 2^-53. */
TEFF_IMPL_TERMS double teff_impl_short_gamma_terms[13] = {
    0x1.3c467cf34b466p-5, 0x1.356aded7141e7p-4, -0x1.2fae39fe26bb2p-5, 0x1.6c4c620b07d25p-8,
    0x1.684493e172c1dp-10, -0x1.b2e281eeff39p-11, 0x1.452ce37869c26p-13, 0x1.10cf7b623e912p-19,
    -0x1.087e9604507b9p-17, 0x1.f42848966b5bcp-20, -0x1.de2d37f13c40fp-24, -0x1.637c16d41ab43p-25,
    0x1.0c0a9c5317ce2p-27,
};
TEFF_IMPL_INLINE double teff_impl_short_gamma_poly(double x) {
  const double *c = teff_impl_short_gamma_terms;
  double p = c[12];
  p = fma(p, x, c[11]);
  p = fma(p, x, c[10]);
  p = fma(p, x, c[9]);
  p = fma(p, x, c[8]);
  p = fma(p, x, c[7]);
  p = fma(p, x, c[6]);
  p = fma(p, x, c[5]);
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

/* j0(x) = P(x^2) times x^2 - zero^2 for three zeros, within 8.5e+06 * 2^-53. */
TEFF_IMPL_TERMS double teff_impl_short_j0_terms[11] = {
    -0x1.3dd4a7f7db035p-14, 0x1.3a68f7e5ffa9bp-19, -0x1.1816dbb864653p-25, 0x1.2e0b25b42c614p-32,
    -0x1.bec57b99d6ae8p-40, 0x1.e65daaf0e78d5p-48, -0x1.975f69c45973cp-56, 0x1.0cce12ab3ee88p-64,
    -0x1.14a09295bb21cp-73, 0x1.97335eb10862cp-83, -0x1.40ba77dc68084p-93,
};
TEFF_IMPL_INLINE double teff_impl_short_j0_poly(double x) {
  const double *c = teff_impl_short_j0_terms;
  double p = c[10];
  p = fma(p, x, c[9]);
  p = fma(p, x, c[8]);
  p = fma(p, x, c[7]);
  p = fma(p, x, c[6]);
  p = fma(p, x, c[5]);
  p = fma(p, x, c[4]);
  p = fma(p, x, c[3]);
  p = fma(p, x, c[2]);
  p = fma(p, x, c[1]);
  return fma(p, x, c[0]);
}

/* The shift of j0(x) is P(1 / x^2) / x, within 24 * 2^-53. */
TEFF_IMPL_TERMS double teff_impl_short_j0_shift_terms[7] = {
    -0x1.fffffffff81a3p-4, 0x1.0aaaaa19041dap-4, -0x1.ad31ac620e05ap-3, 0x1.a2e3170bfa38p+0,
    -0x1.6e532b200dc41p+4, 0x1.acb13f31e0664p+8, -0x1.8127fc5650bb1p+12,
};
TEFF_IMPL_INLINE double teff_impl_short_j0_shift_poly(double x) {
  const double *c = teff_impl_short_j0_shift_terms;
  double p = c[6];
  p = fma(p, x, c[5]);
  p = fma(p, x, c[4]);
  p = fma(p, x, c[3]);
  p = fma(p, x, c[2]);
  p = fma(p, x, c[1]);
  return fma(p, x, c[0]);
}

/* The size of j0(x) is P(1 / x^2), within 7.3e+07 * 2^-53. */
TEFF_IMPL_TERMS double teff_impl_short_j0_size_terms[3] = {
    0x1.9884530554ec8p-1, -0x1.9865cc809b45bp-5, 0x1.3e59d46cdacccp-4,
};
TEFF_IMPL_INLINE double teff_impl_short_j0_size_poly(double x) {
  const double *c = teff_impl_short_j0_size_terms;
  double p = c[2];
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

/* j1(x) = x P(x^2) times x^2 - zero^2 for three zeros, within 5.3e+07 * 2^-53. */
TEFF_IMPL_TERMS double teff_impl_short_j1_terms[10] = {
    -0x1.c0a43c8690e5cp-18, 0x1.8254bd3225fb4p-23, -0x1.2faeecfaf87e4p-29, 0x1.2451c2ba85e7ap-36,
    -0x1.85ad7b9ef7d2ep-44, 0x1.80ebc5f3e57eep-52, -0x1.2441af370219fp-60, 0x1.549b0ffb603d7p-69,
    -0x1.191184c0c483fp-78, 0x1.ecd1ce042ef2fp-89,
};
TEFF_IMPL_INLINE double teff_impl_short_j1_poly(double x) {
  const double *c = teff_impl_short_j1_terms;
  double p = c[9];
  p = fma(p, x, c[8]);
  p = fma(p, x, c[7]);
  p = fma(p, x, c[6]);
  p = fma(p, x, c[5]);
  p = fma(p, x, c[4]);
  p = fma(p, x, c[3]);
  p = fma(p, x, c[2]);
  p = fma(p, x, c[1]);
  return fma(p, x, c[0]);
}

/* The shift of j1(x) is P(1 / x^2) / x, within 28 * 2^-53. */
TEFF_IMPL_TERMS double teff_impl_short_j1_shift_terms[7] = {
    0x1.7ffffffffda88p-2, -0x1.4fffffa9b1c89p-3, 0x1.7bcbe5708cf36p-2, -0x1.2f03229fb1f8fp+1,
    0x1.df0897f99c555p+4, -0x1.0aa9bd25eeaafp+9, 0x1.d48362ed934bbp+12,
};
TEFF_IMPL_INLINE double teff_impl_short_j1_shift_poly(double x) {
  const double *c = teff_impl_short_j1_shift_terms;
  double p = c[6];
  p = fma(p, x, c[5]);
  p = fma(p, x, c[4]);
  p = fma(p, x, c[3]);
  p = fma(p, x, c[2]);
  p = fma(p, x, c[1]);
  return fma(p, x, c[0]);
}

/* The size of j1(x) is P(1 / x^2), within 1.1e+08 * 2^-53. */
TEFF_IMPL_TERMS double teff_impl_short_j1_size_terms[3] = {
    0x1.98845391a5cafp-1, 0x1.3257c313595e7p-3, -0x1.2d02e978adbc2p-3,
};
TEFF_IMPL_INLINE double teff_impl_short_j1_size_poly(double x) {
  const double *c = teff_impl_short_j1_size_terms;
  double p = c[2];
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

/* 2 atanh(x / 2) = x + x^3 / 12 + x^5 P(x^2), within 0.015 * 2^-24. */
TEFF_IMPL_INLINE float teff_impl_pow_polyf(float x) {
  float p = 0x1.dfa10ep-12f;
  p = fmaf(p, x, 0x1.24528p-9f);
  return fmaf(p, x, 0x1.999ap-7f);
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

/* asin(x) = x + x^3 P(x^2), within 0.083 * 2^-24. */
TEFF_IMPL_INLINE float teff_impl_asin_polyf(float x) {
  float p = 0x1.59c9acp-5f;
  p = fmaf(p, x, 0x1.8bb868p-6f);
  p = fmaf(p, x, 0x1.7489e4p-5f);
  p = fmaf(p, x, 0x1.33016cp-4f);
  return fmaf(p, x, 0x1.5555cap-3f);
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

/* 10^x = 1 + x P(x), within 0.056 * 2^-24. */
TEFF_IMPL_INLINE float teff_impl_exp10_polyf(float x) {
  float p = 0x1.a13a42p-3f;
  p = fmaf(p, x, 0x1.1573aap-1f);
  p = fmaf(p, x, 0x1.2bdecp+0f);
  p = fmaf(p, x, 0x1.046f92p+1f);
  p = fmaf(p, x, 0x1.535246p+1f);
  return fmaf(p, x, 0x1.26bb1cp+1f);
}

/* expm1(x) = x + x^2 P(x), within 0.0073 * 2^-24. */
TEFF_IMPL_INLINE float teff_impl_expm1_polyf(float x) {
  float p = 0x1.9e776ep-13f;
  p = fmaf(p, x, 0x1.6d3a36p-10f);
  p = fmaf(p, x, 0x1.1112d6p-7f);
  p = fmaf(p, x, 0x1.5554f8p-5f);
  p = fmaf(p, x, 0x1.555554p-3f);
  return fmaf(p, x, 0x1p-1f);
}

/* cosh(x) = 1 + x^2 P(x^2), within 0.0016 * 2^-24. */
TEFF_IMPL_INLINE float teff_impl_cosh_polyf(float x) {
  float p = 0x1.6d4f08p-10f;
  p = fmaf(p, x, 0x1.5554e6p-5f);
  return fmaf(p, x, 0x1p-1f);
}

/* sinh(x) = x + x^3 P(x^2), within 0.00078 * 2^-24. */
TEFF_IMPL_INLINE float teff_impl_sinh_polyf(float x) {
  float p = 0x1.a2e33ap-13f;
  p = fmaf(p, x, 0x1.110fbep-7f);
  return fmaf(p, x, 0x1.555556p-3f);
}

/* tanh(x) = x + x^3 P(x^2), within 0.00081 * 2^-24. */
TEFF_IMPL_INLINE float teff_impl_tanh_polyf(float x) {
  float p = 0x1.4c6a6cp-6f;
  p = fmaf(p, x, -0x1.b9496p-5f);
  p = fmaf(p, x, 0x1.110fbep-3f);
  return fmaf(p, x, -0x1.555554p-2f);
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

/* log2(1 + x) = x log2(e) + x^2 P(x), within 0.08 * 2^-24. */
TEFF_IMPL_INLINE float teff_impl_log2_polyf(float x) {
  const float square = x * x;
  float p = -0x1.7bd52p-3f, q = 0x1.9ce398p-3f;
  p = fmaf(p, square, -0x1.684ebep-3f), q = fmaf(q, square, 0x1.9de4dcp-3f);
  p = fmaf(p, square, -0x1.ecd128p-3f), q = fmaf(q, square, 0x1.279d74p-2f);
  p = fmaf(p, x, q);
  p = fmaf(p, x, -0x1.7153dep-2f);
  p = fmaf(p, x, 0x1.ec703p-2f);
  return fmaf(p, x, -0x1.715476p-1f);
}

/* log10(1 + x) = x log10(e) + x^2 P(x), within 0.079 * 2^-24. */
TEFF_IMPL_INLINE float teff_impl_log10_polyf(float x) {
  const float square = x * x;
  float p = -0x1.c85ad6p-5f, q = 0x1.f2ebb8p-5f;
  p = fmaf(p, square, -0x1.b1c7f8p-5f), q = fmaf(q, square, 0x1.f20104p-5f);
  p = fmaf(p, square, -0x1.28ba3p-4f), q = fmaf(q, square, 0x1.63f7e8p-4f);
  p = fmaf(p, x, q);
  p = fmaf(p, x, -0x1.bcb68ep-4f);
  p = fmaf(p, x, 0x1.287a2cp-3f);
  return fmaf(p, x, -0x1.bcb7b2p-3f);
}

/* log2(1 + x) = x P(x), within 0.75 * 2^-24. */
TEFF_IMPL_INLINE float teff_impl_rough_log2_polyf(float x) {
  float p = -0x1.db0a6ep-3f;
  p = fmaf(p, x, 0x1.022904p-2f);
  p = fmaf(p, x, -0x1.e0a24p-3f);
  p = fmaf(p, x, 0x1.2366aap-2f);
  p = fmaf(p, x, -0x1.7196f8p-2f);
  p = fmaf(p, x, 0x1.ec90b2p-2f);
  p = fmaf(p, x, -0x1.7153fep-1f);
  return fmaf(p, x, 0x1.715466p+0f);
}

/* atanh(x) = x + x^3 P(x^2), within 0.024 * 2^-24. */
TEFF_IMPL_INLINE float teff_impl_atanh_polyf(float x) {
  float p = 0x1.6b07d2p-3f;
  p = fmaf(p, x, 0x1.a14252p-5f);
  p = fmaf(p, x, 0x1.e4c7c6p-4f);
  p = fmaf(p, x, 0x1.234078p-3f);
  p = fmaf(p, x, 0x1.99a73cp-3f);
  return fmaf(p, x, 0x1.55553ep-2f);
}

/* (1 - x)^(-2 / 3) = P(x), within 1.4e+02 * 2^-24. */
TEFF_IMPL_INLINE float teff_impl_cbrt_polyf(float x) {
  float p = 0x1.ffb8c2p-2f;
  p = fmaf(p, x, 0x1.1f4706p-1f);
  p = fmaf(p, x, 0x1.55536ep-1f);
  return fmaf(p, x, 0x1.fffee6p-1f);
}

/* tan(x) = x + x^3 P(x^2), within 0.025 * 2^-24. */
TEFF_IMPL_INLINE float teff_impl_tan_polyf(float x) {
  float p = 0x1.244a34p-8f;
  p = fmaf(p, x, -0x1.45ebecp-14f);
  p = fmaf(p, x, 0x1.67541cp-7f);
  p = fmaf(p, x, 0x1.5be068p-6f);
  p = fmaf(p, x, 0x1.baefbep-5f);
  p = fmaf(p, x, 0x1.110d1ep-3f);
  return fmaf(p, x, 0x1.555562p-2f);
}

/* atan(x) = x + x^3 P(x^2), within 0.044 * 2^-24. */
TEFF_IMPL_INLINE float teff_impl_whole_atan_polyf(float x) {
  float p = -0x1.d58ddap-10f;
  p = fmaf(p, x, 0x1.6547f8p-7f);
  p = fmaf(p, x, -0x1.fe752p-6f);
  p = fmaf(p, x, 0x1.da98d8p-5f);
  p = fmaf(p, x, -0x1.582532p-4f);
  p = fmaf(p, x, 0x1.c0944p-4f);
  p = fmaf(p, x, -0x1.242118p-3f);
  p = fmaf(p, x, 0x1.9991ecp-3f);
  return fmaf(p, x, -0x1.55553ep-2f);
}

/* erfc(x) = 2^(-x (2 + P(x - 1))), within 0.076 * 2^-24. */
TEFF_IMPL_INLINE float teff_impl_erf_tail_polyf(float x) {
  float p = -0x1.49ff0ep-12f;
  p = fmaf(p, x, 0x1.97a74ep-9f);
  p = fmaf(p, x, -0x1.1fd8bp-6f);
  p = fmaf(p, x, 0x1.3d953p-4f);
  p = fmaf(p, x, 0x1.2388f8p+0f);
  return fmaf(p, x, 0x1.563ab8p-1f);
}

/* log((1 + 2 x) exp(x^2) erfc(x)) = u P(u - 1 / 2), where u = x / (x + 3 / 2), within 0.3 * 2^-24. */
TEFF_IMPL_INLINE float teff_impl_erfc_polyf(float x) {
  float p = 0x1.520e28p-3f;
  p = fmaf(p, x, -0x1.083978p-2f);
  p = fmaf(p, x, 0x1.eee6fep-2f);
  p = fmaf(p, x, -0x1.a5ec86p-5f);
  p = fmaf(p, x, 0x1.0fb0acp-4f);
  p = fmaf(p, x, -0x1.1f9e2cp-1f);
  p = fmaf(p, x, 0x1.5df4b2p-2f);
  p = fmaf(p, x, -0x1.2de6cap-3f);
  p = fmaf(p, x, 0x1.7d17a4p-1f);
  p = fmaf(p, x, -0x1.1ce1bep+0f);
  return fmaf(p, x, 0x1.01d874p-1f);
}

/* normcdfinv(p) / (p - 1 / 2) = sqrt(2 pi) + w P(w - 4), within 0.13 * 2^-24. */
TEFF_IMPL_INLINE float teff_impl_normal_centre_polyf(float x) {
  float p = 0x1.96297ep-35f;
  p = fmaf(p, x, -0x1.f24c3ep-31f);
  p = fmaf(p, x, 0x1.77ece2p-29f);
  p = fmaf(p, x, 0x1.88e75ep-24f);
  p = fmaf(p, x, -0x1.3582d6p-20f);
  p = fmaf(p, x, 0x1.83f97cp-23f);
  p = fmaf(p, x, 0x1.1b4cf6p-13f);
  p = fmaf(p, x, -0x1.8975a2p-10f);
  p = fmaf(p, x, -0x1.ea03b4p-11f);
  return fmaf(p, x, 0x1.ede0ccp-2f);
}

/* lgamma(x) = (x - 1 / 2) log(x) - x + log(2 pi) / 2 + P(1 / x^2) / x, within 0.0083 * 2^-24. */
TEFF_IMPL_INLINE float teff_impl_stirling_polyf(float x) {
  float p = 0x1.81b464p-11f;
  p = fmaf(p, x, -0x1.6bdd62p-9f);
  return fmaf(p, x, 0x1.555552p-4f);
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
TEFF_IMPL_TERMS double teff_impl_j0_square_zeros[3] = {
    0x1.721fb80462bbbp+2, 0x1.e78a4a621dd6fp+4, 0x1.2b8c4b8215768p+6,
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
TEFF_IMPL_TERMS double teff_impl_j1_square_zeros[3] = {
    0x1.d5d2b4189822cp+3, 0x1.89bf66072a432p+5, 0x1.9dff70d785e2cp+6,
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
