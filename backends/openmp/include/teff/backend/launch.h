/* The OpenMP launches. C has no way to pass a kernel and still inline it, so each of these macros makes a function of a
   thread's loop around the kernel. The library plans the launch, and calls that from its parallel region. */
#ifndef TEFF_BACKEND_LAUNCH_H
#define TEFF_BACKEND_LAUNCH_H

/* What these headers take from C, such as compound literals, C++ compilers accept with a warning. */
#ifdef __cplusplus
#pragma GCC system_header
#endif

#include <teff/core/packed.h>
#include <teff/openmp/array.h>
#include <teff/openmp/checked.h>
#include <teff/openmp/exact.h>
#include <teff/openmp/kernel.h>
#include <teff/openmp/loop.h>
#include <teff/openmp/reduce.h>
#include <teff/openmp/scan.h>

// clang-format off
/* Captures and packs the arguments, and opens the entry teff_impl_work, in which teff_impl_job points to a Job. An
   entry can reach none of the caller's variables, so the kernel must be a constant. */
#define TEFF_IMPL_WORK(kernel, leading, Job, ...)                                                                      \
  TEFF_IMPL_CAPTURE(kernel, leading, __VA_ARGS__);                                                                     \
  static __typeof__(*kernel) *const teff_impl_name_the_kernel_directly __attribute__((unused)) = kernel;               \
  TEFF_IMPL_PACK(__VA_ARGS__);                                                                                         \
  TEFF_IMPL_LIST_PARAMETERS(__VA_ARGS__)                                                                               \
  TEFF_IMPL_ENTRY(teff_impl_work) {                                                                                    \
    Job *const teff_impl_job = (Job *)teff_impl_given->job;                                                            \
    TEFF_IMPL_EACH(TEFF_IMPL_UNPACK_ONE, __VA_ARGS__)
#define TEFF_IMPL_END_WORK } TEFF_IMPL_END_ENTRY

/* The thread's own copies, which no store of the kernel's can change. */
#define TEFF_IMPL_UNPACK_ONE(n, a)                                                                                     \
  const __typeof__(teff_impl_packed.teff_impl_##n) teff_impl_own##n =                                                  \
      ((const teff_impl_A *)teff_impl_given->arguments)->teff_impl_##n;
#define TEFF_IMPL_OWN_ONE(n, a) , teff_impl_own##n
#define TEFF_IMPL_ITEM(kernel, leading, ...)                                                                           \
  TEFF_IMPL_QUIETLY(kernel(TEFF_IMPL_LIST leading TEFF_IMPL_EACH(TEFF_IMPL_OWN_ONE, __VA_ARGS__)))

/* Declares the record teff_impl_this. What follows `wait` ends the descriptor. */
#define TEFF_IMPL_RECORD(kind, value_bytes, call, name, rank, result, wait, ...)                                       \
  static const teff_impl_cpu_kernel teff_impl_descriptor = {                                                           \
      {kind, value_bytes, TEFF_IMPL_PACKED_BYTES}, &teff_impl_work, TEFF_IMPL_PARAMETERS, __VA_ARGS__};                \
  const teff_impl_record teff_impl_this = {                                                                            \
      {call, name, rank, teff_impl_ranges}, &teff_impl_descriptor.common, &teff_impl_packed, result, wait, NULL}
#define TEFF_IMPL_NO_LANES NULL, {0, 0, NULL, NULL}

#define TEFF_IMPL_RUN_PACED                                                                                            \
  static __thread teff_impl_habit teff_impl_site;                                                                      \
  teff_impl_run_paced(&teff_impl_this, &teff_impl_site)

#define TEFF_IMPL_FOR(call, name, rank, left, kernel, ranges, ...) __extension__({                                     \
  TEFF_IMPL_RANGES(rank, left, TEFF_IMPL_LIST ranges TEFF_IMPL_RANGE(TEFF_IMPL_HEAD(__VA_ARGS__)));                    \
  TEFF_IMPL_WORK(kernel, (TEFF_IMPL_ANY_INDEX_##rank), teff_impl_loop, __VA_ARGS__)                                    \
    TEFF_IMPL_VISIT_RUNS(rank, left, kernel, __VA_ARGS__)                                                              \
  TEFF_IMPL_END_WORK                                                                                                   \
  TEFF_IMPL_FITS_RANK(rank, __VA_ARGS__);                                                                              \
  TEFF_IMPL_RECORD(TEFF_IMPL_KIND_LOOP, 0, call, name, rank, NULL, false, TEFF_IMPL_NO_LANES);                         \
  TEFF_IMPL_RUN_PACED; })

#define TEFF_IMPL_VISIT_RUNS(rank, left, kernel, ...)                                                                  \
  teff_impl_looper teff_impl_me = teff_impl_loop_enter(teff_impl_job, rank, teff_impl_given->begin,                    \
                                                       teff_impl_given->count, teff_impl_given->chunk);                \
  while (teff_impl_loop_next(teff_impl_job, &teff_impl_me, rank))                                                      \
    for (teff_index teff_impl_rows = teff_impl_loop_take_rows(&teff_impl_me, rank);; teff_impl_me.run.outer[0]++) {    \
      TEFF_IMPL_PEEL_ITEM(rank, left, kernel, __VA_ARGS__)                                                             \
      TEFF_IMPL_EACH_ITEM { TEFF_IMPL_ITEM(kernel, (TEFF_IMPL_INDICES(rank, left)), __VA_ARGS__) }                     \
      if (teff_impl_rows-- == 0) break;                                                                                \
    }

#define TEFF_IMPL_REDUCE(call, name, rank, left, kernel, reducer, ...)                                                 \
  TEFF_IMPL_IF_EXACT(reducer, TEFF_IMPL_EXACT_REDUCE, TEFF_IMPL_ORDERED_REDUCE)                                        \
  (call, name, rank, left, kernel, reducer, __VA_ARGS__)

#define TEFF_IMPL_ORDERED_REDUCE(call, name, rank, left, kernel, reducer, wait, ranges, ...) __extension__({           \
  typedef TEFF_IMPL_FOLDED_TYPE(reducer, TEFF_IMPL_HEAD(__VA_ARGS__)) teff_impl_T;                                     \
  TEFF_IMPL_RANGES(rank, left, TEFF_IMPL_LIST ranges);                                                                 \
  TEFF_IMPL_STRICTLY(teff_impl_T *const teff_impl_out = TEFF_IMPL_HEAD(__VA_ARGS__))                                   \
  TEFF_IMPL_WORK(kernel, (TEFF_IMPL_ANY_INDEX_##rank, teff_impl_out), teff_impl_reduction, __VA_ARGS__)                \
    TEFF_IMPL_FOLD_STRIPS(rank, left, kernel, TEFF_IMPL_OPS(reducer), __VA_ARGS__)                                     \
  TEFF_IMPL_END_WORK                                                                                                   \
  TEFF_IMPL_ENTRY(teff_impl_join_lanes) {                                                                              \
    teff_impl_join_shared_lanes((const teff_impl_reduction *)teff_impl_given->job, TEFF_IMPL_OPS(reducer));            \
  } TEFF_IMPL_END_ENTRY                                                                                                \
  TEFF_IMPL_FITS_RANK(rank, __VA_ARGS__);                                                                              \
  TEFF_IMPL_RECORD(TEFF_IMPL_KIND_REDUCE, sizeof(teff_impl_T), call, name, rank, teff_impl_out, wait,                  \
                   &teff_impl_join_lanes, TEFF_IMPL_OPS_INITIALISER(reducer));                                         \
  TEFF_IMPL_RUN_PACED; })

#define TEFF_IMPL_FOLD_STRIPS(rank, left, kernel, ops, ...)                                                            \
  teff_impl_T teff_impl_a, teff_impl_b, teff_impl_c, teff_impl_d;                                                      \
  TEFF_IMPL_LANES_OF(teff_impl_T) char teff_impl_lanes[TEFF_IMPL_BUNDLE * sizeof(teff_impl_T)],                        \
      teff_impl_stalks[TEFF_IMPL_SHEAF_BYTES(teff_impl_T, TEFF_IMPL_STALK)],                                           \
      teff_impl_bundles[TEFF_IMPL_SHEAF_BYTES(teff_impl_T, 1)];                                                        \
  const teff_impl_fold_variables teff_impl_v = {teff_impl_lanes, teff_impl_stalks, teff_impl_bundles, &teff_impl_a,    \
                                                &teff_impl_b, &teff_impl_c, &teff_impl_d};                             \
  teff_impl_folder teff_impl_me = teff_impl_reduction_enter(teff_impl_job);                                            \
  while (teff_impl_strip_begin(teff_impl_job, &teff_impl_me, ops, rank)) {                                             \
    if (teff_impl_has_plain_bundles(ops, rank) && teff_impl_me.plain) {                                                \
      TEFF_IMPL_FOLD_BUNDLES(rank, left, kernel, ops, __VA_ARGS__)                                                     \
    } else {                                                                                                           \
      teff_impl_lanes_reset(ops, teff_impl_lanes, &teff_impl_a);                                                       \
      while (teff_impl_strip_next(teff_impl_job, &teff_impl_me, ops, rank)) {                                          \
        TEFF_IMPL_FOLD_RUN(rank, left, kernel, ops, __VA_ARGS__)                                                       \
      }                                                                                                                \
    }                                                                                                                  \
    teff_impl_strip_end(teff_impl_job, &teff_impl_me, ops, teff_impl_v);                                               \
  }

/* Lanes that live no longer than their bundle are never stored. */
#define TEFF_IMPL_FOLD_BUNDLES(rank, left, kernel, ops, ...)                                                           \
  teff_index teff_impl_place = teff_impl_place_in_sheaf(teff_impl_me.strip.first);                                     \
  do {                                                                                                                 \
    TEFF_IMPL_LANES_OF(teff_impl_T) char teff_impl_plain[TEFF_IMPL_BUNDLE * sizeof(teff_impl_T)];                      \
    teff_impl_lanes_reset(ops, teff_impl_plain, &teff_impl_a);                                                         \
    TEFF_IMPL_FOLD_ROWS(rank, left, kernel, ops, teff_impl_plain, teff_impl_me.bundle_items, __VA_ARGS__)              \
    teff_impl_sheaf_add(ops, teff_impl_v, teff_impl_plain, teff_impl_place);                                           \
  } while (teff_impl_place++ != teff_impl_place_in_sheaf(teff_impl_me.strip.last - 1));

#define TEFF_IMPL_FOLD_RUN(rank, left, kernel, ops, ...)                                                               \
  if (teff_impl_has_plain_bundles(ops, rank) || teff_impl_me.run.count < TEFF_IMPL_BUNDLE) {                           \
    TEFF_IMPL_EACH_ITEM {                                                                                              \
      TEFF_IMPL_FOLD_ITEM(rank, left, kernel, ops, teff_impl_lanes, teff_impl_me.lane + teff_impl_n, __VA_ARGS__)      \
    }                                                                                                                  \
  } else {                                                                                                             \
    TEFF_IMPL_FOLD_ROWS(rank, left, kernel, ops, teff_impl_lanes, teff_impl_me.run.count, __VA_ARGS__)                 \
    teff_impl_me.run.count = 0;                                                                                        \
  }

/* Whole rows have a loop of constant length, which keeps the lanes in registers. */
#define TEFF_IMPL_FOLD_ROWS(rank, left, kernel, ops, lanes, items, ...)                                                \
  const teff_index teff_impl_end = teff_impl_me.run.first + (items);                                                   \
  teff_impl_keep_loop();                                                                                               \
  do {                                                                                                                 \
    TEFF_IMPL_VECTORIZE_ROW for (teff_index teff_impl_n = 0; teff_impl_n < TEFF_IMPL_BUNDLE; teff_impl_n++)            \
    { TEFF_IMPL_FOLD_ITEM(rank, left, kernel, ops, lanes, teff_impl_n, __VA_ARGS__) }                                  \
  } while (teff_impl_next_row(&teff_impl_me.run, teff_impl_end));

#define TEFF_IMPL_FOLD_ITEM(rank, left, kernel, ops, lanes, lane, ...)                                                 \
  teff_impl_T teff_impl_copy;                                                                                          \
  void *const teff_impl_acc = teff_impl_lane_open(ops, lanes, lane, &teff_impl_copy);                                  \
  TEFF_IMPL_ITEM(kernel, (TEFF_IMPL_INDICES(rank, left), (teff_impl_T *)teff_impl_acc), __VA_ARGS__)                   \
  teff_impl_lane_close(ops, lanes, lane, &teff_impl_copy);

#define TEFF_IMPL_SCAN(call, name, kernel, reducer, wait, range, ...) __extension__({                                  \
  typedef TEFF_IMPL_FOLDED_TYPE(reducer, TEFF_IMPL_HEAD(__VA_ARGS__)) teff_impl_T;                                     \
  const teff_range1 teff_impl_ranges[1] = {range};                                                                     \
  TEFF_IMPL_STRICTLY(teff_impl_T *const teff_impl_out = TEFF_IMPL_HEAD(__VA_ARGS__))                                   \
  TEFF_IMPL_WORK(kernel, (TEFF_IMPL_ANY_INDEX_1, teff_impl_out, true), const teff_impl_scan, __VA_ARGS__)              \
    TEFF_IMPL_SCAN_BATCHES(kernel, TEFF_IMPL_OPS(reducer), __VA_ARGS__)                                                \
  TEFF_IMPL_END_WORK                                                                                                   \
  TEFF_IMPL_RECORD(TEFF_IMPL_KIND_SCAN, sizeof(teff_impl_T), call, name, 1, teff_impl_out, wait, TEFF_IMPL_NO_LANES);  \
  teff_impl_run(&teff_impl_this); })

