/* teff_parallel_scan on the CPU.

   The range is taken in batches that stay in cache, so the data comes from memory once. In each, the threads store the
   items' values, turn each tile's values into prefixes within the tile, and exchange the tiles' totals. The kernel's
   final calls are made a few at a time, just before the next batch needs their values' room. The kernel's reads,
   its writes and the additions then overlap. */
#ifndef TEFF_OPENMP_SCAN_H
#define TEFF_OPENMP_SCAN_H

#include <teff/openmp/lanes.h>

TEFF_IMPL_BEGIN_C

typedef struct {
  teff_index begin, count;
  teff_index thread_tiles; /* in a full batch */
  char *values;            /* one batch */
  char *totals[2];         /* of a batch's tiles; batches alternate, which saves a barrier */
  void *total;
} teff_impl_scan;

/* A batch as one thread sees it. Positions count from its start. */
typedef struct {
  teff_index first, items; /* in the range */
  bool ragged;             /* a last, partial batch, shared item by item because its items may be few and expensive */
  teff_impl_span mine;     /* what this thread has still to do */
  char *totals;
} teff_impl_batch;

/* One thread's progress. */
typedef struct {
  teff_impl_batch storing, finishing;
  teff_index tiles_joined; /* of the second */
  teff_impl_item_run run;
  void *values; /* of the run's items */
} teff_impl_scanner;

teff_status teff_impl_scan_plan(teff_impl_scan *job, const teff_impl_launch *launch, size_t size,
                                struct teff_impl_room *room);

/* Separate variables of the reducer's type, which the compiler can keep in registers. The first four are the running
   folds at each level of the order. */
typedef struct {
  void *tiles, *groups, *runs, *items, *a, *b;
} teff_impl_scan_variables;

TEFF_IMPL_INLINE teff_impl_scanner teff_impl_scan_enter(teff_impl_ops ops, teff_impl_scan_variables v) {
  teff_impl_scanner me;
  __builtin_memset(&me, 0, sizeof me); /* C and C++ share no initialiser that every compiler takes without a warning */
  ops.identity(v.tiles);
  ops.identity(v.groups);
  ops.identity(v.runs);
  return me;
}

/* Leaves groups + (runs + items) in `v.b`. */
TEFF_IMPL_INLINE void teff_impl_add_earlier(teff_impl_ops ops, const void *runs, const void *items,
                                            teff_impl_scan_variables v) {
  __builtin_memcpy(v.a, runs, ops.size);
  ops.join(v.a, items);
  __builtin_memcpy(v.b, v.groups, ops.size);
  ops.join(v.b, v.a);
}

TEFF_IMPL_INLINE teff_index teff_impl_group_items(teff_impl_ops ops) {
  return (teff_index)TEFF_IMPL_RUN_ITEMS(ops.size) * TEFF_IMPL_GROUP_RUNS;
}

/* What a thread finishes, stores and scans in one go. It is few enough for the prefetcher to stay ahead. */
TEFF_IMPL_INLINE teff_index teff_impl_step_items(teff_impl_ops ops) {
  return teff_impl_lesser(teff_impl_group_items(ops), 128);
}

/* Replaces a step's values by groups + (runs + items). For numbers only `items` is found one by one, and the rest is
   added with SIMD. */
TEFF_IMPL_INLINE void teff_impl_scan_step(teff_impl_ops ops, void *values, teff_impl_scan_variables v) {
  const teff_index run = TEFF_IMPL_RUN_ITEMS(ops.size), runs = teff_impl_step_items(ops) / run;
  const bool numbers = ops.size <= sizeof(uint64_t);
  uint64_t earlier_runs[TEFF_IMPL_GROUP_RUNS];
  for (teff_index r = 0; r < runs; r++) {
    ops.identity(v.items);
    for (teff_index n = 0; n < run; n++) {
      void *const value = teff_impl_nth(ops, values, r * run + n);
      __builtin_memcpy(v.b, v.items, ops.size);
      ops.join(v.items, value);
      if (!numbers) teff_impl_add_earlier(ops, v.runs, v.b, v);
      __builtin_memcpy(value, v.b, ops.size);
    }
    __builtin_memcpy(&earlier_runs[r], v.runs, numbers ? ops.size : 0);
    ops.join(v.runs, v.items);
  }
  for (teff_index r = 0; numbers && r < runs; r++) {
    teff_impl_keep_loop();
#pragma GCC unroll 1
    for (teff_index n = 0; n < run; n++) {
      void *const value = teff_impl_nth(ops, values, r * run + n);
      teff_impl_add_earlier(ops, &earlier_runs[r], value, v);
      __builtin_memcpy(value, v.b, ops.size);
    }
  }
}

/* Does that for the steps that start among a batch's `items`, and stores each finished tile's total. */
TEFF_IMPL_INLINE void teff_impl_scan_steps(char *values, const teff_impl_batch *batch, teff_impl_ops ops,
                                           teff_impl_span items, teff_impl_scan_variables v) {
  const teff_index tile = teff_impl_scan_tile_items(ops.size);
  for (teff_index at = items.first; at < items.last;) {
    teff_impl_scan_step(ops, teff_impl_nth(ops, values, at), v);
    at += teff_impl_step_items(ops);
    if (at % teff_impl_group_items(ops) && at < batch->items) continue;
    ops.join(v.groups, v.runs);
    ops.identity(v.runs);
    if (at % tile && at < batch->items) continue;
    __builtin_memcpy(teff_impl_nth(ops, batch->totals, (at - 1) / tile), v.groups, ops.size);
    ops.identity(v.groups);
  }
}

