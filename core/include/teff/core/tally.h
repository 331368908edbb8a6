/* Tallies that a team keeps to itself, usually in its scratch, and adds to everyone's at its end. */
#ifndef TEFF_CORE_TALLY_H
#define TEFF_CORE_TALLY_H

#include <teff/core/exact.h>
#include <teff/core/team_vector.h>

/* Adds to a number, of a type that atomics take, that only this team's members are adding to: once for a member, or in
   a vector loop once for an index. A team on a CPU is one thread, and needs no atomic for that. It gives
   no value. */
#define teff_team_add(team, pointer, value)                                                   \
  (teff_impl_team_is_one_thread(team) ? (void)(*(pointer) += (__typeof__(*(pointer)))(value)) \
   : teff_impl_lane_counts(team)      ? (void)teff_atomic_add(pointer, value)                 \
                                      : ((void)(pointer), (void)(value)))

/* On a GPU such teams are rare, and the test would cost the others a branch at each add. */
TEFF_KERNEL bool teff_impl_team_is_one_thread(teff_team team) {
#ifdef TEFF_IMPL_DEVICE_PASS
  return (void)team, false;
#else
  return (teff_team_size(team) | teff_vector_length(team)) == 1;
#endif
}

/* Unless they are apart, a member's other lanes only repeat its first. */
TEFF_KERNEL bool teff_impl_lane_counts(teff_team team) {
  return teff_vector_leader(team) || teff_impl_lanes_are_apart(team);
}

/* As teff_impl_limb_add, for a value below 2^62. Whoever wraps the lower half carries to the upper. */
TEFF_IMPL_INLINE int64_t teff_impl_limb_add_halves(int64_t *limb, int64_t value) {
  const uint32_t low = (uint32_t)value;
  int32_t high = (int32_t)(value >> 32);
  if (low) high += teff_atomic_add((uint32_t *)(void *)limb, low) > ~low;
  if (!high) return 0;
  const int32_t before = teff_atomic_add((int32_t *)(void *)limb + 1, high);
  const int32_t after = (int32_t)((uint32_t)before + (uint32_t)high), wrap = 1 << (64 - TEFF_IMPL_LIMB_BITS);
  return ((before ^ after) & (high ^ after)) >= 0 ? 0 : high < 0 ? -wrap : wrap;
}

/* An atomic add for NVIDIA's shared memory, which adds 32 bits at once and 64 only by trying until none interferes. */
TEFF_IMPL_INLINE void teff_impl_exact_add_halves(teff_exact_f64 *sum, double x) {
  const teff_impl_exact_term term = teff_impl_exact_decode(x);
  if (term.infinities) {
    teff_atomic_or(&sum->infinities, term.infinities);
    return;
  }
  const uint32_t first = term.position / TEFF_IMPL_LIMB_BITS, shift = term.position % TEFF_IMPL_LIMB_BITS;
  const int64_t low = (int64_t)((uint64_t)term.significand << shift) & TEFF_IMPL_LIMB_MASK;
  int64_t carry = teff_impl_limb_add_halves(&sum->limb[first], low);
  carry = teff_impl_limb_add_halves(&sum->limb[first + 1], (term.significand >> (TEFF_IMPL_LIMB_BITS - shift)) + carry);
  TEFF_IMPL_NO_UNROLL
  for (uint32_t k = first + 2; __builtin_expect(carry != 0, 0) && k < TEFF_IMPL_LIMBS; k++)
    carry = teff_impl_limb_add_halves(&sum->limb[k], carry);
}

TEFF_IMPL_INLINE bool teff_impl_adds_in_halves(const teff_exact_f64 *sum) {
#ifdef TEFF_IMPL_NVIDIA_PASS
  return __isShared(sum);
#else
  return (void)sum, false;
#endif
}

/* As teff_team_add, for an exact sum. */
TEFF_KERNEL void teff_team_exact_add(teff_team team, teff_exact_f64 *sum, double x) {
  if (teff_impl_team_is_one_thread(team))
    teff_impl_exact_add_term(sum, x, false);
  else if (teff_impl_lane_counts(team))
    teff_impl_adds_in_halves(sum) ? teff_impl_exact_add_halves(sum, x) : teff_impl_exact_add_term(sum, x, true);
}

/* Adds `other`, which no thread is changing, to a sum that other threads are adding to. */
TEFF_FUNCTION void teff_exact_atomic_join(teff_exact_f64 *sum, const teff_exact_f64 *other) {
  if (!teff_impl_is_relay(sum, __func__) && !teff_impl_is_relay(other, __func__))
    teff_impl_exact_atomic_join(sum, other, 0, 1);
}

#endif
