/* The OpenMP launches. C has no way to pass a kernel and still inline it, so a launch makes two functions. The row is
   the innermost loop. The entry gives it to a thread's outer loops, which are plain inline functions. The library plans
   the launch, and calls the entry from its parallel region. */
#ifndef TEFF_BACKEND_LAUNCH_H
#define TEFF_BACKEND_LAUNCH_H

/* What these headers take from C, such as compound literals, C++ compilers accept with a warning. */
#ifdef __cplusplus
#pragma GCC system_header
#endif

#include <teff/core/c_launch.h>
#include <teff/core/checked.h>
#include <teff/openmp/loops/array.h>
#include <teff/openmp/loops/entry.h>
#include <teff/openmp/loops/fold.h>
#include <teff/openmp/loops/scan.h>
#include <teff/openmp/loops/visit.h>

#ifdef TEFF_IMPL_HIDES_MACROS
#pragma GCC system_header
#endif

// clang-format off
/* The entry has its own copy of the arguments, which no store of the kernel's can change. */
#define TEFF_IMPL_DESCRIBE(kind, name, rank, left, kernel, reducer, ...)                                               \
  static __thread teff_impl_habit teff_impl_site;                                                                      \
  TEFF_IMPL_CONSTANT_KERNEL(kernel);                                                                                   \
  TEFF_IMPL_ENTRY(teff_impl_work,                                                                                      \
    const teff_impl_A teff_impl_own = {TEFF_IMPL_EACH(TEFF_IMPL_OWN_FIELD, __VA_ARGS__) 0};                            \
    kind##_WORK(rank, left, TEFF_IMPL_OPS(reducer), kernel, TEFF_IMPL_LEADING(kind, rank, left, reducer),              \
                __VA_ARGS__))                                                                                          \
  static const teff_impl_cpu_kernel teff_impl_descriptor = {                                                           \
      {kind, sizeof(teff_impl_T), offsetof(teff_impl_A, teff_impl_end), teff_impl_fields}, &teff_impl_work,            \
      TEFF_IMPL_OPS_INITIALISER(reducer)}
#define TEFF_IMPL_RUN teff_impl_set_off(&teff_impl_this, &teff_impl_site)
#define TEFF_IMPL_OWN_FIELD(n, a) ((const teff_impl_A *)teff_impl_given->arguments)->teff_impl_##n,

/* A row can reach none of the caller's variables. */
#define TEFF_IMPL_CONSTANT_KERNEL(kernel)                                                                              \
  static __typeof__(*kernel) *const teff_impl_name_the_kernel_directly __attribute__((unused)) = kernel

/* Makes teff_impl_row, which runs along the axis `along`. `open` is an item's accumulator, and `close` follows its
   call. It stands inside the entry, since under an OpenMP `default` clause clang would capture it there. */
#define TEFF_IMPL_ROW(along, pragma, open, close, kernel, leading, ...)                                                \
  TEFF_IMPL_BODY(                                                                                                      \
    enum { teff_impl_along = along };                                                                                  \
    TEFF_IMPL_EACH(TEFF_IMPL_UNPACK, __VA_ARGS__)                                                                      \
    pragma for (teff_index teff_impl_n = 0; teff_impl_n < teff_impl_count; teff_impl_n++) {                            \
      teff_impl_T teff_impl_copy __attribute__((unused));                                                              \
      void *const teff_impl_acc __attribute__((unused)) = open;                                                        \
      TEFF_IMPL_QUIETLY(TEFF_IMPL_CALLEE(kernel, leading)(                                                             \
          TEFF_IMPL_LIST leading TEFF_IMPL_EACH(TEFF_IMPL_UNPACKED, __VA_ARGS__)))                                     \
      close;                                                                                                           \
    })
#define TEFF_IMPL_ITEM_INDEX(axis) teff_impl_at[axis] + (axis == teff_impl_along ? teff_impl_n : 0)
#define TEFF_IMPL_NTH_SLOT (teff_impl_T *)teff_impl_slots + teff_impl_n

