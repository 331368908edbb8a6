/* The atomic primitives of host code, and of device sources, where the device compiler replaces each instruction.
   <teff/core/atomic.h> builds the rest on them. */
#ifndef TEFF_CORE_ATOMIC_BUILTINS_H
#define TEFF_CORE_ATOMIC_BUILTINS_H

#include <teff/base/compiler.h>

/* Orders this thread's earlier memory accesses before its later ones, as every other thread sees them. */
TEFF_FUNCTION void teff_memory_fence(void) { __atomic_thread_fence(__ATOMIC_SEQ_CST); }

#define TEFF_IMPL_HOST_ACCESS(s, T)                                                                     \
  TEFF_FUNCTION T teff_impl_atomic_load_##s(const T *p) {                                               \
    T held;                                                                                             \
    __atomic_load(p, &held, __ATOMIC_RELAXED);                                                          \
    return held;                                                                                        \
  }                                                                                                     \
  TEFF_FUNCTION void teff_impl_atomic_store_##s(T *p, T v) { __atomic_store(p, &v, __ATOMIC_RELAXED); } \
  TEFF_FUNCTION T teff_impl_atomic_exchange_##s(T *p, T v) {                                            \
    T held;                                                                                             \
    __atomic_exchange(p, &v, &held, __ATOMIC_RELAXED);                                                  \
    return held;                                                                                        \
  }                                                                                                     \
  TEFF_FUNCTION T teff_impl_atomic_compare_exchange_##s(T *p, T expected, T v) {                        \
    __atomic_compare_exchange(p, &expected, &v, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);             \
    return expected;                                                                                    \
  }

#define TEFF_IMPL_HOST_FETCH(op, s, T) \
  TEFF_FUNCTION T teff_impl_atomic_##op##_##s(T *p, T v) { return __atomic_##op(p, v, __ATOMIC_RELAXED); }

/* A GPU has instructions for these, which clang can name. */
#ifdef TEFF_IMPL_DEVICE_PASS
#define TEFF_IMPL_GPU_OR_RETRY(op, s, T, needed, next) \
  TEFF_FUNCTION T teff_impl_atomic_##op##_##s(T *p, T v) { return __atomic_fetch_##op(p, v, __ATOMIC_RELAXED); }
#else
#define TEFF_IMPL_GPU_OR_RETRY TEFF_IMPL_RETRY
#endif

#define TEFF_IMPL_INTEGER_PRIMITIVES(s, T)                                                                   \
  TEFF_IMPL_HOST_ACCESS(s, T)                                                                                \
  TEFF_FUNCTION T teff_impl_atomic_add_##s(T *p, T v) { return __atomic_fetch_add(p, v, __ATOMIC_RELAXED); } \
  TEFF_IMPL_HOST_FETCH(fetch_and, s, T)                                                                      \
  TEFF_IMPL_HOST_FETCH(fetch_or, s, T)                                                                       \
  TEFF_IMPL_HOST_FETCH(fetch_xor, s, T)                                                                      \
  TEFF_IMPL_GPU_OR_RETRY(min, s, T, v < held, v)                                                             \
  TEFF_IMPL_GPU_OR_RETRY(max, s, T, v > held, v)

#define TEFF_IMPL_REAL_PRIMITIVES(s, T) \
  TEFF_IMPL_HOST_ACCESS(s, T)           \
  TEFF_IMPL_GPU_OR_RETRY(add, s, T, true, held + v)

#endif
