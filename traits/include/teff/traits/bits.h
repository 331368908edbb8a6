/* Bit casts: the same bits, read as another type of the same width. */
#ifndef TEFF_TRAITS_BITS_H
#define TEFF_TRAITS_BITS_H

#include <teff/base/compiler.h>

/* Each keeps every bit, of a NaN too. */
TEFF_IMPL_INLINE uint32_t teff_f32_as_u32(float x) {
  uint32_t bits;
  __builtin_memcpy(&bits, &x, sizeof bits);
  return bits;
}

TEFF_IMPL_INLINE float teff_u32_as_f32(uint32_t bits) {
  float x;
  __builtin_memcpy(&x, &bits, sizeof x);
  return x;
}

TEFF_IMPL_INLINE uint64_t teff_f64_as_u64(double x) {
  uint64_t bits;
  __builtin_memcpy(&bits, &x, sizeof bits);
  return bits;
}

TEFF_IMPL_INLINE double teff_u64_as_f64(uint64_t bits) {
  double x;
  __builtin_memcpy(&x, &bits, sizeof x);
  return x;
}

TEFF_IMPL_INLINE int32_t teff_f32_as_i32(float x) { return (int32_t)teff_f32_as_u32(x); }
TEFF_IMPL_INLINE float teff_i32_as_f32(int32_t bits) { return teff_u32_as_f32((uint32_t)bits); }
TEFF_IMPL_INLINE int64_t teff_f64_as_i64(double x) { return (int64_t)teff_f64_as_u64(x); }
TEFF_IMPL_INLINE double teff_i64_as_f64(int64_t bits) { return teff_u64_as_f64((uint64_t)bits); }

/* Before gcc 14 and clang 15, C only warns about a pointer passed as an integer. A unary plus makes that an error. */
#define teff_u32_as_f32(bits) teff_u32_as_f32(+(bits))
#define teff_i32_as_f32(bits) teff_i32_as_f32(+(bits))
#define teff_u64_as_f64(bits) teff_u64_as_f64(+(bits))
#define teff_i64_as_f64(bits) teff_i64_as_f64(+(bits))

#endif
