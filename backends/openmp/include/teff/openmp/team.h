/* Teams on the CPU. The one member keeps all the lanes of a reduction, so that it can fold a row of them with SIMD. */
#ifndef TEFF_OPENMP_TEAM_H
#define TEFF_OPENMP_TEAM_H

#include <teff/openmp/league.h>

#ifdef TEFF_CHECKED
#include <teff/openmp/checked_team.h>
#else
/* A team is one thread, which has all of the items and nobody to share a value with. */
#define teff_impl_crew_items(level, items) ((void)(level), items)
#define teff_impl_crew_share(...) (void)0
#endif

TEFF_IMPL_BEGIN_C

/* At most 32 kB of stack. */
#define TEFF_IMPL_TEAM_MOST_LANES(size) \
  ((size) <= TEFF_IMPL_TEAM_SMALL_VALUE ? TEFF_IMPL_TEAM_MANY_LANES : TEFF_IMPL_TEAM_FEW_LANES)

TEFF_IMPL_INLINE void teff_impl_team_reset(teff_impl_ops ops, void *values, teff_index count) {
  for (teff_index n = 0; n < count; n++) ops.identity(teff_impl_nth(ops, values, n));
}

/* Gives the number of lanes. */
TEFF_IMPL_INLINE teff_index teff_impl_team_lanes_begin(teff_impl_ops ops, void *lanes, teff_index count) {
  if (teff_impl_team_has_many_lanes(count, ops.size)) {
    teff_impl_team_reset(ops, lanes, TEFF_IMPL_TEAM_MANY_LANES);
    return TEFF_IMPL_TEAM_MANY_LANES;
  }
  /* gcc would merge one loop into a memset, and spend longer starting its `rep stos` than on a short row. */
  TEFF_IMPL_UNROLL
  for (int first = 0; first < TEFF_IMPL_TEAM_FEW_LANES; first += 8)
    teff_impl_team_reset(ops, teff_impl_nth(ops, lanes, first), 8);
  return TEFF_IMPL_TEAM_FEW_LANES;
}

TEFF_IMPL_INLINE void teff_impl_team_halve(teff_impl_ops ops, void *lanes, teff_index half) {
  for (teff_index n = 0; n < half; n++) ops.join(teff_impl_nth(ops, lanes, n), teff_impl_nth(ops, lanes, half + n));
}

TEFF_IMPL_INLINE void teff_impl_team_lanes_end(teff_impl_ops ops, void *lanes, teff_index count, void *result) {
  if (teff_impl_team_has_many_lanes(count, ops.size)) {
    TEFF_IMPL_UNROLL
    for (int level = 7; level >= 5; level--) teff_impl_team_halve(ops, lanes, (teff_index)1 << level);
  }
  if (ops.size <= TEFF_IMPL_TEAM_SMALL_VALUE) {
    TEFF_IMPL_UNROLL
    for (int level = 4; level >= 0; level--) teff_impl_team_halve(ops, lanes, (teff_index)1 << level);
  } else {
    for (teff_index half = TEFF_IMPL_TEAM_FEW_LANES / 2; half; half /= 2) teff_impl_team_halve(ops, lanes, half);
  }
  __builtin_memcpy(result, lanes, ops.size);
}

/* Joins the tile's value `left` in front of each of the `count` values that follow it. */
TEFF_IMPL_INLINE void teff_impl_team_spread(teff_impl_ops ops, void *tile, teff_index left, teff_index count,
                                            void *spare) {
  for (teff_index n = 1; n <= count; n++) {
    __builtin_memcpy(spare, teff_impl_nth(ops, tile, left), ops.size);
    ops.join(spare, teff_impl_nth(ops, tile, left + n));
    __builtin_memcpy(teff_impl_nth(ops, tile, left + n), spare, ops.size);
  }
}

/* Turns the carry and `width` values into the prefix of each item and, after them, the next carry. */
TEFF_IMPL_INLINE void teff_impl_team_scan_tile(teff_impl_ops ops, void *tile, teff_index width, void *spare) {
  TEFF_IMPL_UNROLL
  for (int level = 0; level < 5; level++) {
    const teff_index span = (teff_index)1 << level;
    for (teff_index left = span; left < width; left += 2 * span) {
      teff_impl_keep_loop(); /* across spans SIMD would gather and scatter */
      teff_impl_team_spread(ops, tile, left, span, spare);
    }
  }
  teff_impl_team_spread(ops, tile, 0, width, spare);
}

TEFF_IMPL_END_C

#endif
