/* The atomic primitives of device code. They are atomic among the threads of one GPU. */
#ifndef TEFF_BACKEND_ATOMIC_H
#define TEFF_BACKEND_ATOMIC_H

#include <teff/backend/vendor.h>

#include <string.h>

TEFF_FUNCTION void teff_memory_fence(void) { teff_impl_vendor_fence(); }

template <class To, class From> TEFF_FUNCTION To teff_impl_rebit(From from) {
  static_assert(sizeof(To) == sizeof(From), "the sizes differ");
  To to;
  memcpy(&to, &from, sizeof to);
  return to;
}

/* The vendors' atomics take these types. */
template <size_t Bytes> struct teff_impl_atomic_word { typedef unsigned type; };
template <> struct teff_impl_atomic_word<8> { typedef unsigned long long type; };
template <class T> using teff_impl_word_of = typename teff_impl_atomic_word<sizeof(T)>::type;

/* A cell of 1 or 2 bytes is changed with the word around it, whose other bytes get what they had. */
template <class T> TEFF_FUNCTION T teff_impl_compare_exchange(T *p, T expected, T v) {
  typedef teff_impl_word_of<T> Word;
  if constexpr (sizeof(T) >= sizeof(Word)) {
    return teff_impl_rebit<T>(atomicCAS((Word *)p, teff_impl_rebit<Word>(expected), teff_impl_rebit<Word>(v)));
  } else {
    const Word place = (Word)((uintptr_t)p % sizeof(Word)), shift = 8 * place, mask = (1u << 8 * sizeof(T)) - 1;
    Word *const word = (Word *)((char *)p - place);
    for (Word held = *(volatile Word *)word;;) {
      if ((T)(held >> shift) != expected) return (T)(held >> shift);
      const Word found = atomicCAS(word, held, (held & ~(mask << shift)) | ((Word)v & mask) << shift);
      if (found == held) return expected;
      held = found;
    }
  }
}

#define TEFF_IMPL_DEVICE_ACCESS(s, T)                                                      \
  TEFF_FUNCTION T teff_impl_atomic_load_##s(const T *p) { return *(const volatile T *)p; } \
  TEFF_FUNCTION void teff_impl_atomic_store_##s(T *p, T v) { *(volatile T *)p = v; }       \
  TEFF_FUNCTION T teff_impl_atomic_compare_exchange_##s(T *p, T expected, T v) {           \
    return teff_impl_compare_exchange(p, expected, v);                                     \
  }

/* Defines teff_impl_device_<op>, which uses the hardware's operation where that is `sound` and else retries. The three
   expressions are over the cell `p`, the operand `v` and the value `held`. A cell that would not change is left alone,
   which spares minima and maxima most of their contention. */
#define TEFF_IMPL_DEVICE_OPERATION(op, sound, hardware, next)                    \
  template <class T> TEFF_FUNCTION T teff_impl_retry_##op(T *p, T v) {           \
    for (T held = *(volatile T *)p;;) {                                          \
      const T wanted = (T)(next);                                                \
      if (teff_impl_same_bits(&wanted, &held, sizeof held)) return held;         \
      const T found = teff_impl_compare_exchange(p, held, wanted);               \
      if (teff_impl_same_bits(&found, &held, sizeof held)) return held;          \
      held = found;                                                              \
    }                                                                            \
  }                                                                              \
  template <class T> TEFF_FUNCTION T teff_impl_device_##op(T *p, T v) {          \
    if constexpr (sizeof(T) < 4)                                                 \
      return teff_impl_retry_##op(p, v);                                         \
    else                                                                         \
      return __builtin_expect(sound, 1) ? hardware : teff_impl_retry_##op(p, v); \
  }
#define TEFF_IMPL_ON_BITS(function) \
  teff_impl_rebit<T>(function((teff_impl_word_of<T> *)p, teff_impl_rebit<teff_impl_word_of<T>>(v)))

