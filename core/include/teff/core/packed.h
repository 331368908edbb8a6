/* A launch's captured arguments as the bytes of its record, and back. */
#ifndef TEFF_CORE_PACKED_H
#define TEFF_CORE_PACKED_H

#include <teff/core/arguments.h>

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
// clang-format on

#endif
