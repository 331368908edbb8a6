/* The loops of a reduction or a scan within a team. */
#ifndef TEFF_OPENMP_LOOPS_TEAM_H
#define TEFF_OPENMP_LOOPS_TEAM_H

#include <teff/openmp/loops/item.h>
#include <teff/openmp/team.h>

/* Folds the rows of `length` that lack no item, and gives the items that are left. */
TEFF_IMPL_INLINE teff_impl_team_items teff_impl_whole_rows(teff_impl_body body, const void *arguments,
                                                           teff_impl_team_items all, teff_index length, void *lanes) {
  teff_index row = 0;
  for (; row + length <= all.count; row += length)
    teff_impl_do_items(body, arguments, all.begin + row, 0, length, lanes, false);
  return (teff_impl_team_items){all.begin + row, all.count - row};
}

/* The last row of a few lanes has at most `most` items, and is unrolled so that the lanes stay in registers. */
TEFF_IMPL_INLINE void teff_impl_few_lanes_end(teff_impl_body body, const void *arguments, teff_impl_team_items last,
                                              int most, teff_impl_ops ops, void *lanes, void *result) {
  TEFF_IMPL_UNROLL
  for (int n = 0; n < TEFF_IMPL_VECTOR_FEW_LANES; n++) {
    if (n >= most || n >= last.count) break;
    teff_impl_do_items(body, arguments, last.begin + n, 0, 1, teff_impl_nth(ops, lanes, n), false);
  }
  TEFF_IMPL_UNROLL
  for (int level = 2; level >= 0; level--) teff_impl_team_halve(ops, lanes, (teff_index)1 << level);
  __builtin_memcpy(result, lanes, ops.size);
}

TEFF_IMPL_INLINE void teff_impl_team_fold(teff_impl_team_items asked, teff_impl_body body, const void *arguments,
                                          teff_impl_ops ops, void *lanes, void *result) {
  const teff_impl_team_items all = teff_impl_crew_items(TEFF_IMPL_MEMBERS, asked);
  const teff_index length = teff_impl_team_lanes_begin(ops, lanes, all.count);
  for (teff_index row = 0, width; (width = teff_impl_lesser(length, all.count - row)) > 0; row += length)
    teff_impl_do_items(body, arguments, all.begin + row, 0, width, lanes, false);
  teff_impl_team_lanes_end(ops, lanes, all.count, result);
  teff_impl_crew_share(TEFF_IMPL_MEMBERS, asked, result, ops.size);
}

/* Each case has lanes of its own. In a lone row the compiler then knows that each starts at the identity. */
TEFF_IMPL_INLINE void teff_impl_vector_fold(teff_impl_team_items asked, teff_impl_body body, const void *arguments,
                                            teff_impl_ops ops, void *many, void *few, void *lone, void *result) {
  const teff_impl_team_items all = teff_impl_crew_items(TEFF_IMPL_LANES, asked);
  if (teff_impl_vector_has_many_lanes(all.count)) {
    teff_impl_team_lanes_begin(ops, many, 0);
    const teff_impl_team_items last = teff_impl_whole_rows(body, arguments, all, TEFF_IMPL_VECTOR_MANY_LANES, many);
    teff_impl_do_items(body, arguments, last.begin, 0, last.count, many, false);
    teff_impl_team_lanes_end(ops, many, 0, result);
  } else if (all.count > TEFF_IMPL_VECTOR_FEW_LANES) {
    teff_impl_team_reset(ops, few, TEFF_IMPL_VECTOR_FEW_LANES);
    const teff_impl_team_items last = teff_impl_whole_rows(body, arguments, all, TEFF_IMPL_VECTOR_FEW_LANES, few);
    teff_impl_few_lanes_end(body, arguments, last, TEFF_IMPL_VECTOR_FEW_LANES - 1, ops, few, result);
  } else {
    teff_impl_team_reset(ops, lone, TEFF_IMPL_VECTOR_FEW_LANES);
    teff_impl_few_lanes_end(body, arguments, all, TEFF_IMPL_VECTOR_FEW_LANES, ops, lone, result);
  }
  teff_impl_crew_share(TEFF_IMPL_LANES, asked, result, ops.size);
}

/* The tile's first value is the fold of the tiles before it, and the items' values follow. */
TEFF_IMPL_INLINE void teff_impl_team_prefixes(teff_impl_crew_level level, teff_impl_team_items asked,
                                              teff_impl_body body, const void *arguments, teff_impl_ops ops, void *tile,
                                              void *spare, void *total) {
  const teff_impl_team_items all = teff_impl_crew_items(level, asked);
  const teff_index length = TEFF_IMPL_TEAM_FEW_LANES;
  ops.identity(tile);
  for (teff_index row = 0, width; (width = teff_impl_lesser(length, all.count - row)) > 0; row += length) {
    teff_impl_team_reset(ops, teff_impl_nth(ops, tile, 1), length);
    teff_impl_do_items(body, arguments, all.begin + row, 0, width, teff_impl_nth(ops, tile, 1), false);
    teff_impl_team_scan_tile(ops, tile, width, spare);
    teff_impl_do_items(body, arguments, all.begin + row, 0, width, tile, true);
    __builtin_memcpy(tile, teff_impl_nth(ops, tile, width), ops.size);
  }
  teff_impl_crew_share(level, asked, tile, ops.size);
  if (total) __builtin_memcpy(total, tile, ops.size);
}

#endif
