/* The OpenMP launches. C has no way to pass a kernel and still inline it, so these macros hold the parallel region and
   the loop around the kernel; everything else is in the functions that they call. */
#ifndef TEFF_BACKEND_LAUNCH_H
#define TEFF_BACKEND_LAUNCH_H

/* What these headers take from C, such as compound literals, C++ compilers accept with a warning. */
#ifdef __cplusplus
#pragma GCC system_header
#endif

#include <teff/core/arguments.h>
#include <teff/openmp/checked.h>
#include <teff/openmp/exact.h>
#include <teff/openmp/loop.h>
#include <teff/openmp/reduce.h>
#include <teff/openmp/scan.h>

/* A launch ends with a call, so that ignoring its status draws no warning. */
TEFF_IMPL_INLINE teff_status teff_impl_outcome(teff_status status) { return status; }

// clang-format off
/* Without firstprivate, clang reloads each argument for every item. */
#define TEFF_IMPL_PARALLEL(count, ...)                                                                                 \
  TEFF_IMPL_PRAGMA(omp parallel if ((count) > 1) firstprivate(teff_impl_status TEFF_IMPL_CAPTURED(__VA_ARGS__)))       \
  TEFF_IMPL_RUNNING_KERNEL TEFF_IMPL_IN_KERNEL

#define TEFF_IMPL_PACED_PARALLEL(...)                                                                                  \
  TEFF_IMPL_PARALLEL(teff_impl_pace_items(&teff_impl_job.pace, teff_impl_job.box.count), __VA_ARGS__)

#define TEFF_IMPL_DESCRIBE(call, name, rank, ...)                                                                      \
  const teff_range1 teff_impl_ranges[rank] = {__VA_ARGS__};                                                            \
  const teff_impl_launch teff_impl_this = {call, name, rank, teff_impl_ranges}

#define TEFF_IMPL_FOR(call, name, rank, kernel, ranges, ...) __extension__({                                           \
  TEFF_IMPL_DESCRIBE(call, name, rank, TEFF_IMPL_LIST ranges TEFF_IMPL_RANGE(TEFF_IMPL_HEAD(__VA_ARGS__)));            \
  TEFF_IMPL_CAPTURE(kernel, (TEFF_IMPL_ANY_INDEX_##rank), __VA_ARGS__);                                                \
  teff_impl_loop teff_impl_job;                                                                                        \
  teff_status teff_impl_status = teff_impl_loop_plan(&teff_impl_job, &teff_impl_this);                                 \
  TEFF_IMPL_IF_PLANNED(NULL, false, __VA_ARGS__) {                                                                     \
    static __thread teff_impl_habit teff_impl_site;                                                                    \
    teff_impl_loop_pace(&teff_impl_job, &teff_impl_site);                                                              \
    TEFF_IMPL_LOOP_SCALARS;                                                                                            \
    do { TEFF_IMPL_PACED_PARALLEL(__VA_ARGS__) { TEFF_IMPL_VISIT_RUNS(rank, kernel, __VA_ARGS__) } }                   \
    while (teff_impl_pace_again(&teff_impl_job.pace));                                                                 \
  }                                                                                                                    \
  teff_impl_outcome(teff_impl_status); })

#define TEFF_IMPL_LOOP_SCALARS                                                                                         \
  const teff_index teff_impl_begin = teff_impl_job.box.begin[2], teff_impl_count = teff_impl_job.box.count,            \
                   teff_impl_chunk = teff_impl_job.chunk

