/* How the algorithms' macros read the types of their arrays. None evaluates its argument. */
#ifndef TEFF_ALGORITHMS_TYPES_H
#define TEFF_ALGORITHMS_TYPES_H

#include <teff/base/compiler.h>

typedef enum {
  TEFF_IMPL_KEY_I32,
  TEFF_IMPL_KEY_I64,
  TEFF_IMPL_KEY_U32,
  TEFF_IMPL_KEY_U64,
  TEFF_IMPL_KEY_F32,
  TEFF_IMPL_KEY_F64,
  TEFF_IMPL_KEY_LONG = sizeof(long) == 8 ? TEFF_IMPL_KEY_I64 : TEFF_IMPL_KEY_I32,
  TEFF_IMPL_KEY_UNSIGNED_LONG = sizeof(long) == 8 ? TEFF_IMPL_KEY_U64 : TEFF_IMPL_KEY_U32
} teff_impl_key_type;

/* GNU C gives void a size of 1, but has no array of it. */
#ifdef __cplusplus
#define TEFF_IMPL_ITEM_BYTES(array) sizeof *(array)
#else
#define TEFF_IMPL_ITEM_BYTES(array) sizeof(__typeof__(*(array))[1])
#endif

/* Any other type, or const keys, does not compile. */
#ifdef __cplusplus
#define TEFF_IMPL_KEY_TYPE(keys) teff_impl_key_type_of((__typeof__(&*(keys)))NULL)
static inline teff_impl_key_type teff_impl_key_type_of(int32_t *) { return TEFF_IMPL_KEY_I32; }
static inline teff_impl_key_type teff_impl_key_type_of(long *) { return TEFF_IMPL_KEY_LONG; }
static inline teff_impl_key_type teff_impl_key_type_of(long long *) { return TEFF_IMPL_KEY_I64; }
static inline teff_impl_key_type teff_impl_key_type_of(uint32_t *) { return TEFF_IMPL_KEY_U32; }
static inline teff_impl_key_type teff_impl_key_type_of(unsigned long *) { return TEFF_IMPL_KEY_UNSIGNED_LONG; }
static inline teff_impl_key_type teff_impl_key_type_of(unsigned long long *) { return TEFF_IMPL_KEY_U64; }
static inline teff_impl_key_type teff_impl_key_type_of(float *) { return TEFF_IMPL_KEY_F32; }
static inline teff_impl_key_type teff_impl_key_type_of(double *) { return TEFF_IMPL_KEY_F64; }
#else
// clang-format off
#define TEFF_IMPL_KEY_TYPE(keys)                                                                             \
  _Generic(keys, int32_t *: TEFF_IMPL_KEY_I32, long *: TEFF_IMPL_KEY_LONG, long long *: TEFF_IMPL_KEY_I64,   \
           uint32_t *: TEFF_IMPL_KEY_U32, unsigned long *: TEFF_IMPL_KEY_UNSIGNED_LONG,                      \
           unsigned long long *: TEFF_IMPL_KEY_U64, float *: TEFF_IMPL_KEY_F32, double *: TEFF_IMPL_KEY_F64)
// clang-format on
#endif

#endif