#define TEFF_IMPL_SCAN_BATCHES(kernel, ops, ...)                                                                       \
  teff_impl_T teff_impl_tiles, teff_impl_groups, teff_impl_runs, teff_impl_items, teff_impl_a, teff_impl_b;            \
  const teff_impl_scan_variables teff_impl_v = {&teff_impl_tiles, &teff_impl_groups, &teff_impl_runs,                  \
                                                &teff_impl_items, &teff_impl_a, &teff_impl_b};                         \
  teff_impl_scanner teff_impl_me = teff_impl_scan_enter(ops, teff_impl_v);                                             \
  while (teff_impl_batch_begin(teff_impl_job, &teff_impl_me, ops, teff_impl_v))                                        \
    do {                                                                                                               \
      while (teff_impl_next_finals(teff_impl_job, &teff_impl_me, ops, teff_impl_v)) {                                  \
        TEFF_IMPL_EACH_ITEM { TEFF_IMPL_SCAN_FINAL(kernel, ops, __VA_ARGS__) }                                         \
      }                                                                                                                \
      teff_impl_next_values(teff_impl_job, &teff_impl_me, ops);                                                        \
      TEFF_IMPL_EACH_ITEM { TEFF_IMPL_SCAN_VALUE(kernel, ops, __VA_ARGS__) }                                           \
    } while (teff_impl_batch_scan(teff_impl_job, &teff_impl_me, ops, teff_impl_v));

