/* long and long long are two types for one set of numbers, and int64_t is only one of them. These let a call take a
   pointer to either. */
#ifndef TEFF_BASE_TWINS_H
#define TEFF_BASE_TWINS_H

#include <teff/base/compiler.h>

/* The ones that int64_t and uint64_t are not. */
#if __SIZEOF_LONG__ == 8
typedef long long teff_impl_twin_i64;
typedef unsigned long long teff_impl_twin_u64;
#else
typedef int64_t teff_impl_twin_i64;
typedef uint64_t teff_impl_twin_u64;
#endif

/* For reaching an object of either type, which a compiler would otherwise take for two objects. */
typedef int64_t __attribute__((may_alias)) teff_impl_either_i64;
typedef uint64_t __attribute__((may_alias)) teff_impl_either_u64;

/* TEFF_IMPL_WHICHEVER(own, twin, pointer) takes three pointers, and evaluates none. It is the type of `twin` if
   `pointer` has that, and else the type of `own`. */
#ifdef __cplusplus
template <class Own, class Twin> TEFF_IMPL_HOST_DEVICE Twin *teff_impl_whichever(Own *, Twin *, Twin *);
template <class Own, class Twin, class Other> TEFF_IMPL_HOST_DEVICE Own *teff_impl_whichever(Own *, Twin *, Other);
#define TEFF_IMPL_WHICHEVER(own, twin, pointer) decltype(teff_impl_whichever(own, twin, pointer))
#else
// clang-format off
#define TEFF_IMPL_WHICHEVER(own, twin, pointer) \
  __typeof__(__extension__ _Generic(pointer, __typeof__(twin): (twin), default: (own)))
// clang-format on
#endif

/* Whether two pointers lead to one type, const aside, or to twins. For calls that only copy bytes. */
#define TEFF_IMPL_ALIKE(a, b)                                                                       \
  (TEFF_IMPL_POINTS_TO(a, __typeof__(*(b))) || TEFF_IMPL_BOTH(a, b, int64_t, teff_impl_twin_i64) || \
   TEFF_IMPL_BOTH(a, b, uint64_t, teff_impl_twin_u64))
#define TEFF_IMPL_BOTH(a, b, T, Twin)                             \
  ((TEFF_IMPL_POINTS_TO(a, T) || TEFF_IMPL_POINTS_TO(a, Twin)) && \
   (TEFF_IMPL_POINTS_TO(b, T) || TEFF_IMPL_POINTS_TO(b, Twin)))
#define TEFF_IMPL_POINTS_TO(pointer, T) TEFF_IMPL_SAME_TYPE(const __typeof__(*(pointer)) *, const T *)

/* `pointer` as an int64_t * or a uint64_t *, for the suffix i64 or u64. Other pointers draw an assignment's errors. */
#define TEFF_IMPL_AS_i64(pointer) TEFF_IMPL_AS(int64_t, teff_impl_twin_i64, pointer)
#define TEFF_IMPL_AS_u64(pointer) TEFF_IMPL_AS(uint64_t, teff_impl_twin_u64, pointer)
#define TEFF_IMPL_AS(T, Twin, pointer)                                                   \
  __extension__({                                                                        \
    TEFF_IMPL_WHICHEVER((T *)0, (Twin *)0, pointer) const teff_impl_pointer = (pointer); \
    (T *)teff_impl_pointer;                                                              \
  })

#endif
