/* The accumulators of one bundle. Small values are stored word by word, so that the compiler can vectorise across lanes
   and keep them all in registers. */
#ifndef TEFF_OPENMP_LANES_H
#define TEFF_OPENMP_LANES_H

#include <teff/core/order.h>
#include <teff/openmp/ops.h>
#include <teff/openmp/schedule.h>

TEFF_IMPL_INLINE size_t teff_impl_word_bytes(teff_impl_ops ops) { return ops.alignment < 8 ? ops.alignment : 8; }

TEFF_IMPL_INLINE size_t teff_impl_planes(teff_impl_ops ops) {
  const size_t words = ops.size / teff_impl_word_bytes(ops);
  return words > 1 && words <= 8 ? words : 0;
}

/* A pointer to a lane's value: the lane itself, or `copy` once it has been gathered there. */
TEFF_IMPL_INLINE void *teff_impl_lane_open(teff_impl_ops ops, char *values, teff_index lane, void *copy) {
  const size_t word = teff_impl_word_bytes(ops), planes = teff_impl_planes(ops);
  TEFF_IMPL_UNROLL
  for (size_t p = 0; p < 8; p++)
    if (p < planes) memcpy((char *)copy + p * word, values + (p * TEFF_IMPL_BUNDLE + (size_t)lane) * word, word);
  return planes ? copy : teff_impl_nth(ops, values, lane);
}

TEFF_IMPL_INLINE void teff_impl_lane_close(teff_impl_ops ops, char *values, teff_index lane, const void *copy) {
  const size_t word = teff_impl_word_bytes(ops), planes = teff_impl_planes(ops);
  TEFF_IMPL_UNROLL
  for (size_t p = 0; p < 8; p++)
    if (p < planes) memcpy(values + (p * TEFF_IMPL_BUNDLE + (size_t)lane) * word, (const char *)copy + p * word, word);
}

/* Below, `a` and `b` point to variables of the reducer's type, which the compiler can keep in registers. */

TEFF_IMPL_INLINE void teff_impl_lanes_reset(teff_impl_ops ops, char *values, void *a) {
  ops.identity(a);
  if (ops.size > 64) {
    for (teff_index lane = 0; lane < TEFF_IMPL_BUNDLE; lane++) ops.identity(teff_impl_nth(ops, values, lane));
    return;
  }
  /* As a loop, this would become a memset that is slow to start. */
  TEFF_IMPL_UNROLL
  for (teff_index lane = 0; lane < TEFF_IMPL_BUNDLE; lane++) {
    if (teff_impl_planes(ops))
      teff_impl_lane_close(ops, values, lane, a);
    else
      ops.identity(teff_impl_nth(ops, values, lane));
  }
}

TEFF_IMPL_INLINE void teff_impl_lanes_join(teff_impl_ops ops, char *values, teff_index lane, teff_index half, void *a,
                                           void *b) {
  ops.join(teff_impl_lane_open(ops, values, lane, a), teff_impl_lane_open(ops, values, lane + half, b));
  teff_impl_lane_close(ops, values, lane, a);
}

/* Joins the lanes by halving, into the first. Down to four lanes that is one loop across SIMD lanes, which must not be
   unrolled before the vectoriser sees it. */
TEFF_IMPL_INLINE void teff_impl_lanes_halve(teff_impl_ops ops, char *values, void *a, void *b) {
#pragma GCC unroll 1
  for (teff_index lane = 0; lane < 4; lane++) {
    TEFF_IMPL_UNROLL
    for (teff_index n = 0; n < 16; n += 4) teff_impl_lanes_join(ops, values, lane + n, 16, a, b);
    teff_impl_lanes_join(ops, values, lane, 8, a, b);
    teff_impl_lanes_join(ops, values, lane + 4, 8, a, b);
    teff_impl_lanes_join(ops, values, lane, 4, a, b);
  }
  teff_impl_lanes_join(ops, values, 0, 2, a, b);
  teff_impl_lanes_join(ops, values, 1, 2, a, b);
  teff_impl_lanes_join(ops, values, 0, 1, a, b);
}

TEFF_IMPL_INLINE void teff_impl_lane_copy(teff_impl_ops ops, void *to, char *values, teff_index lane) {
  const void *const value = teff_impl_lane_open(ops, values, lane, to);
  if (!teff_impl_planes(ops)) memcpy(to, value, ops.size);
}

#endif
