/* Reducing a view along some of its axes. */
#ifndef TEFF_CORE_VIEW_REDUCE_H
#define TEFF_CORE_VIEW_REDUCE_H

#include <teff/core/array_launch.h>
#include <teff/core/view.h>

/* Joins the elements of `source` along each axis in which `destination`, of the same rank, has an extent of 1. Both
   hold the reducer's type. It may return before the work is done. */
#define teff_view_reduce(destination, source, reducer) teff_view_reduce_async(destination, source, reducer, NULL)

/* The same, on a stream. */
#define teff_view_reduce_async(destination, source, reducer, stream)                                                 \
  __extension__({                                                                                                    \
    TEFF_IMPL_AUTO teff_impl_to = (destination);                                                                     \
    TEFF_IMPL_AUTO teff_impl_whole = (source);                                                                       \
    TEFF_IMPL_REQUIRE_WRITABLE(teff_impl_to);                                                                        \
    TEFF_IMPL_REQUIRE_ALIKE_ELEMENTS(teff_impl_to, teff_impl_whole);                                                 \
    TEFF_IMPL_REQUIRE_SAME_RANK(teff_impl_to, teff_impl_whole);                                                      \
    typedef TEFF_IMPL_VALUE_TYPE(reducer) teff_impl_V;                                                               \
    TEFF_IMPL_STATIC_ASSERT(TEFF_IMPL_ALIKE(teff_impl_to.data, (teff_impl_V *)0), "the reducer folds another type"); \
    teff_impl_folding teff_impl_p;                                                                                   \
    teff_status teff_impl_s = teff_impl_plan_folding(TEFF_IMPL_VIEW_REF(&teff_impl_to),                              \
                                                     TEFF_IMPL_VIEW_REF(&teff_impl_whole), stream, &teff_impl_p);    \
    if (!teff_impl_s)                                                                                                \
      teff_impl_s = teff_impl_end_folding(&teff_impl_p, teff_impl_p.left ? TEFF_IMPL_FOLD_VIEW(1, reducer)           \
                                                                         : TEFF_IMPL_FOLD_VIEW(0, reducer));         \
    teff_impl_s;                                                                                                     \
  })

#define TEFF_IMPL_FOLD_VIEW(left, reducer)                                                             \
  TEFF_IMPL_ARRAY_STEP("teff_view_reduce", "teff_view_reduce", TEFF_IMPL_JOINING_KIND,                 \
                       (TEFF_IMPL_JOIN_ELEMENT(reducer), left), reducer, false, teff_impl_p.items,     \
                       teff_impl_p.elements, TEFF_IMPL_NO_OFFSETS, (teff_impl_V *)teff_impl_p.results, \
                       (const teff_impl_V *)teff_impl_p.data, teff_impl_p.along, teff_impl_p.across)

/* The kept axes, or the others, as one index. Those that follow each other in memory have been joined. */
typedef struct teff_impl_axes {
  teff_index stride; /* of the slowest, in elements */
  int faster;
  struct {
    teff_index extent, stride;
  } axis[TEFF_IMPL_MAX_RANK - 1];
} teff_impl_axes;

TEFF_IMPL_INLINE teff_index teff_impl_axes_offset(const teff_impl_axes *axes, teff_index index) {
  teff_index offset = 0;
  for (int d = 0; __builtin_expect(d < axes->faster, 0); d++) {
    offset += index % axes->axis[d].extent * axes->axis[d].stride;
    index /= axes->axis[d].extent;
  }
  return offset + index * axes->stride;
}

/* Unless the launch can write the destination itself, the results go there through a temporary. */
typedef struct {
  teff_impl_view_ref destination;
  teff_range1 items, elements;
  const void *data;
  void *results;
  teff_impl_axes along, across;
  bool left, staged;
} teff_impl_folding;

TEFF_IMPL_BEGIN_C
teff_status teff_impl_plan_folding(teff_impl_view_ref destination, teff_impl_view_ref source, teff_stream *handle,
                                   teff_impl_folding *plan);
teff_status teff_impl_end_folding(const teff_impl_folding *plan, teff_status status);
TEFF_IMPL_END_C

#ifdef __cplusplus
extern "C++" {
template <class T, auto Join>
TEFF_KERNEL void teff_impl_join_element(teff_index i, teff_index j, T *acc, const T *data, teff_impl_axes along,
                                        teff_impl_axes across) {
  Join(acc, data + (teff_impl_axes_offset(&along, i) + teff_impl_axes_offset(&across, j)));
}
}
#define TEFF_IMPL_JOIN_ELEMENT(reducer) (teff_impl_join_element<teff_impl_V, &TEFF_IMPL_JOIN(reducer)>)
#define TEFF_IMPL_JOINING_KIND TEFF_IMPL_KIND_ARRAY
#else
TEFF_IMPL_INLINE void teff_impl_join_element(teff_index i, teff_index j, void *acc, void (*join)(void *, const void *),
                                             teff_index size, const void *data, teff_impl_axes along,
                                             teff_impl_axes across) {
  join(acc, (const char *)data + size * (teff_impl_axes_offset(&along, i) + teff_impl_axes_offset(&across, j)));
}

/* C has no template. So this is an array launch whose items are given two constants too, which inline. */
#define TEFF_IMPL_JOINING_KIND TEFF_IMPL_KIND_VIEW
#define TEFF_IMPL_JOIN_ELEMENT(reducer) teff_impl_join_element
#endif

#endif