/* Makes the run of the thread's next items in a batch, up to position `last`. */
TEFF_IMPL_INLINE void teff_impl_scan_take(const teff_impl_scan *job, teff_impl_scanner *me, teff_impl_ops ops,
                                          teff_impl_batch *batch, teff_index last) {
  me->run.first = job->begin + batch->first + batch->mine.first;
  me->run.count = last - batch->mine.first;
  me->values = teff_impl_nth(ops, job->values, batch->mine.first);
  batch->mine.first = last;
}

/* Moves both batches on. After the last, the one to store is empty; after that, `v.tiles` is the total. */
TEFF_IMPL_INLINE bool teff_impl_batch_begin(const teff_impl_scan *job, teff_impl_scanner *me, teff_impl_ops ops,
                                            teff_impl_scan_variables v) {
  const int thread = omp_get_thread_num(), threads = omp_get_num_threads();
  me->finishing = me->storing;
  me->finishing.mine = teff_impl_share(me->finishing.items, thread, threads);
  me->tiles_joined = 0;
  if (me->finishing.first == job->count) {
    if (thread == 0) __builtin_memcpy(job->total, v.tiles, ops.size);
    return false;
  }
  const teff_index full = threads * job->thread_tiles * teff_impl_scan_tile_items(ops.size);
  me->storing.first += me->storing.items;
  me->storing.items = teff_impl_lesser(full, job->count - me->storing.first);
  me->storing.ragged = me->storing.items < full;
  me->storing.mine = teff_impl_share(me->storing.items, thread, threads);
  me->storing.totals = job->totals[me->storing.totals == job->totals[0]];
  return true;
}

/* Selects items within one tile for their final calls, with `v.tiles` over the tiles before it. False once there is
   room for the next values. At the end of the batch `v.tiles` is over all of its tiles. */
TEFF_IMPL_INLINE bool teff_impl_next_finals(const teff_impl_scan *job, teff_impl_scanner *me, teff_impl_ops ops,
                                            teff_impl_scan_variables v) {
  teff_impl_batch *const batch = &me->finishing;
  const teff_index tile = teff_impl_scan_tile_items(ops.size), first = batch->mine.first;
  const bool more = first < batch->mine.last;
  const teff_index before = more ? first / tile : teff_impl_ceil_div(batch->items, tile);
  for (; me->tiles_joined < before; me->tiles_joined++)
    ops.join(v.tiles, teff_impl_nth(ops, batch->totals, me->tiles_joined));
  if (!more || (!me->storing.ragged && first > me->storing.mine.first)) return false;
  teff_impl_scan_take(job, me, ops, batch,
                      me->storing.ragged ? teff_impl_lesser(batch->mine.last, (before + 1) * tile)
                                         : first + teff_impl_step_items(ops));
  return true;
}

/* Selects the items whose values are stored next. A ragged batch's lie in other threads' room. */
TEFF_IMPL_INLINE void teff_impl_next_values(const teff_impl_scan *job, teff_impl_scanner *me, teff_impl_ops ops) {
  teff_impl_batch *const batch = &me->storing;
  if (batch->ragged && batch->first > 0 && batch->items > 0) {
#pragma omp barrier
  }
  teff_impl_scan_take(job, me, ops, batch,
                      batch->ragged ? batch->mine.last : batch->mine.first + teff_impl_step_items(ops));
}

/* Scans the values just stored. False after the batch's last, once the other threads have caught up. */
TEFF_IMPL_INLINE bool teff_impl_batch_scan(const teff_impl_scan *job, teff_impl_scanner *me, teff_impl_ops ops,
                                           teff_impl_scan_variables v) {
  const teff_impl_batch *const batch = &me->storing;
  const teff_index tile = teff_impl_scan_tile_items(ops.size), group = teff_impl_group_items(ops);
  teff_impl_span items = {batch->mine.first - me->run.count, batch->mine.first};
  if (batch->items == 0) return false;
  if (batch->ragged) {
    if (omp_get_thread_num() == 0)
      for (teff_index n = batch->items; n % group; n++) ops.identity(teff_impl_nth(ops, job->values, n));
#pragma omp barrier
    const teff_impl_span tiles =
        teff_impl_share(teff_impl_ceil_div(batch->items, tile), omp_get_thread_num(), omp_get_num_threads());
    items = (teff_impl_span){tiles.first * tile, teff_impl_lesser(tiles.last * tile, batch->items)};
  }
  teff_impl_scan_steps(job->values, batch, ops, items, v);
  if (batch->mine.first < batch->mine.last) return true;
#pragma omp barrier
  return false;
}

typedef struct {
  void *values, *tiles;
} teff_impl_scan_slots;

/* Before and after the kernel's call for a run's n-th item. `acc` is a variable of the reducer's type. */
TEFF_IMPL_INLINE void *teff_impl_scan_open(teff_impl_ops ops, const void *slots, teff_index n, bool final, void *acc) {
  const teff_impl_scan_slots *const from = (const teff_impl_scan_slots *)slots;
  if (final) {
    teff_impl_assign(ops, acc, from->tiles);
    ops.join(acc, teff_impl_nth(ops, from->values, n));
  } else {
    ops.identity(acc);
  }
  return acc;
}

TEFF_IMPL_INLINE void teff_impl_scan_close(teff_impl_ops ops, const void *slots, teff_index n, bool final, void *acc) {
  if (!final) teff_impl_assign(ops, teff_impl_nth(ops, ((const teff_impl_scan_slots *)slots)->values, n), acc);
}

TEFF_IMPL_END_C

#endif
