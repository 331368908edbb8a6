/* The OpenMP launches. C has no way to pass a kernel and still inline it, so each of these macros captures the
   arguments and makes two functions. The row is the innermost loop. The entry gives it to a thread's outer loops, which
   are plain inline functions. The library plans the launch, and calls the entry from its parallel region. */
#ifndef TEFF_BACKEND_LAUNCH_H
#define TEFF_BACKEND_LAUNCH_H

/* What these headers take from C, such as compound literals, C++ compilers accept with a warning. */
#ifdef __cplusplus
#pragma GCC system_header
#endif

#include <teff/core/checked.h>
#include <teff/core/packed.h>
#include <teff/openmp/loops/array.h>
#include <teff/openmp/loops/entry.h>
#include <teff/openmp/loops/fold.h>
#include <teff/openmp/loops/scan.h>
#include <teff/openmp/loops/visit.h>

#ifdef TEFF_IMPL_HIDES_MACROS
#pragma GCC system_header
#endif

// clang-format off
/* Captures and packs the arguments, which follow `sample` in the check. A row can reach none of the caller's variables,
   so the kernel must be a constant. */
#define TEFF_IMPL_TAKE(kernel, sample, ...)                                                                            \
  TEFF_IMPL_CAPTURE(kernel, sample, __VA_ARGS__);                                                                      \
  static __typeof__(*kernel) *const teff_impl_name_the_kernel_directly __attribute__((unused)) = kernel;               \
  TEFF_IMPL_PACK(__VA_ARGS__)

/* Makes teff_impl_row. `way` is the loop's pragma, the item's accumulator, and what follows its call. It stands inside
   the entry, since under an OpenMP `default` clause clang would capture it there. */
#define TEFF_IMPL_ROW_OF(kernel, leading, way, ...)                                                                    \
  TEFF_IMPL_BODY(TEFF_IMPL_EACH(TEFF_IMPL_UNPACK, __VA_ARGS__) TEFF_IMPL_EACH_ITEM(way, TEFF_IMPL_QUIETLY(             \
    TEFF_IMPL_CALLEE(kernel, leading)(TEFF_IMPL_LIST leading TEFF_IMPL_EACH(TEFF_IMPL_UNPACKED, __VA_ARGS__)))))

#define TEFF_IMPL_EACH_ITEM(way, ...) TEFF_IMPL_EACH_ITEM_(TEFF_IMPL_LIST way, __VA_ARGS__)
#define TEFF_IMPL_EACH_ITEM_(...) TEFF_IMPL_LOOP(__VA_ARGS__)
#define TEFF_IMPL_LOOP(pragma, open, close, ...)                                                                       \
  pragma for (teff_index teff_impl_n = 0; teff_impl_n < teff_impl_count; teff_impl_n++) {                              \
    const teff_index teff_impl_at[] __attribute__((unused)) = {teff_impl_first[0] + teff_impl_n, teff_impl_first[1],   \
        teff_impl_first[2], teff_impl_first[3], teff_impl_first[4], teff_impl_first[5]};                               \
    teff_impl_T teff_impl_copy __attribute__((unused));                                                                \
    void *const teff_impl_acc __attribute__((unused)) = open;                                                          \
    __VA_ARGS__                                                                                                        \
    close;                                                                                                             \
  }
#define TEFF_IMPL_IN_PLACE (TEFF_IMPL_VECTORIZE, (teff_impl_T *)teff_impl_slots + teff_impl_n, (void)0)
#define TEFF_IMPL_ONE_SLOT (TEFF_IMPL_VECTORIZE, teff_impl_slots, (void)0)