#define TEFF_IMPL_HARDWARE_EXTREME(op, function)                          \
  template <class T> TEFF_FUNCTION T teff_impl_hardware_##op(T *p, T v) { \
    if constexpr ((T)-1 > (T)0)                                           \
      return TEFF_IMPL_ON_BITS(function);                                 \
    else if constexpr (sizeof(T) == 4)                                    \
      return function(p, v);                                              \
    else                                                                  \
      return teff_impl_vendor_##op##_i64((int64_t *)p, v);                \
  }
TEFF_IMPL_HARDWARE_EXTREME(min, atomicMin)
TEFF_IMPL_HARDWARE_EXTREME(max, atomicMax)

/* NVIDIA's float addition flushes a subnormal cell or sum. With an operand this large, the first is lost in the
   rounding anyway, and the second cannot arise. */
TEFF_FUNCTION bool teff_impl_survives_flushing(float v) { return !(v > -0x1p-100f && v < 0x1p-100f); }
TEFF_FUNCTION bool teff_impl_survives_flushing(double) { return true; }

/* Every bus carries these two, and compare-exchange. */
TEFF_IMPL_DEVICE_OPERATION(exchange, true, TEFF_IMPL_ON_BITS(atomicExch), v)
TEFF_IMPL_DEVICE_OPERATION(add, true, TEFF_IMPL_ON_BITS(atomicAdd), (uint64_t)held + (uint64_t)v)

TEFF_IMPL_DEVICE_OPERATION(fetch_and, teff_impl_vendor_has_all_atomics(p), TEFF_IMPL_ON_BITS(atomicAnd), (held & v))
TEFF_IMPL_DEVICE_OPERATION(fetch_or, teff_impl_vendor_has_all_atomics(p), TEFF_IMPL_ON_BITS(atomicOr), held | v)
TEFF_IMPL_DEVICE_OPERATION(fetch_xor, teff_impl_vendor_has_all_atomics(p), TEFF_IMPL_ON_BITS(atomicXor), held ^ v)
TEFF_IMPL_DEVICE_OPERATION(min, teff_impl_vendor_has_all_atomics(p), teff_impl_hardware_min(p, v), v < held ? v : held)
TEFF_IMPL_DEVICE_OPERATION(max, teff_impl_vendor_has_all_atomics(p), teff_impl_hardware_max(p, v), v > held ? v : held)
TEFF_IMPL_DEVICE_OPERATION(real_add, teff_impl_vendor_has_all_atomics(p) && teff_impl_survives_flushing(v),
                           atomicAdd(p, v), held + v)

#define TEFF_IMPL_DEVICE_PRIMITIVE(op, s, T, operation) \
  TEFF_FUNCTION T teff_impl_atomic_##op##_##s(T *p, T v) { return teff_impl_device_##operation(p, v); }

#define TEFF_IMPL_INTEGER_PRIMITIVES(s, T)               \
  TEFF_IMPL_DEVICE_ACCESS(s, T)                          \
  TEFF_IMPL_DEVICE_PRIMITIVE(exchange, s, T, exchange)   \
  TEFF_IMPL_DEVICE_PRIMITIVE(add, s, T, add)             \
  TEFF_IMPL_DEVICE_PRIMITIVE(fetch_and, s, T, fetch_and) \
  TEFF_IMPL_DEVICE_PRIMITIVE(fetch_or, s, T, fetch_or)   \
  TEFF_IMPL_DEVICE_PRIMITIVE(fetch_xor, s, T, fetch_xor) \
  TEFF_IMPL_DEVICE_PRIMITIVE(min, s, T, min)             \
  TEFF_IMPL_DEVICE_PRIMITIVE(max, s, T, max)

#define TEFF_IMPL_REAL_PRIMITIVES(s, T)                \
  TEFF_IMPL_DEVICE_ACCESS(s, T)                        \
  TEFF_IMPL_DEVICE_PRIMITIVE(exchange, s, T, exchange) \
  TEFF_IMPL_DEVICE_PRIMITIVE(add, s, T, real_add)

#endif