#define TEFF_IMPL_SCAN_VALUE(kernel, ops, ...)                                                                         \
  teff_impl_T teff_impl_acc;                                                                                           \
  ops.identity(&teff_impl_acc);                                                                                        \
  TEFF_IMPL_ITEM(kernel, (TEFF_IMPL_INDICES_1, &teff_impl_acc, false), __VA_ARGS__)                                    \
  ((teff_impl_T *)teff_impl_me.values)[teff_impl_n] = teff_impl_acc;

#define TEFF_IMPL_SCAN_FINAL(kernel, ops, ...)                                                                         \
  teff_impl_T teff_impl_acc = teff_impl_tiles;                                                                         \
  ops.join(&teff_impl_acc, (teff_impl_T *)teff_impl_me.values + teff_impl_n);                                          \
  TEFF_IMPL_ITEM(kernel, (TEFF_IMPL_INDICES_1, &teff_impl_acc, true), __VA_ARGS__)

/* The innermost loop, over the thread's current run, and a kernel's leading arguments in it. */
#define TEFF_IMPL_EACH_ITEM                                                                                            \
  TEFF_IMPL_VECTORIZE for (teff_index teff_impl_n = 0; teff_impl_n < teff_impl_me.run.count; teff_impl_n++)
#define TEFF_IMPL_INDICES_1 teff_impl_me.run.first + teff_impl_n
#define TEFF_IMPL_INDICES(rank, left) TEFF_IMPL_AXES(rank, left, TEFF_IMPL_INDEX)
#define TEFF_IMPL_INDEX(axis) ((axis) ? teff_impl_me.run.outer[(axis) - !!(axis)] : TEFF_IMPL_INDICES_1)
// clang-format on

#endif
