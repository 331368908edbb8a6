/* The launches of C, on any backend. Each captures its arguments, packs them in a record, and runs that.

   A backend that includes this defines two macros. The first declares teff_impl_descriptor, whose entry calls the
   kernel with TEFF_IMPL_LEADING and the arguments in teff_impl_A. The second is an expression that runs teff_impl_this.
     TEFF_IMPL_DESCRIBE(kind, name, rank, left, kernel, reducer, unused, args...)
     TEFF_IMPL_RUN */
#ifndef TEFF_CORE_C_LAUNCH_H
#define TEFF_CORE_C_LAUNCH_H

#include <teff/core/arguments.h>
#include <teff/core/record.h>

/* The reducer of a launch that has no result. */
typedef char teff_impl_none_teff_value, teff_impl_none_teff_twin;
#define teff_impl_none_teff_identity NULL
#define teff_impl_none_teff_join NULL

#ifdef TEFF_IMPL_HIDES_MACROS
#pragma GCC system_header
#endif

// clang-format off
#define TEFF_IMPL_FOR(call, name, rank, left, kernel, ranges, ...)                                                     \
  TEFF_IMPL_LAUNCH(TEFF_IMPL_KIND_LOOP, call, name, rank, left, kernel, teff_impl_none, false,                         \
                   (TEFF_IMPL_LIST ranges TEFF_IMPL_RANGE(TEFF_IMPL_HEAD(__VA_ARGS__))), TEFF_IMPL_NO_OFFSETS, NULL,   \
                   __VA_ARGS__)
#define TEFF_IMPL_TEAMS(call, name, kernel, ...)                                                                       \
  TEFF_IMPL_LAUNCH(TEFF_IMPL_KIND_TEAMS, call, name, 1, 0, kernel, teff_impl_none, false,                              \
                   (TEFF_IMPL_RANGE(TEFF_IMPL_HEAD(__VA_ARGS__))), TEFF_IMPL_NO_OFFSETS, NULL, __VA_ARGS__)
#define TEFF_IMPL_FOLD(kind, call, name, rank, left, kernel, reducer, wait, ranges, offsets, ...)                      \
  TEFF_IMPL_LAUNCH(kind, call, name, rank, left, kernel, reducer, wait, ranges, offsets, TEFF_IMPL_HEAD(__VA_ARGS__),  \
                   __VA_ARGS__)

#define TEFF_IMPL_LAUNCH(kind, call, name, rank, is_left, kernel, reducer, wait, ranges, offsets, result, ...)         \
  __extension__({                                                                                                      \
    teff_range1 teff_impl_ranges[rank] = {TEFF_IMPL_LIST ranges};                                                      \
    teff_impl_ranges->left = is_left;                                                                                  \
    TEFF_IMPL_TAKE(kind, rank, kernel, reducer, result, __VA_ARGS__);                                                  \
    static const teff_impl_field teff_impl_fields[] = {TEFF_IMPL_EACH(TEFF_IMPL_FIELD_AT, __VA_ARGS__) {0, 0, false}}; \
    TEFF_IMPL_DESCRIBE(kind, name, rank, is_left, kernel, reducer, __VA_ARGS__);                                       \
    const teff_impl_record teff_impl_this = {                                                                          \
        {call, name, rank, teff_impl_ranges}, &teff_impl_descriptor.common, &teff_impl_packed, teff_impl_out, wait,    \
        offsets};                                                                                                      \
    TEFF_IMPL_RUN; })

/* Declares teff_impl_out, which points to a teff_impl_T, and teff_impl_packed, which is a teff_impl_A. The last field
   of that is only there to keep it from being empty. */
#define TEFF_IMPL_TAKE(kind, rank, kernel, reducer, result, ...)                                                       \
  typedef TEFF_IMPL_FOLDED_TYPE(reducer, result) teff_impl_T;                                                          \
  TEFF_IMPL_STRICTLY(teff_impl_T *const teff_impl_out = result)                                                        \
  TEFF_IMPL_CAPTURE(rank, kernel, (kind##_TAKES(rank, 0, reducer, TEFF_IMPL_ANY)), __VA_ARGS__);                       \
  typedef struct { TEFF_IMPL_EACH(TEFF_IMPL_FIELD, __VA_ARGS__) char teff_impl_end; } teff_impl_A;                     \
  TEFF_IMPL_PACK(__VA_ARGS__)

#define TEFF_IMPL_IS_POINTER(n) (__builtin_classify_type(teff_impl_arg##n) == 5)
#define TEFF_IMPL_FIELD_AT(n, a)                                                                                       \
  {offsetof(teff_impl_A, teff_impl_##n), sizeof teff_impl_packed.teff_impl_##n, TEFF_IMPL_IS_POINTER(n)},

#ifdef __cplusplus
#define TEFF_IMPL_FIELD(n, a) decltype(teff_impl_parameter<n>(teff_impl_K())) teff_impl_##n;
#define TEFF_IMPL_PACK(...) teff_impl_A teff_impl_packed = {TEFF_IMPL_EACH(TEFF_IMPL_PUT, __VA_ARGS__) 0}
#define TEFF_IMPL_PUT(n, a) teff_impl_arg##n,
#else
/* Every pointer travels as a void *, since a struct cannot hold one to a variable-length array. */
#define TEFF_IMPL_FIELD(n, a)                                                                                          \
  __typeof__(((void)0, __builtin_choose_expr(TEFF_IMPL_IS_POINTER(n), (void *)0, teff_impl_arg##n))) teff_impl_##n;
#define TEFF_IMPL_PACK(...)                                                                                            \
  teff_impl_A teff_impl_packed;                                                                                        \
  TEFF_IMPL_EACH(TEFF_IMPL_PUT, __VA_ARGS__) (void)teff_impl_packed
#define TEFF_IMPL_PUT(n, a)                                                                                            \
  __builtin_memcpy((char *)&teff_impl_packed + offsetof(teff_impl_A, teff_impl_##n), (const void *)&teff_impl_arg##n,  \
                   sizeof teff_impl_packed.teff_impl_##n);
#endif

/* What a call that never runs gives the kernel. An int parameter would cut the index, so that the compiler says so. */
#define TEFF_IMPL_ANY_INDEX(axis) INT64_MAX
#define TEFF_IMPL_ANY_ACC(reducer) teff_impl_out
#define TEFF_IMPL_ANY_FINAL true

/* What an entry gives it, from teff_impl_at, teff_impl_acc and teff_impl_final. The backend has TEFF_IMPL_ITEM_INDEX. A
   team is found by its index, which is its first field. */
#define TEFF_IMPL_LEADING(kind, rank, left, reducer) (kind##_TAKES(rank, left, reducer, TEFF_IMPL_ITEM))
#define TEFF_IMPL_ITEM_TEAM *(const teff_team *)teff_impl_at
#define TEFF_IMPL_ITEM_ACC(reducer) (teff_impl_T *)teff_impl_acc
#define TEFF_IMPL_ITEM_FINAL teff_impl_final
// clang-format on

#endif
