/* A launch's captured arguments as the bytes of its record, and back. */
#ifndef TEFF_CORE_PACKED_H
#define TEFF_CORE_PACKED_H

#include <teff/core/arguments.h>

#ifdef TEFF_IMPL_HIDES_MACROS
#pragma GCC system_header
#endif

// clang-format off
/* After TEFF_IMPL_CAPTURE, declares the struct teff_impl_A and the variable teff_impl_packed. The arguments take
   TEFF_IMPL_PACKED_BYTES of it, as the last field is only there to keep it from being empty. */
#define TEFF_IMPL_PACK(...)                                                                                            \
  typedef struct { TEFF_IMPL_EACH(TEFF_IMPL_FIELD, __VA_ARGS__) char teff_impl_end; } teff_impl_A;                     \
  TEFF_IMPL_FILL_PACKED(__VA_ARGS__)
#define TEFF_IMPL_PACKED_BYTES offsetof(teff_impl_A, teff_impl_end)

#define TEFF_IMPL_IS_POINTER(n) (__builtin_classify_type(teff_impl_arg##n) == 5)

#ifdef __cplusplus
#define TEFF_IMPL_FIELD(n, a) decltype(teff_impl_parameter<n>(teff_impl_K())) teff_impl_##n;
#define TEFF_IMPL_FILL_PACKED(...) teff_impl_A teff_impl_packed = {TEFF_IMPL_EACH(TEFF_IMPL_PUT, __VA_ARGS__) 0}
#define TEFF_IMPL_PUT(n, a) teff_impl_arg##n,
#else
/* Every pointer travels as a void *, since a struct cannot hold one to a variable-length array. */
#define TEFF_IMPL_FIELD(n, a)                                                                                          \
  __typeof__(((void)0, __builtin_choose_expr(TEFF_IMPL_IS_POINTER(n), (void *)0, teff_impl_arg##n))) teff_impl_##n;
#define TEFF_IMPL_FILL_PACKED(...)                                                                                     \
  teff_impl_A teff_impl_packed;                                                                                        \
  TEFF_IMPL_EACH(TEFF_IMPL_PUT, __VA_ARGS__) (void)teff_impl_packed
#define TEFF_IMPL_PUT(n, a)                                                                                            \
  __builtin_memcpy((char *)&teff_impl_packed + offsetof(teff_impl_A, teff_impl_##n), (const void *)&teff_impl_arg##n,  \
                   sizeof teff_impl_packed.teff_impl_##n);
#endif

/* An initialiser of an argument's offset, its size, and whether it is a pointer. */
#define TEFF_IMPL_PARAMETER(n, a)                                                                                      \
  {offsetof(teff_impl_A, teff_impl_##n), sizeof teff_impl_packed.teff_impl_##n, TEFF_IMPL_IS_POINTER(n)},

/* Declare teff_impl_T, the type of the launch's value, and teff_impl_out. */
#define TEFF_IMPL_NO_RESULT typedef char teff_impl_T; void *const teff_impl_out = NULL
#define TEFF_IMPL_RESULT(reducer, result)                                                                              \
  typedef TEFF_IMPL_FOLDED_TYPE(reducer, result) teff_impl_T;                                                          \
  TEFF_IMPL_STRICTLY(teff_impl_T *const teff_impl_out = result)(void)0

/* What kernels take before their arguments, in terms of teff_impl_at, teff_impl_acc and teff_impl_final. `acc` leads
   to a team, or in a league to two pointers: to the team, and to its value. */
#define TEFF_IMPL_INDICES(rank, left) TEFF_IMPL_AXES(rank, left, TEFF_IMPL_INDEX)
#define TEFF_IMPL_INDEX(axis) teff_impl_at[axis]
#define TEFF_IMPL_ACC (teff_impl_T *)teff_impl_acc
#define TEFF_IMPL_LEADING_SCAN (*teff_impl_at, TEFF_IMPL_ACC, teff_impl_final)
#define TEFF_IMPL_LEADING_ARRAY teff_impl_at[0], teff_impl_at[1], TEFF_IMPL_ACC
#define TEFF_IMPL_LEADING_ARRAY_SCAN TEFF_IMPL_LEADING_ARRAY, teff_impl_final
#define TEFF_IMPL_LEADING_TEAM (*(teff_team *)teff_impl_acc)
#define TEFF_IMPL_LEADING_LEAGUE (*(teff_team *)((void **)teff_impl_acc)[0], (teff_impl_T *)((void **)teff_impl_acc)[1])
// clang-format on

#endif
