/* A thread's loops in a reduction, over the strips that <teff/openmp/reduce.h> deals out. */
#ifndef TEFF_OPENMP_LOOPS_FOLD_H
#define TEFF_OPENMP_LOOPS_FOLD_H

#include <teff/openmp/loops/item.h>
#include <teff/openmp/reduce.h>

/* clang would unroll a cheap kernel's row before it vectorises, and leave it scalar. */
#if defined(__clang__) && !defined(TEFF_IMPL_LINK_TIME)
#define TEFF_IMPL_VECTORIZE_ROW _Pragma("clang loop vectorize(enable) unroll(disable)")
#else
#define TEFF_IMPL_VECTORIZE_ROW
#endif

/* Whole rows have a loop of constant length, which keeps the lanes in registers. gcc would pair the rows, or merge
   their loop with the bundles'. Either sends the lanes through memory. */
TEFF_IMPL_INLINE void teff_impl_fold_rows(teff_impl_body body, const void *arguments, teff_impl_item_run *run,
                                          teff_index items, char *lanes) {
  const teff_index end = run->first + items;
  teff_impl_keep_loop();
  do {
    teff_impl_do_run(body, arguments, run, TEFF_IMPL_BUNDLE, lanes, false);
    teff_impl_keep_loop();
  } while ((run->first += TEFF_IMPL_BUNDLE) != end);
}

/* Lanes that live no longer than their bundle are never stored. */
TEFF_IMPL_INLINE void teff_impl_fold_bundles(teff_impl_body body, const void *arguments, teff_impl_folder *me,
                                             teff_impl_ops ops, teff_impl_fold_variables v) {
  teff_index place = teff_impl_place_in_sheaf(me->strip.first);
  do {
    TEFF_IMPL_ALIGNAS(64) char lanes[TEFF_IMPL_BUNDLE * TEFF_IMPL_SMALL_VALUE];
    teff_impl_lanes_reset(ops, lanes, v.a);
    teff_impl_fold_rows(body, arguments, &me->run, me->bundle_items, lanes);
    teff_impl_sheaf_add(ops, v, lanes, place);
  } while (place++ != teff_impl_place_in_sheaf(me->strip.last - 1));
}

TEFF_IMPL_INLINE void teff_impl_fold_strip(teff_impl_body body, const void *arguments, const teff_impl_reduction *job,
                                           teff_impl_folder *me, int rank, teff_impl_ops ops, teff_impl_variables v) {
  teff_impl_lanes_reset(ops, v.lanes, v.a);
  while (teff_impl_strip_next(job, me, ops, rank)) {
    if (teff_impl_has_plain_bundles(ops, rank) || me->run.count < TEFF_IMPL_BUNDLE) {
      teff_impl_do_run(body, arguments, &me->run, me->run.count, teff_impl_lanes_from(ops, v.lanes, me->lane), false);
    } else {
      teff_impl_fold_rows(body, arguments, &me->run, me->run.count, v.lanes);
      me->run.count = 0;
    }
  }
}

/* A thread's part of a reduction. `v` has a bundle's lanes. */
TEFF_IMPL_INLINE void teff_impl_fold(const teff_impl_task *task, int rank, teff_impl_body body, const void *arguments,
                                     teff_impl_ops ops, teff_impl_variables v) {
  teff_impl_reduction *const job = (teff_impl_reduction *)task->job;
  if (__builtin_expect(task->count != 0, 0)) {
    teff_impl_join_shared_lanes(job->shared, task->count, ops);
    return;
  }
  TEFF_IMPL_ALIGNAS(64) char stalks[TEFF_IMPL_STALK_LANES * TEFF_IMPL_SMALL_VALUE];
  TEFF_IMPL_ALIGNAS(64) char bundles[TEFF_IMPL_SHEAF * TEFF_IMPL_SMALL_VALUE];
  const teff_impl_fold_variables all = {v.lanes, stalks, bundles, v.a, v.b, v.c, v.d};
  teff_impl_folder me = teff_impl_reduction_enter(job);
  while (teff_impl_strip_begin(job, &me, ops, rank)) {
    if (teff_impl_has_plain_bundles(ops, rank) && me.plain)
      teff_impl_fold_bundles(body, arguments, &me, ops, all);
    else
      teff_impl_fold_strip(body, arguments, job, &me, rank, ops, v);
    teff_impl_strip_end(job, &me, ops, all);
  }
}

#endif
