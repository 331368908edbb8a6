/* Relaxed atomic operations on every integer type from char up, float and double, for kernels and host code. */
#ifndef TEFF_CORE_ATOMIC_H
#define TEFF_CORE_ATOMIC_H

#include <teff/core/extremes.h>

/* Each takes its type from the pointer, and all but the store return the value that the cell held before. */
#define teff_atomic_add(p, v) TEFF_IMPL_ATOMIC(add, p)(p, v)
#define teff_atomic_sub(p, v) TEFF_IMPL_ATOMIC(sub, p)(p, v)
#define teff_atomic_min(p, v) TEFF_IMPL_ATOMIC(min, p)(p, v)
#define teff_atomic_max(p, v) TEFF_IMPL_ATOMIC(max, p)(p, v)
#define teff_atomic_and(p, v) TEFF_IMPL_INTEGER_ATOMIC(fetch_and, p)(p, v)
#define teff_atomic_or(p, v) TEFF_IMPL_INTEGER_ATOMIC(fetch_or, p)(p, v)
#define teff_atomic_xor(p, v) TEFF_IMPL_INTEGER_ATOMIC(fetch_xor, p)(p, v)
#define teff_atomic_exchange(p, v) TEFF_IMPL_ATOMIC(exchange, p)(p, v)
#define teff_atomic_load(p) TEFF_IMPL_ATOMIC(load, p)(p)
#define teff_atomic_store(p, v) TEFF_IMPL_ATOMIC(store, p)(p, v)

/* Stores `desired` if the cell has the bits of `expected`. */
#define teff_atomic_compare_exchange(p, expected, desired) TEFF_IMPL_ATOMIC(compare_exchange, p)(p, expected, desired)

/* An operation that the hardware lacks. `needed` and `next` are expressions over the operand `v` and the value `held`.
   Bits are compared, or a cell holding NaN would never be done. */
#define TEFF_IMPL_RETRY(op, s, T, needed, next)                             \
  TEFF_FUNCTION T teff_impl_atomic_##op##_##s(T *p, T v) {                  \
    T held = teff_impl_atomic_load_##s(p);                                  \
    while (needed) {                                                        \
      const T found = teff_impl_atomic_compare_exchange_##s(p, held, next); \
      if (teff_impl_same_bits(&found, &held, sizeof held)) break;           \
      held = found;                                                         \
    }                                                                       \
    return held;                                                            \
  }

TEFF_IMPL_INLINE bool teff_impl_same_bits(const void *a, const void *b, size_t size) {
  uint64_t a_bits = 0, b_bits = 0;
  memcpy(&a_bits, a, size);
  memcpy(&b_bits, b, size);
  return a_bits == b_bits;
}

#if defined(TEFF_IMPL_DEVICE_PASS) && defined(__cplusplus)
#include <teff/backend/atomic.h>
#else
#include <teff/core/atomic_builtins.h>
#endif

#define TEFF_IMPL_INTEGER_ATOMICS(s, T) \
  TEFF_IMPL_INTEGER_PRIMITIVES(s, T)    \
  TEFF_FUNCTION T teff_impl_atomic_sub_##s(T *p, T v) { return teff_impl_atomic_add_##s(p, (T)(0 - (uint64_t)v)); }

