/* Sums of doubles without rounding, for kernels and host code, and their reducer. docs/reference/sums.md has the
   rules. */
#ifndef TEFF_CORE_EXACT_H
#define TEFF_CORE_EXACT_H

#include <teff/backend/exact.h>
#include <teff/core/exact_limbs.h>
#include <teff/core/failure.h>
#include <teff/core/reducer.h>

/* Fails the kernel if so. Uninitialised memory looks like a relay too. */
TEFF_IMPL_INLINE bool teff_impl_is_relay(const teff_exact_f64 *sum, const char *call) {
  if (__builtin_expect(!sum->relayed, 1)) return false;
  teff_impl_fail(call, "the sum is a reduction's acc, which can only be added to, or is uninitialised; it starts with",
                 teff_impl_unsigned(sum->relayed));
  return true;
}

/* Adds x. Once this is inlined into a reduction, the compiler knows which branch it takes. */
TEFF_IMPL_INLINE void teff_exact_add(teff_exact_f64 *sum, double x) {
  const uint32_t relayed = sum->relayed;
  if (!relayed) {
    teff_impl_exact_add_term(sum, x, false);
  } else if (sum->relay.full) {
    teff_impl_exact_pass_on(&sum->relay, x);
  } else {
    sum->relay.term = x;
    sum->relay.full = 1;
  }
  sum->relayed = relayed; /* shows nvcc that a loop of adds leaves it constant */
}

/* Adds x to a sum that other threads are adding to. Read the sum only after all of them have finished. */
TEFF_FUNCTION void teff_exact_atomic_add(teff_exact_f64 *sum, double x) {
  if (!teff_impl_is_relay(sum, __func__)) teff_impl_exact_add_term(sum, x, true);
}

/* Adds another sum, which may be the same one. */
TEFF_IMPL_INLINE void teff_exact_join(teff_exact_f64 *sum, const teff_exact_f64 *other) {
  if (teff_impl_is_relay(other, __func__)) return;
  /* Every backend's sink starts with a sum. */
  if (sum->relayed)
    teff_impl_exact_atomic_join((teff_exact_f64 *)(void *)sum->relay.sink, other, 0, 1);
  else
    teff_impl_exact_join(sum, other);
}

/* The leading digit of a magnitude, the 64 bits below it, and whether any bit below those is set. */
typedef struct {
  uint64_t digit, below;
  bool sticky;
  int limb;
} teff_impl_exact_head;

/* The bits of the nearest double. Only integers take part, so no floating-point mode can change them. */
TEFF_FUNCTION uint64_t teff_impl_exact_nearest(teff_impl_exact_head head) {
  if (!head.digit) return 0;
  const int width = (int)(teff_f64_as_u64((double)(int64_t)head.digit) >> 52) - 1022; /* the conversion is exact */
  const int position = head.limb * TEFF_IMPL_LIMB_BITS + width - 53;                  /* of the significand's end */
  const uint64_t leading = head.digit << (64 - width) | head.below >> width, significand = leading >> 11;
  if (position < 0) return significand >> -position;
  if (position > 2045) return UINT64_C(0x7FF) << 52;
  const bool past_half = head.sticky || head.below << (64 - width) || leading & 0x3FF;
  const bool up = leading & 0x400 && (past_half || significand & 1);
  /* The significand's leading bit completes the exponent, and rounding up may carry into it. */
  return ((uint64_t)position << 52) + significand + up;
}

/* Rounds a sum whose limbs are zero outside [first, end). */
TEFF_IMPL_INLINE double teff_impl_exact_round(const teff_exact_f64 *sum, int first, int end) {
  if (sum->infinities == TEFF_IMPL_PLUS_INFINITY) return __builtin_huge_val();
  if (sum->infinities == TEFF_IMPL_MINUS_INFINITY) return -__builtin_huge_val();
  if (sum->infinities) return teff_u64_as_f64(UINT64_C(0x7FF8) << 48);

  int64_t carry = 0;
  TEFF_IMPL_NO_UNROLL
  for (int k = first; k < end; k++) teff_impl_exact_digit(sum->limb[k], 1, &carry);
  const bool negative = carry < 0;

  teff_impl_exact_head at = {0, 0, false, first}, head = at;
  carry = 0;
  TEFF_IMPL_NO_UNROLL
  for (; at.limb <= end; at.limb++) {
    at.sticky = at.sticky || at.below & TEFF_IMPL_LIMB_MASK;
    at.below = at.digit << (64 - TEFF_IMPL_LIMB_BITS) | at.below >> TEFF_IMPL_LIMB_BITS;
    at.digit = teff_impl_exact_digit(at.limb < end ? sum->limb[at.limb] : 0, negative ? -1 : 1, &carry);
    if (at.digit) head = at;
  }
  return teff_u64_as_f64((uint64_t)negative << 63 | teff_impl_exact_nearest(head));
}

/* The nearest double, with ties to even. A sum of zero gives +0. */
TEFF_FUNCTION double teff_exact_round(const teff_exact_f64 *sum) {
  if (teff_impl_is_relay(sum, __func__)) return __builtin_nan("");
  return teff_impl_exact_round(sum, 0, TEFF_IMPL_LIMBS);
}

TEFF_FUNCTION void teff_impl_exact_zero(teff_exact_f64 *sum) {
  sum->relayed = sum->infinities = 0;
  for (int k = 0; k < TEFF_IMPL_LIMBS; k++) sum->limb[k] = 0;
}

/* In teff_parallel_reduce, the kernel may only pass `acc` to teff_exact_add, or first to teff_exact_join. */
TEFF_REDUCER(teff_sum_exact_f64, teff_exact_f64, teff_impl_exact_zero, teff_impl_exact_join);

/* For backends: readies a relay for the next item, whose term is 0 if it adds none. */
TEFF_IMPL_INLINE void teff_impl_exact_open(teff_exact_f64 *acc, struct teff_impl_exact_sink *sink) {
  acc->relayed = 1;
  acc->infinities = 0; /* never read, which gcc 11 at -Og cannot see */
  acc->relay.term = 0;
  acc->relay.sink = sink;
  acc->relay.full = 0;
}

/* For backends, after an item. It costs nothing once the kernel is inlined. */
TEFF_IMPL_INLINE void teff_impl_check_relay(teff_exact_f64 *acc, struct teff_impl_exact_sink *sink) {
  if (acc->relayed) return;
  teff_impl_fail("an exact reduction", "its kernel overwrote acc, which can only be added to; it starts with",
                 teff_impl_unsigned(0));
  teff_impl_exact_open(acc, sink);
}

/* `exact` if the reducer is teff_sum_exact_f64, whose name alone expands to push `other` aside. */
#define TEFF_IMPL_IF_EXACT(reducer, exact, other) TEFF_IMPL_THIRD(TEFF_IMPL_CAT(TEFF_IMPL_IS_, reducer), exact, other, )
#define TEFF_IMPL_IS_teff_sum_exact_f64 ,
#define TEFF_IMPL_THIRD(...) TEFF_IMPL_THIRD_(__VA_ARGS__)
#define TEFF_IMPL_THIRD_(a, b, c, ...) c

#endif