/* Given a constant variable, gcc does not copy it for each call of a kernel whose parameter is const. */
#define TEFF_IMPL_UNPACK(n, a)                                                                                         \
  const __typeof__(teff_impl_packed.teff_impl_##n) teff_impl_own##n =                                                  \
      ((const teff_impl_A *)teff_impl_from)->teff_impl_##n;
#define TEFF_IMPL_UNPACKED(n, a) , teff_impl_own##n

/* Makes the entry teff_impl_work, and declares the record teff_impl_this. `work` gets the thread's own copy of the
   arguments, which no store of the kernel's can change. `rest` ends the descriptor. */
#define TEFF_IMPL_RECORD(kind, call, name, rank, wait, rest, work, ...)                                                \
  TEFF_IMPL_FITS_RANK(rank, __VA_ARGS__);                                                                              \
  TEFF_IMPL_ENTRY(teff_impl_work,                                                                                      \
    const teff_impl_A teff_impl_own = {TEFF_IMPL_EACH(TEFF_IMPL_OWN_FIELD, __VA_ARGS__) 0}; TEFF_IMPL_LIST work)       \
  TEFF_IMPL_LIST_PARAMETERS(__VA_ARGS__)                                                                               \
  static const teff_impl_cpu_kernel teff_impl_descriptor = {                                                           \
      {kind, TEFF_IMPL_VALUE_BYTES(kind), TEFF_IMPL_PACKED_BYTES}, &teff_impl_work, TEFF_IMPL_PARAMETERS,              \
      TEFF_IMPL_LIST rest};                                                                                            \
  const teff_impl_record teff_impl_this = {                                                                            \
      {call, name, rank, teff_impl_ranges}, &teff_impl_descriptor.common, &teff_impl_packed, teff_impl_out, wait, NULL}
#define TEFF_IMPL_OWN_FIELD(n, a) ((const teff_impl_A *)teff_impl_given->arguments)->teff_impl_##n,
#define TEFF_IMPL_NO_OPS (NULL, {0, 0, NULL, NULL})
#define TEFF_IMPL_VALUE_BYTES(kind)                                                                                    \
  (kind == TEFF_IMPL_KIND_LOOP || kind == TEFF_IMPL_KIND_TEAMS ? 0 : sizeof(teff_impl_T))
#ifdef TEFF_CHECKED
#define TEFF_IMPL_LIST_PARAMETERS(...)                                                                                 \
  static const teff_impl_cpu_parameter teff_impl_parameters[] = {                                                      \
      TEFF_IMPL_EACH(TEFF_IMPL_PARAMETER, __VA_ARGS__) {0, 0, false}};
#define TEFF_IMPL_PARAMETERS teff_impl_parameters
#else
#define TEFF_IMPL_LIST_PARAMETERS(...)
#define TEFF_IMPL_PARAMETERS NULL
#endif

/* Declares teff_impl_v, with that many lanes. */
#define TEFF_IMPL_VARIABLES(lanes)                                                                                     \
  TEFF_IMPL_LANES_OF(teff_impl_T) teff_impl_T teff_impl_lanes[lanes];                                                  \
  teff_impl_T teff_impl_a, teff_impl_b, teff_impl_c, teff_impl_d, teff_impl_e, teff_impl_f;                            \
  const teff_impl_variables teff_impl_v = {                                                                            \
      (char *)teff_impl_lanes, &teff_impl_a, &teff_impl_b, &teff_impl_c, &teff_impl_d, &teff_impl_e, &teff_impl_f}
#define TEFF_IMPL_LANES_OF(T) TEFF_IMPL_ALIGNAS(64) TEFF_IMPL_ALIGNAS(T)

#define TEFF_IMPL_FOR(call, name, rank, left, kernel, ranges, ...) __extension__({                                     \
  static __thread teff_impl_habit teff_impl_site;                                                                      \
  TEFF_IMPL_RANGES(rank, left, TEFF_IMPL_LIST ranges TEFF_IMPL_RANGE(TEFF_IMPL_HEAD(__VA_ARGS__)));                    \
  TEFF_IMPL_NO_RESULT;                                                                                                 \
  TEFF_IMPL_TAKE(kernel, (TEFF_IMPL_ANY_INDEX_##rank), __VA_ARGS__);                                                   \
  TEFF_IMPL_RECORD(TEFF_IMPL_KIND_LOOP, call, name, rank, false, TEFF_IMPL_NO_OPS, (                                   \
    TEFF_IMPL_ROW_OF(kernel, (TEFF_IMPL_INDICES(rank, left)), TEFF_IMPL_ONE_SLOT, __VA_ARGS__)                         \
    teff_impl_visit(teff_impl_given, rank, teff_impl_row, &teff_impl_own)), __VA_ARGS__);                              \
  teff_impl_set_off(&teff_impl_this, &teff_impl_site); })

#define TEFF_IMPL_REDUCE(call, name, rank, left, kernel, reducer, wait, ranges, ...) __extension__({                   \
  static __thread teff_impl_habit teff_impl_site;                                                                      \
  TEFF_IMPL_RANGES(rank, left, TEFF_IMPL_LIST ranges);                                                                 \
  TEFF_IMPL_RESULT(reducer, TEFF_IMPL_HEAD(__VA_ARGS__));                                                              \
  TEFF_IMPL_TAKE(kernel, (TEFF_IMPL_ANY_INDEX_##rank, teff_impl_out), __VA_ARGS__);                                    \
  TEFF_IMPL_IF_EXACT(reducer, TEFF_IMPL_EXACTLY, TEFF_IMPL_IN_ORDER)                                                   \
  (call, name, rank, kernel, (TEFF_IMPL_INDICES(rank, left), TEFF_IMPL_ACC), reducer, wait, __VA_ARGS__); })

#define TEFF_IMPL_AS_TERM                                                                                              \
  (TEFF_IMPL_VECTORIZE, teff_impl_term_open(teff_impl_slots, &teff_impl_copy),                                         \
   teff_impl_term_close(teff_impl_slots, teff_impl_n, &teff_impl_copy))
#define TEFF_IMPL_EXACTLY(call, name, rank, kernel, leading, reducer, wait, ...)                                       \
  TEFF_IMPL_RECORD(TEFF_IMPL_KIND_EXACT, call, name, rank, wait, TEFF_IMPL_NO_OPS, (                                   \
    TEFF_IMPL_ROW_OF(kernel, leading, TEFF_IMPL_AS_TERM, __VA_ARGS__)                                                  \
    teff_impl_gather(teff_impl_given, rank, teff_impl_row, &teff_impl_own)), __VA_ARGS__);                             \
  teff_impl_set_off(&teff_impl_this, &teff_impl_site)

#define TEFF_IMPL_IN_LANE(ops)                                                                                         \
  (TEFF_IMPL_VECTORIZE_ROW, teff_impl_lane_open(ops, (char *)teff_impl_slots, teff_impl_n, &teff_impl_copy),           \
   teff_impl_lane_close(ops, (char *)teff_impl_slots, teff_impl_n, &teff_impl_copy))
#define TEFF_IMPL_IN_ORDER(call, name, rank, kernel, leading, reducer, wait, ...)                                      \
  TEFF_IMPL_ENTRY(teff_impl_join_lanes,                                                                                \
    teff_impl_join_shared_lanes((const teff_impl_reduction *)teff_impl_given->job, TEFF_IMPL_OPS(reducer)))            \
  TEFF_IMPL_RECORD(TEFF_IMPL_KIND_REDUCE, call, name, rank, wait,                                                      \
                   (&teff_impl_join_lanes, TEFF_IMPL_OPS_INITIALISER(reducer)), (                                      \
    TEFF_IMPL_ROW_OF(kernel, leading, TEFF_IMPL_IN_LANE(TEFF_IMPL_OPS(reducer)), __VA_ARGS__)                          \
    TEFF_IMPL_VARIABLES(TEFF_IMPL_BUNDLE);                                                                             \
    teff_impl_fold(teff_impl_given, rank, teff_impl_row, &teff_impl_own, TEFF_IMPL_OPS(reducer), teff_impl_v)),        \
                   __VA_ARGS__);                                                                                       \
  teff_impl_set_off(&teff_impl_this, &teff_impl_site)

#define TEFF_IMPL_AS_PREFIX(ops)                                                                                       \
  (TEFF_IMPL_VECTORIZE, teff_impl_scan_open(ops, teff_impl_slots, teff_impl_n, teff_impl_final, &teff_impl_copy),      \
   teff_impl_scan_close(ops, teff_impl_slots, teff_impl_n, teff_impl_final, &teff_impl_copy))
#define TEFF_IMPL_SCAN(call, name, kernel, reducer, wait, range, ...) __extension__({                                  \
  const teff_range1 teff_impl_ranges[1] = {range};                                                                     \
  TEFF_IMPL_RESULT(reducer, TEFF_IMPL_HEAD(__VA_ARGS__));                                                              \
  TEFF_IMPL_TAKE(kernel, (TEFF_IMPL_ANY_INDEX_1, teff_impl_out, true), __VA_ARGS__);                                   \
  TEFF_IMPL_RECORD(TEFF_IMPL_KIND_SCAN, call, name, 1, wait, TEFF_IMPL_NO_OPS, (                                       \
    TEFF_IMPL_ROW_OF(kernel, TEFF_IMPL_LEADING_SCAN, TEFF_IMPL_AS_PREFIX(TEFF_IMPL_OPS(reducer)), __VA_ARGS__)         \
    TEFF_IMPL_VARIABLES(1);                                                                                            \
    teff_impl_scan_batches(teff_impl_given, teff_impl_row, &teff_impl_own, TEFF_IMPL_OPS(reducer), teff_impl_v)),      \
                   __VA_ARGS__);                                                                                       \
  teff_impl_set_off(&teff_impl_this, NULL); })

