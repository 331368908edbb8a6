/* Dividing on a GPU, which has no instruction for it. */
#ifndef TEFF_GPU_DIVISOR_H
#define TEFF_GPU_DIVISOR_H

#include <teff/base/compiler.h>

/* Divides numbers below 2^31 by a multiplication, after Granlund and Montgomery. */
typedef struct {
  uint32_t value, multiplier, shift;
} teff_impl_divisor;

static inline __attribute__((unused)) teff_impl_divisor teff_impl_make_divisor(teff_index value) {
  teff_impl_divisor d = {(uint32_t)value, 0, 0};
  while ((teff_index)1 << d.shift < value) d.shift++;
  d.multiplier = (uint32_t)(((((teff_index)1 << d.shift) - value) << 32) / value + 1);
  return d;
}

/* Leaves the quotient in *number, and returns the remainder. */
TEFF_KERNEL uint32_t teff_impl_take_digit(uint32_t *number, teff_impl_divisor d) {
  const uint32_t quotient = ((uint32_t)((uint64_t)*number * d.multiplier >> 32) + *number) >> d.shift;
  const uint32_t digit = *number - quotient * d.value;
  *number = quotient;
  return digit;
}

/* The other way round, for any numbers. Those of 32 bits divide several times faster. */
TEFF_KERNEL teff_index teff_impl_divide(teff_index *number, teff_index radix) {
  const teff_index quotient = (*number | radix) >> 32 ? *number / radix : (uint32_t)*number / (uint32_t)radix;
  *number -= quotient * radix;
  return quotient;
}

#endif
