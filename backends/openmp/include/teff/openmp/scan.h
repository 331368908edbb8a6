/* teff_parallel_scan on the CPU.

   The range is taken in batches that stay in cache, so the data comes from memory once. In each, the threads store the
   items' values, turn each tile's values into prefixes within the tile, exchange the tiles' totals, and call the kernel
   again with the whole prefixes. */
#ifndef TEFF_OPENMP_SCAN_H
#define TEFF_OPENMP_SCAN_H

#include <teff/core/order.h>
#include <teff/openmp/ops.h>
#include <teff/openmp/schedule.h>

TEFF_IMPL_BEGIN_C

typedef struct {
  teff_index begin, count;
  teff_index thread_tiles; /* in a full batch */
  char *values;            /* one batch */
  char *totals[2];         /* of a batch's tiles; batches alternate, which saves a barrier */
  void *total;
} teff_impl_scan;

/* One thread's progress. Positions count from the batch's start. */
typedef struct {
  teff_index batch, batch_items, batches;
  bool ragged;         /* a last, partial batch, shared item by item because its items may be few and expensive */
  teff_impl_span mine; /* the items that this thread has still to give their prefixes */
  teff_index tiles_joined;
  teff_impl_item_run run;
  void *values; /* of the run's items */
} teff_impl_scanner;

teff_status teff_impl_scan_plan(teff_impl_scan *job, const teff_impl_launch *launch, size_t size,
                                struct teff_impl_room *room);

TEFF_IMPL_INLINE teff_impl_scanner teff_impl_scan_enter(void) {
  teff_impl_scanner me;
  memset(&me, 0, sizeof me); /* C and C++ share no initialiser that every compiler takes without a warning */
  return me;
}

/* Separate variables of the reducer's type, which the compiler can keep in registers. The first four are the running
   folds at each level of the order. */
typedef struct {
  void *tiles, *groups, *runs, *items, *a, *b;
} teff_impl_scan_variables;

/* Replaces a run's values by groups + (runs + items), and leaves the run's total in `items`. */
TEFF_IMPL_INLINE void teff_impl_scan_run(teff_impl_ops ops, void *values, teff_index count,
                                         teff_impl_scan_variables v) {
  ops.identity(v.items);
  for (teff_index n = 0; n < count; n++) {
    void *const value = teff_impl_nth(ops, values, n);
    memcpy(v.a, v.runs, ops.size);
    ops.join(v.a, v.items);
    ops.join(v.items, value);
    memcpy(v.b, v.groups, ops.size);
    ops.join(v.b, v.a);
    memcpy(value, v.b, ops.size);
  }
}

/* Does that for the groups that start among a batch's `items`, and stores each finished tile's total. */
TEFF_IMPL_INLINE void teff_impl_scan_groups(const teff_impl_scan *job, const teff_impl_scanner *me, teff_impl_ops ops,
                                            teff_impl_span items, teff_impl_scan_variables v) {
  const teff_index run = TEFF_IMPL_RUN_ITEMS(ops.size), tile = teff_impl_scan_tile_items(ops.size);
  for (teff_index at = items.first; at < items.last;) {
    void *const total = teff_impl_nth(ops, job->totals[me->batches % 2], at / tile);
    if (at % tile == 0) ops.identity(v.groups);
    ops.identity(v.runs);
    for (int r = 0; r < TEFF_IMPL_GROUP_RUNS; r++, at += run) {
      teff_impl_scan_run(ops, teff_impl_nth(ops, job->values, at), run, v);
      ops.join(v.runs, v.items);
    }
    ops.join(v.groups, v.runs);
    if (at % tile == 0 || at >= me->batch_items) memcpy(total, v.groups, ops.size);
  }
}

TEFF_IMPL_INLINE teff_index teff_impl_group_items(teff_impl_ops ops) {
  return (teff_index)TEFF_IMPL_RUN_ITEMS(ops.size) * TEFF_IMPL_GROUP_RUNS;
}