/* Given a constant variable, gcc does not copy it for each call of a kernel whose parameter is const. */
#define TEFF_IMPL_UNPACK(n, a)                                                                                         \
  const __typeof__(teff_impl_packed.teff_impl_##n) teff_impl_own##n =                                                  \
      ((const teff_impl_A *)teff_impl_from)->teff_impl_##n;
#define TEFF_IMPL_UNPACKED(n, a) , teff_impl_own##n

/* Declares teff_impl_v, with that many lanes. */
#define TEFF_IMPL_VARIABLES(lanes)                                                                                     \
  TEFF_IMPL_LANES_OF(teff_impl_T) teff_impl_T teff_impl_lanes[lanes];                                                  \
  teff_impl_T teff_impl_a, teff_impl_b, teff_impl_c, teff_impl_d, teff_impl_e, teff_impl_f;                            \
  const teff_impl_variables teff_impl_v = {                                                                            \
      (char *)teff_impl_lanes, &teff_impl_a, &teff_impl_b, &teff_impl_c, &teff_impl_d, &teff_impl_e, &teff_impl_f}
#define TEFF_IMPL_LANES_OF(T) TEFF_IMPL_ALIGNAS(64) TEFF_IMPL_ALIGNAS(T)

/* Each kind's row, and its outer loops. */
#define TEFF_IMPL_KIND_LOOP_WORK(rank, left, ops, ...)                                                                 \
  TEFF_IMPL_ROW(0, TEFF_IMPL_VECTORIZE, NULL, (void)0, __VA_ARGS__)                                                    \
  teff_impl_visit(teff_impl_given, rank, teff_impl_row, &teff_impl_own)

#define TEFF_IMPL_KIND_EXACT_WORK(rank, left, ops, ...)                                                                \
  TEFF_IMPL_ROW(0, TEFF_IMPL_VECTORIZE, teff_impl_term_open(teff_impl_slots, &teff_impl_copy),                         \
                teff_impl_term_close(teff_impl_slots, teff_impl_n, &teff_impl_copy), __VA_ARGS__)                      \
  teff_impl_gather(teff_impl_given, rank, teff_impl_row, &teff_impl_own)

#define TEFF_IMPL_KIND_REDUCE_WORK(rank, left, ops, ...)                                                               \
  TEFF_IMPL_ROW(0, TEFF_IMPL_VECTORIZE_ROW,                                                                            \
                teff_impl_lane_open(ops, (char *)teff_impl_slots, teff_impl_n, &teff_impl_copy),                       \
                teff_impl_lane_close(ops, (char *)teff_impl_slots, teff_impl_n, &teff_impl_copy), __VA_ARGS__)         \
  TEFF_IMPL_VARIABLES(TEFF_IMPL_BUNDLE);                                                                               \
  teff_impl_fold(teff_impl_given, rank, teff_impl_row, &teff_impl_own, ops, teff_impl_v)

#define TEFF_IMPL_KIND_SCAN_WORK(rank, left, ops, ...)                                                                 \
  TEFF_IMPL_ROW(0, TEFF_IMPL_VECTORIZE,                                                                                \
                teff_impl_scan_open(ops, teff_impl_slots, teff_impl_n, teff_impl_final, &teff_impl_copy),              \
                teff_impl_scan_close(ops, teff_impl_slots, teff_impl_n, teff_impl_final, &teff_impl_copy), __VA_ARGS__)\
  TEFF_IMPL_VARIABLES(1);                                                                                              \
  teff_impl_scan_batches(teff_impl_given, teff_impl_row, &teff_impl_own, ops, teff_impl_v)

#define TEFF_IMPL_KIND_VIEW_WORK TEFF_IMPL_KIND_ARRAY_WORK
#define TEFF_IMPL_KIND_ARRAY_WORK(rank, left, ops, ...)                                                                \
  TEFF_IMPL_ROW(!left, TEFF_IMPL_ARRAY_ROW, TEFF_IMPL_NTH_SLOT, (void)0, __VA_ARGS__)                                  \
  TEFF_IMPL_VARIABLES(TEFF_IMPL_CHUNK_LANES);                                                                          \
  teff_impl_fold_array(teff_impl_given, left, teff_impl_row, &teff_impl_own, ops, teff_impl_v)

#define TEFF_IMPL_KIND_ARRAY_SCAN_WORK(rank, left, ops, ...)                                                           \
  TEFF_IMPL_ROW(0, TEFF_IMPL_VECTORIZE, teff_impl_slots, (void)0, __VA_ARGS__)                                         \
  TEFF_IMPL_VARIABLES(1);                                                                                              \
  teff_impl_scan_array(teff_impl_given, teff_impl_row, &teff_impl_own, ops, teff_impl_v)
// clang-format on

#endif
