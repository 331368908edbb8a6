/* Payne and Hanek's reduction of a huge angle modulo pi / 2. */
#ifndef TEFF_TRAITS_MATH_HUGE_ANGLE_H
#define TEFF_TRAITS_MATH_HUGE_ANGLE_H

#include <teff/traits/bits.h>
#include <teff/traits/math/coefficients.h>

/* The angle hi + lo + quadrant * pi / 2. */
typedef struct {
  double hi, lo;
  uint32_t quadrant;
} teff_impl_huge_angle;

/* The 64 bits of teff_impl_two_over_pi_words that follow the first `skip`. */
TEFF_FUNCTION uint64_t teff_impl_two_over_pi_bits(uint32_t skip) {
  const uint64_t *words = teff_impl_two_over_pi_words + skip / 64;
  return words[0] << skip % 64 | words[1] >> 1 >> (63 - skip % 64);
}

/* For x of at least 1; infinity gives NaN. Out of line, to keep the callers' loops small. */
static __attribute__((unused, noinline)) TEFF_IMPL_HOST_DEVICE teff_impl_huge_angle teff_impl_reduce_huge(double x) {
  __extension__ typedef unsigned __int128 teff_impl_wide;
  const uint64_t bits = teff_f64_as_u64(x), implicit = UINT64_C(1) << 52;
  const teff_impl_wide mantissa = (bits & (implicit - 1)) | implicit;

  /* Earlier bits of 2 / pi contribute whole turns. The product has 2 bits of quadrant and 126 of fraction, of which no
     double cancels more than 62. */
  const uint32_t skip = (uint32_t)(bits >> 52) - (1075 - 62);
  const teff_impl_wide turns = (mantissa * teff_impl_two_over_pi_bits(skip) << 64) +
                               mantissa * teff_impl_two_over_pi_bits(skip + 64) +
                               (mantissa * teff_impl_two_over_pi_bits(skip + 128) >> 64);
  const uint32_t round_up = (uint32_t)(turns >> 125) & 1;
  const teff_impl_wide fraction = round_up ? -(turns << 2) : turns << 2;

  const uint64_t mask = (UINT64_C(1) << 43) - 1;
  const double top = (double)(uint64_t)(fraction >> 86) * 0x1p-42;
  const double middle = (double)((uint64_t)(fraction >> 43) & mask) * 0x1p-85;
  const double bottom = (double)((uint64_t)fraction & mask) * 0x1p-128;
  const double hi = top + middle, lo = top - hi + middle + bottom;
  const double product = fma(hi, teff_impl_half_pi, x - x);
  const double rest = fma(lo, teff_impl_half_pi, fma(hi, teff_impl_half_pi_lo, fma(hi, teff_impl_half_pi, -product)));
  const teff_impl_huge_angle angle = {round_up ? -product : product, round_up ? -rest : rest,
                                      (uint32_t)(turns >> 126) + round_up};
  return angle;
}

#endif
