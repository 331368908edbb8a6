/* A thread's loops in an array's launch, over the chunks and panels that <teff/openmp/array.h> deals out. */
#ifndef TEFF_OPENMP_LOOPS_ARRAY_H
#define TEFF_OPENMP_LOOPS_ARRAY_H

#include <teff/openmp/array.h>
#include <teff/openmp/lanes.h>
#include <teff/openmp/loops/item.h>

/* The loops over lanes have a constant length, which keeps those in a register. gcc would unroll them before it could
   see that. */
#ifdef __clang__
#define TEFF_IMPL_ACROSS_LANES TEFF_IMPL_VECTORIZE
#define TEFF_IMPL_ARRAY_ROW TEFF_IMPL_VECTORIZE
#else
#define TEFF_IMPL_ACROSS_LANES _Pragma("GCC unroll 1")
#define TEFF_IMPL_ARRAY_ROW TEFF_IMPL_LAUNCH_PRAGMA(GCC unroll 1)
#endif

TEFF_IMPL_INLINE void teff_impl_fold_panels(const teff_impl_array_job *job, teff_impl_body body, const void *arguments,
                                            teff_impl_ops ops) {
  const teff_impl_chunking of = job->of;
  teff_impl_panels me = teff_impl_share_panels(job);
  while (teff_impl_next_panel(&of, &me)) {
    teff_impl_chunk_reset(ops, me.lanes, me.width);
    for (teff_index row = 0; row < me.count; row++)
      teff_impl_do_items(body, arguments, me.first + row, of.first_element + me.element, me.width,
                         teff_impl_nth(ops, me.lanes, row % TEFF_IMPL_CHUNK_LANES * me.width), false);
    teff_impl_panel_end(job, &me, ops, me.lanes);
  }
}

/* The last row's loop is masked. */
TEFF_IMPL_INLINE void teff_impl_fold_chunks(const teff_impl_array_job *job, teff_impl_body body, const void *arguments,
                                            teff_impl_ops ops, teff_impl_variables v) {
  const teff_impl_chunking of = job->of;
  teff_impl_walker me = teff_impl_array_share(job);
  while (teff_impl_next_chunk(&of, &me)) {
    const teff_index element = of.first_element + me.element;
    TEFF_IMPL_ALIGNAS(64) char small[TEFF_IMPL_CHUNK_LANES * TEFF_IMPL_SMALL_VALUE];
    char *const lanes = ops.size <= TEFF_IMPL_SMALL_VALUE ? small : v.lanes;
    teff_impl_chunk_reset(ops, lanes, 1);
    teff_index row = 0;
    for (; row + TEFF_IMPL_CHUNK_LANES <= me.count; row += TEFF_IMPL_CHUNK_LANES) {
      teff_impl_keep_loop();
      teff_impl_do_items(body, arguments, me.first + row, element, TEFF_IMPL_CHUNK_LANES, lanes, false);
    }
    TEFF_IMPL_ACROSS_LANES
    for (teff_index n = 0; n < TEFF_IMPL_CHUNK_LANES; n++) {
      TEFF_IMPL_ALIGNAS(64) char copy[TEFF_IMPL_SMALL_VALUE];
      void *const acc = ops.size <= sizeof copy ? copy : v.a;
      teff_impl_assign(ops, acc, teff_impl_nth(ops, lanes, n));
      if (n < me.count - row) teff_impl_do_items(body, arguments, me.first + (row + n), element, 1, acc, false);
      teff_impl_assign(ops, teff_impl_nth(ops, lanes, n), acc);
    }
    teff_impl_chunk_end(job, &me, ops, lanes);
  }
}

/* A thread's part of an array of reductions. `v` has a chunk's lanes. */
TEFF_IMPL_INLINE void teff_impl_fold_array(const teff_impl_task *task, bool left, teff_impl_body body,
                                           const void *arguments, teff_impl_ops ops, teff_impl_variables v) {
  const teff_impl_array_job *const job = (const teff_impl_array_job *)task->job;
  if (!teff_impl_array_enter(job)) return;
  if (left)
    teff_impl_fold_chunks(job, body, arguments, ops, v);
  else
    teff_impl_fold_panels(job, body, arguments, ops);
  teff_impl_array_join(job);
}

TEFF_IMPL_INLINE void teff_impl_scan_chunk(const teff_impl_array_job *job, const teff_impl_walker *me,
                                           teff_index element, bool final, teff_impl_body body, const void *arguments,
                                           teff_impl_ops ops, teff_impl_variables v) {
  void *const chunks = v.a, *const items = v.b, *const value = v.c, *const prefix = v.d;
  ops.identity(items);
  __builtin_memcpy(chunks, final && teff_impl_is_long(me) ? teff_impl_chunk_slot(job, me, ops) : items, ops.size);
  for (teff_index n = 0; n < me->count; n++) {
    ops.identity(value);
    teff_impl_do_items(body, arguments, me->first + n, element, 1, value, false);
    __builtin_memcpy(prefix, chunks, ops.size);
    ops.join(prefix, items);
    if (final) teff_impl_do_items(body, arguments, me->first + n, element, 1, prefix, true);
    ops.join(items, value);
  }
  if (!final) __builtin_memcpy(teff_impl_chunk_slot(job, me, ops), items, ops.size);
  if (!final || !job->results || me->at + me->count < me->end) return;
  ops.join(chunks, items);
  __builtin_memcpy(teff_impl_nth(ops, job->results, me->element), chunks, ops.size);
}

/* The same for scans, whose items are always adjacent. The first pass is for the totals of long elements' chunks. */
TEFF_IMPL_INLINE void teff_impl_scan_array(const teff_impl_task *task, teff_impl_body body, const void *arguments,
                                           teff_impl_ops ops, teff_impl_variables v) {
  const teff_impl_array_job *const job = (const teff_impl_array_job *)task->job;
  const teff_impl_chunking of = job->of;
  if (!teff_impl_array_enter(job)) return;
  for (teff_index pass = 0; pass < 2; pass++) {
    teff_impl_walker me = teff_impl_array_share(job);
    while (teff_impl_next_chunk(&of, &me))
      if (pass || teff_impl_is_long(&me))
        teff_impl_scan_chunk(job, &me, of.first_element + me.element, pass, body, arguments, ops, v);
    if (!pass) teff_impl_array_carry(job);
  }
}

#endif
