/* The accumulators of one bundle. Small values are stored word by word, so that the compiler can vectorise across lanes
   and keep them all in registers. */
#ifndef TEFF_OPENMP_LANES_H
#define TEFF_OPENMP_LANES_H

#include <teff/core/order.h>
#include <teff/openmp/ops.h>
#include <teff/openmp/schedule.h>

enum { TEFF_IMPL_SMALL_VALUE = 64 }; /* bytes */

TEFF_IMPL_INLINE size_t teff_impl_word_bytes(teff_impl_ops ops) { return ops.alignment < 8 ? ops.alignment : 8; }

TEFF_IMPL_INLINE size_t teff_impl_planes(teff_impl_ops ops) {
  const size_t words = ops.size / teff_impl_word_bytes(ops);
  return words > 1 && words <= 8 ? words : 0;
}

/* Copying a value from and to one of `width` lanes. */
TEFF_IMPL_INLINE void teff_impl_lane_load(teff_impl_ops ops, void *to, char *values, size_t width, teff_index lane) {
  const size_t word = teff_impl_word_bytes(ops), planes = teff_impl_planes(ops);
  if (!planes) __builtin_memcpy(to, teff_impl_nth(ops, values, lane), ops.size);
  TEFF_IMPL_UNROLL
  for (size_t p = 0; p < 8; p++)
    if (p < planes) __builtin_memcpy((char *)to + p * word, values + (p * width + (size_t)lane) * word, word);
}

TEFF_IMPL_INLINE void teff_impl_lane_store(teff_impl_ops ops, char *values, size_t width, teff_index lane,
                                           const void *from) {
  const size_t word = teff_impl_word_bytes(ops), planes = teff_impl_planes(ops);
  if (!planes) __builtin_memcpy(teff_impl_nth(ops, values, lane), from, ops.size);
  TEFF_IMPL_UNROLL
  for (size_t p = 0; p < 8; p++)
    if (p < planes) __builtin_memcpy(values + (p * width + (size_t)lane) * word, (const char *)from + p * word, word);
}

/* Word by word, since a wider load would stall behind the stores that made the value. */
TEFF_IMPL_INLINE void teff_impl_assign(teff_impl_ops ops, void *to, void *from) {
  teff_impl_lane_load(ops, to, (char *)from, 1, 0);
}

/* A bundle's lanes, counted from that one. */
TEFF_IMPL_INLINE char *teff_impl_lanes_from(teff_impl_ops ops, char *values, teff_index lane) {
  return values + (size_t)lane * (teff_impl_planes(ops) ? teff_impl_word_bytes(ops) : ops.size);
}

/* A pointer to the value of a bundle's lane: the lane itself, or `copy` once it has been gathered there. */
TEFF_IMPL_INLINE void *teff_impl_lane_open(teff_impl_ops ops, char *values, teff_index lane, void *copy) {
  if (!teff_impl_planes(ops)) return teff_impl_nth(ops, values, lane);
  teff_impl_lane_load(ops, copy, values, TEFF_IMPL_BUNDLE, lane);
  return copy;
}

TEFF_IMPL_INLINE void teff_impl_lane_close(teff_impl_ops ops, char *values, teff_index lane, const void *copy) {
  if (teff_impl_planes(ops)) teff_impl_lane_store(ops, values, TEFF_IMPL_BUNDLE, lane, copy);
}

/* `a` points to a variable of the reducer's type, which the compiler can keep in registers. */
TEFF_IMPL_INLINE void teff_impl_lanes_reset(teff_impl_ops ops, char *values, void *a) {
  ops.identity(a);
  if (ops.size > TEFF_IMPL_SMALL_VALUE) {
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

/* Joins a bundle's lanes, which are whole values one after another, into the first. */
TEFF_IMPL_INLINE void teff_impl_lanes_halve(teff_impl_ops ops, void *values) {
  for (teff_index half = TEFF_IMPL_BUNDLE / 2; half; half /= 2)
    for (teff_index lane = 0; lane < half; lane++)
      ops.join(teff_impl_nth(ops, values, lane), teff_impl_nth(ops, values, lane + half));
}

#endif