#define TEFF_IMPL_LOOPS_OF_ARRAY teff_impl_fold_array
#define TEFF_IMPL_LOOPS_OF_ARRAY_SCAN teff_impl_scan_array
#define TEFF_IMPL_ARRAY(call, name, kind, left, kernel, reducer, wait, ranges, offsets, ...) __extension__({           \
  TEFF_IMPL_RANGES(2, left, TEFF_IMPL_LIST ranges);                                                                    \
  TEFF_IMPL_RESULT(reducer, TEFF_IMPL_HEAD(__VA_ARGS__));                                                              \
  TEFF_IMPL_TAKE(kernel, (TEFF_IMPL_SAMPLE_##kind), __VA_ARGS__);                                                      \
  TEFF_IMPL_RECORD(TEFF_IMPL_KIND_##kind, call, name, 2, wait, (NULL, TEFF_IMPL_OPS_INITIALISER(reducer)), (           \
    TEFF_IMPL_ROW_OF(kernel, (TEFF_IMPL_LEADING_##kind), TEFF_IMPL_ONE_SLOT, __VA_ARGS__)                              \
    TEFF_IMPL_VARIABLES(TEFF_IMPL_CHUNK_LANES);                                                                        \
    TEFF_IMPL_LOOPS_OF_##kind(teff_impl_given, left, teff_impl_row, &teff_impl_own, TEFF_IMPL_OPS(reducer),            \
                              teff_impl_v)), __VA_ARGS__);                                                             \
  teff_impl_run_array(&teff_impl_this, offsets); })
// clang-format on

#endif
