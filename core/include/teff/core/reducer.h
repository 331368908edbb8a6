/* TEFF_REDUCER, and how a launch finds the parts of a reducer from its name. */
#ifndef TEFF_CORE_REDUCER_H
#define TEFF_CORE_REDUCER_H

#include <teff/base/twins.h>

/* A GPU's block keeps many values of a scan or of a team in its shared memory. */
enum { TEFF_IMPL_MAX_VALUE_BYTES = 4096, TEFF_IMPL_BLOCK_VALUE_BYTES = 1024 };

/* An expression, as a launch of C++'s is one. */
#ifdef __cplusplus
extern "C++" {
template <size_t Bytes> struct teff_impl_block_value {
  static_assert(Bytes <= TEFF_IMPL_BLOCK_VALUE_BYTES, "in a scan or a team, a value takes at most 1024 bytes");
};
}
#define TEFF_IMPL_FITS_A_BLOCK(T) (void)sizeof(teff_impl_block_value<sizeof(T)>)
#else
#define TEFF_IMPL_FITS_A_BLOCK(T)                                                     \
  (void)__extension__({                                                               \
    TEFF_IMPL_STATIC_ASSERT(sizeof(T) <= TEFF_IMPL_BLOCK_VALUE_BYTES,                 \
                            "in a scan or a team, a value takes at most 1024 bytes"); \
    0;                                                                                \
  })
#endif

/* Defines the reducer `name` over T, from the TEFF_FUNCTIONs `void identity(T *)` and
   `void join(T *into, const T *later)`. Use it at file scope. An array must be wrapped in a struct. */
#define TEFF_REDUCER(name, T, identity, join) TEFF_IMPL_REDUCER(name, T, identity, join)

/* Defines the reducer `name` over a struct whose fields all have the type that `reducer` folds, by applying that to
   each field. */
#define TEFF_FIELDWISE_REDUCER(name, T, reducer)                                                   \
  TEFF_IMPL_FIELDWISE(name, T, sizeof(TEFF_IMPL_VALUE_TYPE(reducer)), TEFF_IMPL_IDENTITY(reducer), \
                      TEFF_IMPL_JOIN(reducer))

#define TEFF_IMPL_FIELDWISE(name, T, field_size, identity, join)                                                  \
  TEFF_FUNCTION void name##_teff_identities(T *teff_impl_into) {                                                  \
    TEFF_IMPL_EACH_FIELD(T, field_size) identity((char *)teff_impl_into + teff_impl_at);                          \
  }                                                                                                               \
  TEFF_FUNCTION void name##_teff_joins(T *teff_impl_into, const T *teff_impl_later) {                             \
    TEFF_IMPL_EACH_FIELD(T, field_size)                                                                           \
    join((char *)teff_impl_into + teff_impl_at, (const char *)teff_impl_later + teff_impl_at);                    \
  }                                                                                                               \
  TEFF_IMPL_STATIC_ASSERT(sizeof(T) % (field_size) == 0, "each field must have the type that the reducer folds"); \
  TEFF_IMPL_REDUCER(name, T, name##_teff_identities, name##_teff_joins)
#define TEFF_IMPL_EACH_FIELD(T, size) for (size_t teff_impl_at = 0; teff_impl_at < sizeof(T); teff_impl_at += (size))

#define TEFF_IMPL_REDUCER(name, T, identity, join)                                                                 \
  typedef T name##_teff_value, name##_teff_twin;                                                                   \
  typedef T name##_teff_value_is_no_array(void);                                                                   \
  TEFF_FUNCTION void name##_teff_identity(void *teff_impl_into) { identity((name##_teff_value *)teff_impl_into); } \
  TEFF_FUNCTION void name##_teff_join(void *teff_impl_into, const void *teff_impl_later) {                         \
    join((name##_teff_value *)teff_impl_into, (const name##_teff_value *)teff_impl_later);                         \
  }                                                                                                                \
  TEFF_IMPL_STATIC_ASSERT(sizeof(T) - 1 < TEFF_IMPL_MAX_VALUE_BYTES, "a reducer's value takes 1 to 4096 bytes")

#define TEFF_IMPL_VALUE_TYPE(reducer) TEFF_IMPL_PART(VALUE, reducer)
#define TEFF_IMPL_TWIN_TYPE(reducer) TEFF_IMPL_PART(TWIN, reducer)
#define TEFF_IMPL_IDENTITY(reducer) TEFF_IMPL_PART(IDENTITY, reducer)
#define TEFF_IMPL_JOIN(reducer) TEFF_IMPL_PART(JOIN, reducer)
#define TEFF_IMPL_REDUCER_NAME(reducer) TEFF_IMPL_PART(NAME, reducer)

/* A reducer is a name, or a call of typed_reducers.h. Behind TEFF_IMPL_OF_ only a call expands, and pushes NAMED aside.
 */
#define TEFF_IMPL_PART(part, reducer) TEFF_IMPL_PART_(_##part, TEFF_IMPL_OF_##reducer, TEFF_IMPL_NAMED, (reducer), )
#define TEFF_IMPL_PART_(...) TEFF_IMPL_PART_OF(__VA_ARGS__)
#define TEFF_IMPL_PART_OF(part, unused, kind, arguments, ...) kind##part arguments
#define TEFF_IMPL_NAMED_VALUE(name) name##_teff_value
#define TEFF_IMPL_NAMED_TWIN(name) name##_teff_twin
#define TEFF_IMPL_NAMED_IDENTITY(name) name##_teff_identity
#define TEFF_IMPL_NAMED_JOIN(name) name##_teff_join
#define TEFF_IMPL_NAMED_NAME(name) #name

/* What a launch with this result folds: the reducer's type, or long long for a result that is one. */
#define TEFF_IMPL_FOLDED_TYPE(reducer, result) \
  __typeof__(*(TEFF_IMPL_WHICHEVER((TEFF_IMPL_VALUE_TYPE(reducer) *)0, (TEFF_IMPL_TWIN_TYPE(reducer) *)0, result))0)

#endif