TEFF_IMPL_INLINE void teff_impl_scan_select(const teff_impl_scan *job, teff_impl_scanner *me, teff_impl_ops ops,
                                            teff_index first, teff_index last) {
  me->run.first = job->begin + me->batch + first;
  me->run.count = last - first;
  me->run.next = last;
  me->values = teff_impl_nth(ops, job->values, first);
}

/* Selects this thread's first items in the next batch. After the last, `v.tiles` is the total. */
TEFF_IMPL_INLINE bool teff_impl_batch_begin(const teff_impl_scan *job, teff_impl_scanner *me, teff_impl_ops ops,
                                            teff_impl_scan_variables v) {
  const int thread = omp_get_thread_num(), threads = omp_get_num_threads();
  if (me->batches++ == 0) ops.identity(v.tiles);
  ops.identity(v.groups);
  me->batch += me->batch_items;
  if (me->batch == job->count) {
    if (thread == 0) memcpy(job->total, v.tiles, ops.size);
    return false;
  }
  const teff_index full = threads * job->thread_tiles * teff_impl_scan_tile_items(ops.size);
  me->batch_items = teff_impl_lesser(full, job->count - me->batch);
  me->ragged = me->batch_items < full;
  if (me->ragged && me->batch > 0) {
#pragma omp barrier
  }
  me->mine = teff_impl_share(me->batch_items, thread, threads);
  me->tiles_joined = 0;
  teff_impl_scan_select(job, me, ops, me->mine.first,
                        me->ragged ? me->mine.last : me->mine.first + teff_impl_group_items(ops));
  return true;
}

/* Scans the values just stored and selects more, or else waits for the other threads. Going a group at a time lets the
   prefetcher bring the kernel's next input during the additions. */
TEFF_IMPL_INLINE bool teff_impl_batch_scan(const teff_impl_scan *job, teff_impl_scanner *me, teff_impl_ops ops,
                                           teff_impl_scan_variables v) {
  const teff_index tile = teff_impl_scan_tile_items(ops.size), group = teff_impl_group_items(ops), next = me->run.next;
  teff_impl_span items = {next - me->run.count, next};
  if (me->ragged) {
    if (omp_get_thread_num() == 0)
      for (teff_index n = me->batch_items; n % group; n++) ops.identity(teff_impl_nth(ops, job->values, n));
#pragma omp barrier
    const teff_impl_span tiles =
        teff_impl_share(teff_impl_ceil_div(me->batch_items, tile), omp_get_thread_num(), omp_get_num_threads());
    items = (teff_impl_span){tiles.first * tile, teff_impl_lesser(tiles.last * tile, me->batch_items)};
  }
  teff_impl_scan_groups(job, me, ops, items, v);
  if (next < me->mine.last) {
    teff_impl_scan_select(job, me, ops, next, next + group);
    return true;
  }
#pragma omp barrier
  return false;
}

/* Selects this thread's next items within one tile, with `v.tiles` over the tiles before it. At the end of the batch
   `v.tiles` is over all of its tiles. */
TEFF_IMPL_INLINE bool teff_impl_batch_next(const teff_impl_scan *job, teff_impl_scanner *me, teff_impl_ops ops,
                                           teff_impl_scan_variables v) {
  const teff_index tile = teff_impl_scan_tile_items(ops.size);
  const bool more = me->mine.first < me->mine.last;
  const teff_index before = more ? me->mine.first / tile : teff_impl_ceil_div(me->batch_items, tile);
  for (; me->tiles_joined < before; me->tiles_joined++)
    ops.join(v.tiles, teff_impl_nth(ops, job->totals[me->batches % 2], me->tiles_joined));
  if (!more) return false;
  teff_impl_scan_select(job, me, ops, me->mine.first, teff_impl_lesser(me->mine.last, (before + 1) * tile));
  me->mine.first += me->run.count;
  return true;
}

TEFF_IMPL_END_C

#endif