/* As in the reducers, NaN is skipped, whether it is the operand or is in the cell. */
#define TEFF_IMPL_REAL_ATOMICS(s, T)                                                              \
  TEFF_IMPL_REAL_PRIMITIVES(s, T)                                                                 \
  TEFF_FUNCTION T teff_impl_atomic_sub_##s(T *p, T v) { return teff_impl_atomic_add_##s(p, -v); } \
  TEFF_IMPL_RETRY(min, s, T, teff_impl_below_##s(v, held) || (held != held && v == v), v)         \
  TEFF_IMPL_RETRY(max, s, T, teff_impl_above_##s(v, held) || (held != held && v == v), v)

// clang-format off
#define TEFF_IMPL_EACH_INTEGER(X)                                                      \
  X(c, char) X(sc, signed char) X(uc, unsigned char) X(s, short) X(us, unsigned short) \
  X(i, int) X(ui, unsigned) X(l, long) X(ul, unsigned long) X(ll, long long) X(ull, unsigned long long)
// clang-format on

TEFF_IMPL_EACH_INTEGER(TEFF_IMPL_INTEGER_ATOMICS)
TEFF_IMPL_REAL_ATOMICS(f32, float)
TEFF_IMPL_REAL_ATOMICS(f64, double)

#ifdef __cplusplus
/* Overloads stand in for _Generic. */
#define TEFF_IMPL_ATOMIC(op, p) teff_impl_atomic_##op
#define TEFF_IMPL_INTEGER_ATOMIC(op, p) teff_impl_atomic_##op
#define TEFF_IMPL_ATOMIC_OVERLOAD(op, s, T) \
  TEFF_FUNCTION auto teff_impl_atomic_##op(T *p, T v) { return teff_impl_atomic_##op##_##s(p, v); }
#define TEFF_IMPL_ATOMIC_OVERLOADS(s, T)                                                     \
  TEFF_IMPL_ATOMIC_OVERLOAD(add, s, T)                                                       \
  TEFF_IMPL_ATOMIC_OVERLOAD(sub, s, T)                                                       \
  TEFF_IMPL_ATOMIC_OVERLOAD(min, s, T)                                                       \
  TEFF_IMPL_ATOMIC_OVERLOAD(max, s, T)                                                       \
  TEFF_IMPL_ATOMIC_OVERLOAD(exchange, s, T)                                                  \
  TEFF_IMPL_ATOMIC_OVERLOAD(store, s, T)                                                     \
  TEFF_FUNCTION T teff_impl_atomic_load(const T *p) { return teff_impl_atomic_load_##s(p); } \
  TEFF_FUNCTION T teff_impl_atomic_compare_exchange(T *p, T expected, T v) {                 \
    return teff_impl_atomic_compare_exchange_##s(p, expected, v);                            \
  }
#define TEFF_IMPL_INTEGER_ATOMIC_OVERLOADS(s, T) \
  TEFF_IMPL_ATOMIC_OVERLOADS(s, T)               \
  TEFF_IMPL_ATOMIC_OVERLOAD(fetch_and, s, T)     \
  TEFF_IMPL_ATOMIC_OVERLOAD(fetch_or, s, T)      \
  TEFF_IMPL_ATOMIC_OVERLOAD(fetch_xor, s, T)

TEFF_IMPL_EACH_INTEGER(TEFF_IMPL_INTEGER_ATOMIC_OVERLOADS)
TEFF_IMPL_ATOMIC_OVERLOADS(f32, float)
TEFF_IMPL_ATOMIC_OVERLOADS(f64, double)
#else
// clang-format off
#define TEFF_IMPL_INTEGER_ATOMIC_CHOICES(f)                                                                 \
  char: f##_c, signed char: f##_sc, unsigned char: f##_uc, short: f##_s, unsigned short: f##_us, int: f##_i, \
  unsigned: f##_ui, long: f##_l, unsigned long: f##_ul, long long: f##_ll, unsigned long long: f##_ull
#define TEFF_IMPL_ATOMIC_CHOICES(f) TEFF_IMPL_INTEGER_ATOMIC_CHOICES(f), float: f##_f32, double: f##_f64
// clang-format on
#define TEFF_IMPL_ATOMIC(op, p) _Generic(*(p), TEFF_IMPL_ATOMIC_CHOICES(teff_impl_atomic_##op))
#define TEFF_IMPL_INTEGER_ATOMIC(op, p) _Generic(*(p), TEFF_IMPL_INTEGER_ATOMIC_CHOICES(teff_impl_atomic_##op))
#endif

#endif
