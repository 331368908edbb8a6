/* The layout of teff_exact_f64, and the integer arithmetic on it. */
#ifndef TEFF_CORE_EXACT_LIMBS_H
#define TEFF_CORE_EXACT_LIMBS_H

#include <teff/core/atomic.h>
#include <teff/traits/bits.h>

/* Bit positions count up from 2^-1074. Doubles end below position 2098, which leaves room for 2^96 of the largest. */
enum { TEFF_IMPL_LIMBS = 42, TEFF_IMPL_LIMB_BITS = 52 };
#define TEFF_IMPL_LIMB_MASK ((INT64_C(1) << TEFF_IMPL_LIMB_BITS) - 1)

/* A NaN sets both, since both together give NaN. */
enum { TEFF_IMPL_PLUS_INFINITY = 1, TEFF_IMPL_MINUS_INFINITY = 2 };

/* What a reduction's kernel gets in place of a sum. It holds an item's first term for the launch to collect, which
   leaves the kernel's loop free of branches, and passes later ones to the backend's sink. */
typedef struct {
  double term;
  struct teff_impl_exact_sink *sink;
  uint32_t full, deposits;
} teff_impl_exact_relay;

/* A sum of doubles without rounding. All-zero bytes mean 0. The fields are private. */
typedef struct teff_exact_f64 {
  uint32_t relayed; /* 0 in every sum that a user owns */
  uint32_t infinities;
  union {
    /* The sum of limb[k] 2^(52 k - 1074). Any values are valid, so a limb carries only when it wraps. */
    int64_t limb[TEFF_IMPL_LIMBS];
    teff_impl_exact_relay relay;
  };
} teff_exact_f64;

/* A finite double is significand 2^(position - 1074). */
typedef struct {
  int64_t significand;
  uint32_t position;
  uint32_t infinities; /* if not 0, the position is 2046 */
} teff_impl_exact_term;

TEFF_IMPL_INLINE teff_impl_exact_term teff_impl_exact_decode(double x) {
  const int64_t bits = teff_f64_as_i64(x), fraction = bits & ((INT64_C(1) << 52) - 1);
  const uint32_t exponent = (uint32_t)(bits >> 52) & 0x7FF, normal = exponent != 0;
  const int64_t magnitude = fraction | (int64_t)normal << 52;
  teff_impl_exact_term term = {bits < 0 ? -magnitude : magnitude, exponent - normal, 0};
  if (__builtin_expect(exponent == 0x7FF, 0)) {
    if (fraction || bits > 0) term.infinities |= TEFF_IMPL_PLUS_INFINITY;
    if (fraction || bits < 0) term.infinities |= TEFF_IMPL_MINUS_INFINITY;
  }
  return term;
}

/* Adds to one limb, and gives what the next is owed: 2^64 in its units if this one wrapped. */
TEFF_IMPL_INLINE int64_t teff_impl_limb_add(int64_t *limb, int64_t value, bool atomic) {
  const int64_t before = atomic ? teff_atomic_add(limb, value) : *limb;
  const int64_t after = (int64_t)((uint64_t)before + (uint64_t)value), wrap = 1 << (64 - TEFF_IMPL_LIMB_BITS);
  if (!atomic) *limb = after;
  if (__builtin_expect(((before ^ after) & (value ^ after)) >= 0, 1)) return 0;
  return value < 0 ? -wrap : wrap;
}

/* Adds to limb k, and carries. Whoever wraps a limb carries for it, so atomic adds need no lock and no count. */
TEFF_IMPL_INLINE void teff_impl_exact_carry(teff_exact_f64 *sum, uint32_t k, int64_t value, bool atomic) {
  TEFF_IMPL_NO_UNROLL
  for (; value && k < TEFF_IMPL_LIMBS; k++) value = teff_impl_limb_add(&sum->limb[k], value, atomic);
}

/* Adds value 2^(position - 1074), for a position below 2132. */
TEFF_IMPL_INLINE void teff_impl_exact_add_at(teff_exact_f64 *sum, int64_t value, uint32_t position, bool atomic) {
  if (atomic && !value) return;
  const uint32_t k = position / TEFF_IMPL_LIMB_BITS, shift = position % TEFF_IMPL_LIMB_BITS;
  const int64_t low = (int64_t)((uint64_t)value << shift) & TEFF_IMPL_LIMB_MASK;
  const int64_t low_carry = teff_impl_limb_add(&sum->limb[k], low, atomic);
  const int64_t high_carry = teff_impl_limb_add(&sum->limb[k + 1], value >> (TEFF_IMPL_LIMB_BITS - shift), atomic);
  teff_impl_exact_carry(sum, k + 1, low_carry, atomic);
  teff_impl_exact_carry(sum, k + 2, high_carry, atomic);
}

TEFF_IMPL_INLINE void teff_impl_exact_add_term(teff_exact_f64 *sum, double x, bool atomic) {
  const teff_impl_exact_term term = teff_impl_exact_decode(x);
  if (!term.infinities)
    teff_impl_exact_add_at(sum, term.significand, term.position, atomic);
  else if (atomic)
    teff_atomic_or(&sum->infinities, term.infinities);
  else
    sum->infinities |= term.infinities;
}

/* Atomically adds every `step`-th limb from `first`, so that threads can share the work. */
TEFF_FUNCTION void teff_impl_exact_atomic_join(teff_exact_f64 *sum, const teff_exact_f64 *other, uint32_t first,
                                               uint32_t step) {
  if (first == 0 && other->infinities) teff_atomic_or(&sum->infinities, other->infinities);
  TEFF_IMPL_NO_UNROLL
  for (uint32_t k = first; k < TEFF_IMPL_LIMBS; k += step) teff_impl_exact_carry(sum, k, other->limb[k], true);
}

/* Each limb hands its top bits to the next, so none can wrap. */
TEFF_FUNCTION void teff_impl_exact_join(teff_exact_f64 *sum, const teff_exact_f64 *other) {
  const int last = TEFF_IMPL_LIMBS - 1;
  int64_t carry = 0;
  TEFF_IMPL_NO_UNROLL
  for (int k = 0; k < last; k++) {
    const int64_t a = sum->limb[k], b = other->limb[k];
    sum->limb[k] = (a & TEFF_IMPL_LIMB_MASK) + (b & TEFF_IMPL_LIMB_MASK) + carry;
    carry = (a >> TEFF_IMPL_LIMB_BITS) + (b >> TEFF_IMPL_LIMB_BITS);
  }
  sum->limb[last] = (int64_t)((uint64_t)sum->limb[last] + (uint64_t)other->limb[last] + (uint64_t)carry);
  sum->infinities |= other->infinities;
}

/* The next 52-bit digit, from the bottom, of the sum times `sign`, which is 1 or -1. */
TEFF_IMPL_INLINE uint64_t teff_impl_exact_digit(int64_t limb, int64_t sign, int64_t *carry) {
  const int64_t low = sign * (limb & TEFF_IMPL_LIMB_MASK) + *carry;
  *carry = sign * (limb >> TEFF_IMPL_LIMB_BITS) + (low >> TEFF_IMPL_LIMB_BITS);
  return (uint64_t)(low & TEFF_IMPL_LIMB_MASK);
}

#endif
