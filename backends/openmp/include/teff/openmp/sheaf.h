/* Joining the lanes of small values, for several bundles at once.

   The last halvings of one bundle would leave a SIMD register mostly empty. So a bundle is halved only down to a stalk
   of a few lanes, which waits in a sheaf of 8. The rest of the halving then has a bundle in each SIMD lane. */
#ifndef TEFF_OPENMP_SHEAF_H
#define TEFF_OPENMP_SHEAF_H

#include <teff/openmp/lanes.h>

enum { TEFF_IMPL_SHEAF = 8, TEFF_IMPL_SHEAF_LANES = TEFF_IMPL_SHEAF * TEFF_IMPL_BUNDLE };

/* A stalk's lanes, which change no result. Eight doubles fill an AVX-512 register, and only gcc transposes those well.
 */
#if defined(__AVX512F__) && !defined(__clang__)
enum { TEFF_IMPL_STALK = 8 };
#else
enum { TEFF_IMPL_STALK = 4 };
#endif
enum { TEFF_IMPL_STALK_LANES = TEFF_IMPL_SHEAF * TEFF_IMPL_STALK }; /* in a sheaf */

/* Room for lanes, for stalks and for their bundles' values. `a` to `d` are separate variables of the reducer's type,
 * which the compiler can keep in registers. */
typedef struct {
  char *lanes, *stalks, *bundles;
  void *a, *b, *c, *d;
} teff_impl_fold_variables;

/* `into` becomes the join of two of `width` lanes. */
TEFF_IMPL_INLINE void teff_impl_join_pair(teff_impl_ops ops, void *into, void *spare, char *values, size_t width,
                                          teff_index lane, teff_index step) {
  teff_impl_lane_load(ops, into, values, width, lane);
  teff_impl_lane_load(ops, spare, values, width, lane + step);
  ops.join(into, spare);
}

/* The same for four: first those that are `step` apart, and then the two pairs, which are `next` apart. */
TEFF_IMPL_INLINE void teff_impl_join_four(teff_impl_ops ops, void *into, teff_impl_fold_variables v, char *values,
                                          size_t width, teff_index lane, teff_index step, teff_index next) {
  teff_impl_join_pair(ops, into, v.d, values, width, lane, step);
  teff_impl_join_pair(ops, v.c, v.d, values, width, lane + next, step);
  ops.join(into, v.c);
}

/* Leaves in `v.a` what halving makes of `count` lanes, 4 or 8, that are `step` apart. */
TEFF_IMPL_INLINE void teff_impl_halve(teff_impl_ops ops, teff_impl_fold_variables v, char *values, size_t width,
                                      teff_index lane, teff_index count, teff_index step) {
  teff_impl_join_four(ops, v.a, v, values, width, lane, count / 2 * step, count / 4 * step);
  if (count == 4) return;
  teff_impl_join_four(ops, v.b, v, values, width, lane + step, 4 * step, 2 * step);
  ops.join(v.a, v.b);
}

/* This loop and the sheaf's go across SIMD lanes, and must not be unrolled before the vectoriser sees them. */
TEFF_IMPL_INLINE void teff_impl_sheaf_add(teff_impl_ops ops, teff_impl_fold_variables v, char *lanes,
                                          teff_index place) {
#pragma GCC unroll 1
  for (teff_index lane = 0; lane < TEFF_IMPL_STALK; lane++) {
    teff_impl_halve(ops, v, lanes, TEFF_IMPL_BUNDLE, lane, TEFF_IMPL_BUNDLE / TEFF_IMPL_STALK, TEFF_IMPL_STALK);
    teff_impl_lane_store(ops, v.stalks, TEFF_IMPL_STALK_LANES, place * TEFF_IMPL_STALK + lane, v.a);
  }
}

/* Leaves one bundle's value in `v.a`. */
TEFF_IMPL_INLINE void teff_impl_join_stalk(teff_impl_ops ops, teff_impl_fold_variables v, teff_index place) {
  teff_impl_halve(ops, v, v.stalks, TEFF_IMPL_STALK_LANES, place * TEFF_IMPL_STALK, TEFF_IMPL_STALK, 1);
}

/* Leaves the node over a full sheaf in `v.a`. */
TEFF_IMPL_INLINE void teff_impl_join_sheaf(teff_impl_ops ops, teff_impl_fold_variables v) {
#pragma GCC unroll 1
  for (teff_index place = 0; place < TEFF_IMPL_SHEAF; place++) {
    teff_impl_join_stalk(ops, v, place);
    teff_impl_lane_store(ops, v.bundles, TEFF_IMPL_SHEAF, place, v.a);
  }
  teff_impl_join_four(ops, v.a, v, v.bundles, TEFF_IMPL_SHEAF, 0, 1, 2);
  teff_impl_join_four(ops, v.b, v, v.bundles, TEFF_IMPL_SHEAF, 4, 1, 2);
  ops.join(v.a, v.b);
}

#endif
