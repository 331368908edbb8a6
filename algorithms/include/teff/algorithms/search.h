/* Binary searches of keys that are in teff_sort's order. */
#ifndef TEFF_ALGORITHMS_SEARCH_H
#define TEFF_ALGORITHMS_SEARCH_H

#include <teff/algorithms/keys.h>
#include <teff/core/stream.h>
#include <teff/traits/bits.h>

/* How many of the `count` keys sort before `value`, which is converted to their type. For kernels and host code. */
#define teff_lower_bound(keys, count, value) TEFF_IMPL_SEARCH(keys)(keys, count, value, false)

/* How many sort before `value` or level with it. */
#define teff_upper_bound(keys, count, value) TEFF_IMPL_SEARCH(keys)(keys, count, value, true)

/* Host code's forms for many values: places[n] is the bound of needles[n], which has the keys' type. All three are
   device arrays. They may return before the work is done. */
#define teff_lower_bounds(keys, count, needles, needle_count, places) \
  TEFF_IMPL_BOUNDS_OF("teff_lower_bounds", keys, count, needles, needle_count, places, false, NULL)
#define teff_upper_bounds(keys, count, needles, needle_count, places) \
  TEFF_IMPL_BOUNDS_OF("teff_upper_bounds", keys, count, needles, needle_count, places, true, NULL)
#define teff_lower_bounds_async(keys, count, needles, needle_count, places, stream) \
  TEFF_IMPL_BOUNDS_OF("teff_lower_bounds_async", keys, count, needles, needle_count, places, false, stream)
#define teff_upper_bounds_async(keys, count, needles, needle_count, places, stream) \
  TEFF_IMPL_BOUNDS_OF("teff_upper_bounds_async", keys, count, needles, needle_count, places, true, stream)

#define TEFF_IMPL_BOUNDS_OF(call, keys, count, needles, needle_count, places, level, stream)                       \
  __extension__({                                                                                                  \
    TEFF_IMPL_STATIC_ASSERT(TEFF_IMPL_ALIKE(keys, needles), "the needles have the keys' type");                    \
    teff_impl_bounds_of(call, TEFF_IMPL_KEYS(keys), count, needles, needle_count, TEFF_IMPL_AS_i64(places), level, \
                        stream);                                                                                   \
  })

TEFF_IMPL_BEGIN_C
teff_status teff_impl_bounds_of(const char *call, teff_impl_keys keys, teff_index count, const void *needles,
                                teff_index needle_count, teff_index *places, bool level, teff_stream *stream);
TEFF_IMPL_END_C

/* Integers that are ordered as the sort orders the floats. */
TEFF_IMPL_INLINE int32_t teff_impl_sort_rank_f32(float x) {
  const int32_t bits = teff_f32_as_i32(x), magnitude = bits & INT32_MAX;
  return magnitude > 0x7F800000 ? INT32_MAX : bits < 0 ? ~magnitude : magnitude;
}

TEFF_IMPL_INLINE int64_t teff_impl_sort_rank_f64(double x) {
  const int64_t bits = teff_f64_as_i64(x), magnitude = bits & INT64_MAX;
  return magnitude > 0x7FF0000000000000 ? INT64_MAX : bits < 0 ? ~magnitude : magnitude;
}

/* C++ overloads one name where C picks among eight. */
#ifdef __cplusplus
#define TEFF_IMPL_SEARCH_NAME(s) teff_impl_search
#define TEFF_IMPL_SEARCH(keys) teff_impl_search
#else
#define TEFF_IMPL_SEARCH_NAME(s) teff_impl_search_##s
// clang-format off
#define TEFF_IMPL_SEARCH(keys)                                                                               \
  _Generic(*(keys), int: teff_impl_search_i, long: teff_impl_search_l, long long: teff_impl_search_ll,       \
           unsigned: teff_impl_search_ui, unsigned long: teff_impl_search_ul,                                \
           unsigned long long: teff_impl_search_ull, float: teff_impl_search_f32, double: teff_impl_search_f64)
// clang-format on
#endif

/* The number of steps depends on the count alone, so a CPU mispredicts none and a GPU's threads stay together. */
#define TEFF_IMPL_DEFINE_SEARCH(s, T, rank)                                                                 \
  TEFF_FUNCTION teff_index TEFF_IMPL_SEARCH_NAME(s)(const T *keys, teff_index count, T value, bool level) { \
    teff_index before = 0;                                                                                  \
    for (; count > 0; count /= 2) {                                                                         \
      const T key = keys[before + count / 2];                                                               \
      before += (level ? rank(key) <= rank(value) : rank(key) < rank(value)) ? count - count / 2 : 0;       \
    }                                                                                                       \
    return before;                                                                                          \
  }

TEFF_IMPL_DEFINE_SEARCH(i, int, )
TEFF_IMPL_DEFINE_SEARCH(l, long, )
TEFF_IMPL_DEFINE_SEARCH(ll, long long, )
TEFF_IMPL_DEFINE_SEARCH(ui, unsigned, )
TEFF_IMPL_DEFINE_SEARCH(ul, unsigned long, )
TEFF_IMPL_DEFINE_SEARCH(ull, unsigned long long, )
TEFF_IMPL_DEFINE_SEARCH(f32, float, teff_impl_sort_rank_f32)
TEFF_IMPL_DEFINE_SEARCH(f64, double, teff_impl_sort_rank_f64)

#endif
