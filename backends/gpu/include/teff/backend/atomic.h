/* The atomic primitives of device code. They are atomic among the threads of one GPU. */
#ifndef TEFF_BACKEND_ATOMIC_H
#define TEFF_BACKEND_ATOMIC_H

#include <teff/backend/vendor.h>

#include <string.h>

TEFF_FUNCTION void teff_memory_fence(void) { __threadfence(); }

template <class To, class From> TEFF_FUNCTION To teff_impl_rebit(From from) {
  static_assert(sizeof(To) == sizeof(From), "the sizes differ");
  To to;
  memcpy(&to, &from, sizeof to);
  return to;
}

/* The vendors' atomics take these types. */
typedef unsigned teff_impl_bits_i32, teff_impl_bits_u32, teff_impl_bits_f32;
typedef unsigned long long teff_impl_bits_i64, teff_impl_bits_u64, teff_impl_bits_f64;

#define TEFF_IMPL_ON_BITS(op, s, T, function)                                                             \
  TEFF_FUNCTION T teff_impl_atomic_##op##_##s(T *p, T v) {                                                \
    return teff_impl_rebit<T>(function((teff_impl_bits_##s *)p, teff_impl_rebit<teff_impl_bits_##s>(v))); \
  }

#define TEFF_IMPL_DEVICE_ACCESS(s, T)                                                                           \
  TEFF_FUNCTION T teff_impl_atomic_load_##s(const T *p) { return *(const volatile T *)p; }                      \
  TEFF_FUNCTION void teff_impl_atomic_store_##s(T *p, T v) { *(volatile T *)p = v; }                            \
  TEFF_IMPL_ON_BITS(exchange, s, T, atomicExch)                                                                 \
  TEFF_FUNCTION T teff_impl_atomic_compare_exchange_##s(T *p, T expected, T v) {                                \
    typedef teff_impl_bits_##s Bits;                                                                            \
    return teff_impl_rebit<T>(atomicCAS((Bits *)p, teff_impl_rebit<Bits>(expected), teff_impl_rebit<Bits>(v))); \
  }

#define TEFF_IMPL_DEVICE_EXTREME(op, function)                                                        \
  TEFF_IMPL_ON_BITS(op, u32, uint32_t, function)                                                      \
  TEFF_IMPL_ON_BITS(op, u64, uint64_t, function)                                                      \
  TEFF_FUNCTION int32_t teff_impl_atomic_##op##_i32(int32_t *p, int32_t v) { return function(p, v); } \
  TEFF_FUNCTION int64_t teff_impl_atomic_##op##_i64(int64_t *p, int64_t v) { return teff_impl_vendor_##op##_i64(p, v); }

TEFF_IMPL_DEVICE_EXTREME(min, atomicMin)
TEFF_IMPL_DEVICE_EXTREME(max, atomicMax)

#define TEFF_IMPL_INTEGER_PRIMITIVES(s, T)      \
  TEFF_IMPL_DEVICE_ACCESS(s, T)                 \
  TEFF_IMPL_ON_BITS(add, s, T, atomicAdd)       \
  TEFF_IMPL_ON_BITS(fetch_and, s, T, atomicAnd) \
  TEFF_IMPL_ON_BITS(fetch_or, s, T, atomicOr)   \
  TEFF_IMPL_ON_BITS(fetch_xor, s, T, atomicXor)

#define TEFF_IMPL_REAL_PRIMITIVES(s, T) \
  TEFF_IMPL_DEVICE_ACCESS(s, T)         \
  TEFF_FUNCTION T teff_impl_atomic_add_##s(T *p, T v) { return atomicAdd(p, v); }

#endif