#define TEFF_IMPL_VISIT_RUNS(rank, kernel, ...)                                                                        \
  teff_impl_looper teff_impl_me =                                                                                      \
      teff_impl_loop_enter(&teff_impl_job, rank, teff_impl_begin, teff_impl_count, teff_impl_chunk);                   \
  while (teff_impl_loop_next(&teff_impl_job, &teff_impl_me, rank)) {                                                   \
    TEFF_IMPL_PEEL_ITEM(rank, kernel, __VA_ARGS__)                                                                     \
    TEFF_IMPL_EACH_ITEM { TEFF_IMPL_CALL(kernel, (TEFF_IMPL_INDICES_##rank), __VA_ARGS__) }                            \
  }

#define TEFF_IMPL_REDUCE(call, name, rank, kernel, reducer, ...)                                                       \
  TEFF_IMPL_IF_EXACT(reducer, TEFF_IMPL_EXACT_REDUCE, TEFF_IMPL_ORDERED_REDUCE)                                        \
  (call, name, rank, kernel, reducer, __VA_ARGS__)

#define TEFF_IMPL_ORDERED_REDUCE(call, name, rank, kernel, reducer, wait, ranges, ...) __extension__({                 \
  typedef TEFF_IMPL_FOLDED_TYPE(reducer, TEFF_IMPL_HEAD(__VA_ARGS__)) teff_impl_T;                                     \
  TEFF_IMPL_DESCRIBE(call, name, rank, TEFF_IMPL_LIST ranges);                                                         \
  teff_impl_T *const teff_impl_out = TEFF_IMPL_HEAD(__VA_ARGS__);                                                      \
  TEFF_IMPL_CAPTURE(kernel, (TEFF_IMPL_ANY_INDEX_##rank, teff_impl_out), __VA_ARGS__);                                 \
  teff_impl_reduction teff_impl_job;                                                                                   \
  teff_status teff_impl_status =                                                                                       \
      teff_impl_reduction_plan(&teff_impl_job, &teff_impl_this, sizeof(teff_impl_T), teff_impl_out);                   \
  TEFF_IMPL_IF_PLANNED(teff_impl_out, wait, __VA_ARGS__) {                                                             \
    static __thread teff_impl_habit teff_impl_site;                                                                    \
    teff_impl_reduction_pace(&teff_impl_job, &teff_impl_site);                                                         \
    do {                                                                                                               \
      TEFF_IMPL_PACED_PARALLEL(__VA_ARGS__)                                                                            \
      { TEFF_IMPL_FOLD_STRIPS(rank, kernel, TEFF_IMPL_OPS(reducer), __VA_ARGS__) }                                     \
    } while (teff_impl_pace_again(&teff_impl_job.pace));                                                               \
    teff_impl_status = teff_impl_reduction_end(&teff_impl_job, call, TEFF_IMPL_OPS(reducer), wait, teff_impl_out);     \
  }                                                                                                                    \
  teff_impl_outcome(teff_impl_status); })

#define TEFF_IMPL_FOLD_STRIPS(rank, kernel, ops, ...)                                                                  \
  teff_impl_T teff_impl_a, teff_impl_b;                                                                                \
  TEFF_IMPL_LANES_OF(teff_impl_T) char teff_impl_lanes[TEFF_IMPL_BUNDLE * sizeof(teff_impl_T)];                        \
  teff_impl_folder teff_impl_me = teff_impl_reduction_enter(&teff_impl_job);                                           \
  while (teff_impl_strip_begin(&teff_impl_job, &teff_impl_me, rank)) {                                                 \
    teff_impl_lanes_reset(ops, teff_impl_lanes, &teff_impl_a);                                                         \
    do { TEFF_IMPL_FOLD_RUN(rank, kernel, ops, __VA_ARGS__) }                                                          \
    while (teff_impl_strip_next(&teff_impl_job, &teff_impl_me, rank));                                                 \
    teff_impl_strip_end(&teff_impl_job, &teff_impl_me, ops, teff_impl_lanes, &teff_impl_a, &teff_impl_b);              \
  }

/* Whole rows have a loop of constant length, which keeps the lanes in registers. */
#define TEFF_IMPL_FOLD_RUN(rank, kernel, ops, ...)                                                                     \
  if (teff_impl_me.run.count < TEFF_IMPL_BUNDLE) {                                                                     \
    TEFF_IMPL_EACH_ITEM { TEFF_IMPL_FOLD_ITEM(rank, kernel, ops, teff_impl_me.lane + teff_impl_n, __VA_ARGS__) }       \
  } else do {                                                                                                          \
    teff_impl_keep_loop();                                                                                             \
    do {                                                                                                               \
      TEFF_IMPL_VECTORIZE for (teff_index teff_impl_n = 0; teff_impl_n < TEFF_IMPL_BUNDLE; teff_impl_n++)              \
      { TEFF_IMPL_FOLD_ITEM(rank, kernel, ops, teff_impl_n, __VA_ARGS__) }                                             \
    } while (teff_impl_next_row(&teff_impl_me.run));                                                                   \
  } while (teff_impl_next_bundle(&teff_impl_me, rank, ops, teff_impl_lanes, &teff_impl_a, &teff_impl_b));

#define TEFF_IMPL_FOLD_ITEM(rank, kernel, ops, lane, ...)                                                              \
  teff_impl_T teff_impl_copy;                                                                                          \
  void *const teff_impl_acc = teff_impl_lane_open(ops, teff_impl_lanes, lane, &teff_impl_copy);                        \
  TEFF_IMPL_CALL(kernel, (TEFF_IMPL_INDICES_##rank, (teff_impl_T *)teff_impl_acc), __VA_ARGS__)                        \
  teff_impl_lane_close(ops, teff_impl_lanes, lane, &teff_impl_copy);

#define TEFF_IMPL_SCAN(call, name, kernel, reducer, wait, range, ...) __extension__({                                  \
  typedef TEFF_IMPL_FOLDED_TYPE(reducer, TEFF_IMPL_HEAD(__VA_ARGS__)) teff_impl_T;                                     \
  TEFF_IMPL_DESCRIBE(call, name, 1, range);                                                                            \
  teff_impl_T *const teff_impl_out = TEFF_IMPL_HEAD(__VA_ARGS__);                                                      \
  TEFF_IMPL_CAPTURE(kernel, (TEFF_IMPL_ANY_INDEX_1, teff_impl_out, true), __VA_ARGS__);                                \
  teff_impl_scan teff_impl_job;                                                                                        \
  teff_status teff_impl_status = teff_impl_scan_plan(&teff_impl_job, &teff_impl_this, sizeof(teff_impl_T));            \
  TEFF_IMPL_IF_PLANNED(teff_impl_out, wait, __VA_ARGS__) {                                                             \
    TEFF_IMPL_PARALLEL(teff_impl_job.count, __VA_ARGS__)                                                               \
    { TEFF_IMPL_SCAN_BATCHES(kernel, TEFF_IMPL_OPS(reducer), __VA_ARGS__) }                                            \
    teff_impl_status = teff_impl_scan_end(&teff_impl_job, call, sizeof(teff_impl_T), wait, teff_impl_out);             \
  }                                                                                                                    \
  teff_impl_outcome(teff_impl_status); })

#define TEFF_IMPL_SCAN_BATCHES(kernel, ops, ...)                                                                       \
  teff_impl_T teff_impl_tiles, teff_impl_groups, teff_impl_runs, teff_impl_items, teff_impl_a, teff_impl_b;            \
  const teff_impl_scan_variables teff_impl_v = {&teff_impl_tiles, &teff_impl_groups, &teff_impl_runs,                  \
                                                &teff_impl_items, &teff_impl_a, &teff_impl_b};                         \
  teff_impl_scanner teff_impl_me = teff_impl_scan_enter();                                                             \
  while (teff_impl_batch_begin(&teff_impl_job, &teff_impl_me, ops, teff_impl_v)) {                                     \
    do { TEFF_IMPL_EACH_ITEM { TEFF_IMPL_SCAN_VALUE(kernel, ops, __VA_ARGS__) } }                                      \
    while (teff_impl_batch_scan(&teff_impl_job, &teff_impl_me, ops, teff_impl_v));                                     \
    while (teff_impl_batch_next(&teff_impl_job, &teff_impl_me, ops, teff_impl_v)) {                                    \
      TEFF_IMPL_EACH_ITEM { TEFF_IMPL_SCAN_FINAL(kernel, ops, __VA_ARGS__) }                                           \
    }                                                                                                                  \
  }

#define TEFF_IMPL_SCAN_VALUE(kernel, ops, ...)                                                                         \
  teff_impl_T *const teff_impl_acc = (teff_impl_T *)teff_impl_me.values + teff_impl_n;                                 \
  ops.identity(teff_impl_acc);                                                                                         \
  TEFF_IMPL_CALL(kernel, (TEFF_IMPL_INDICES_1, teff_impl_acc, false), __VA_ARGS__)

#define TEFF_IMPL_SCAN_FINAL(kernel, ops, ...)                                                                         \
  teff_impl_T teff_impl_acc = teff_impl_tiles;                                                                         \
  ops.join(&teff_impl_acc, (teff_impl_T *)teff_impl_me.values + teff_impl_n);                                          \
  TEFF_IMPL_CALL(kernel, (TEFF_IMPL_INDICES_1, &teff_impl_acc, true), __VA_ARGS__)

/* The innermost loop, over the thread's current run, and a kernel's leading arguments in it. */
#define TEFF_IMPL_EACH_ITEM                                                                                            \
  TEFF_IMPL_VECTORIZE for (teff_index teff_impl_n = 0; teff_impl_n < teff_impl_me.run.count; teff_impl_n++)
#define TEFF_IMPL_INDICES_1 teff_impl_me.run.first + teff_impl_n
#define TEFF_IMPL_INDICES_2 teff_impl_me.run.j, TEFF_IMPL_INDICES_1
#define TEFF_IMPL_INDICES_3 teff_impl_me.run.i, TEFF_IMPL_INDICES_2
// clang-format on

#endif
