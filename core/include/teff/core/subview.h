/* Views of part of a view, for host code and kernels. */
#ifndef TEFF_CORE_SUBVIEW_H
#define TEFF_CORE_SUBVIEW_H

#include <teff/core/failure.h>
#include <teff/core/range.h>
#include <teff/core/view_type.h>

/* teff_subview(&part, whole, ranges...) takes a teff_range, teff_all or teff_one for each dimension of `whole`.
   `part` shares its memory, and may add const. It keeps the indices if it is an offset view, and is otherwise numbered
   from 0. An owner that is cut in place stays the owner of its whole array. */
#define teff_subview(part, whole, ...)                                                                         \
  __extension__({                                                                                              \
    const teff_range1 teff_impl_cuts[] = {__VA_ARGS__, teff_all()}; /* or a bare number could start a range */ \
    TEFF_IMPL_REQUIRE_EACH_DIMENSION(whole, sizeof teff_impl_cuts / sizeof(teff_range1) - 1);                  \
    TEFF_IMPL_REQUIRE_SAME_ELEMENT(*(part), whole);                                                            \
    TEFF_IMPL_STATIC_ASSERT(TEFF_IMPL_READ_ONLY(*(part)) || !TEFF_IMPL_READ_ONLY(whole),                       \
                            "a subview cannot drop const");                                                    \
    teff_impl_subview(TEFF_IMPL_VIEW_REF(part), TEFF_IMPL_VIEW_REF_TO(whole), teff_impl_cuts);                 \
  })

/* teff_view_renumber(&view, indices...) gives an offset view's first element these indices, and moves nothing. */
#define teff_view_renumber(view, ...)                                                               \
  __extension__({                                                                                   \
    const teff_index teff_impl_firsts[] = {__VA_ARGS__};                                            \
    TEFF_IMPL_STATIC_ASSERT(TEFF_IMPL_IS_OFFSET(*(view)), "only an offset view can be renumbered"); \
    TEFF_IMPL_REQUIRE_EACH_DIMENSION(*(view), sizeof teff_impl_firsts / sizeof(teff_index));        \
    teff_impl_view_renumber(TEFF_IMPL_VIEW_REF(view), teff_impl_firsts);                            \
  })

/* The whole of a dimension. A launch refuses it, as its length overflows. */
TEFF_FUNCTION teff_range1 teff_all(void) { return teff_range(INT64_MIN, INT64_MAX); }

/* One index of a dimension, which the subview then lacks. */
TEFF_FUNCTION teff_range1 teff_one(teff_index index) {
  teff_range1 range = teff_range(index, (teff_index)((uint64_t)index + 1));
  range.dropped = true;
  return range;
}

TEFF_IMPL_INLINE teff_range1 teff_impl_resolve_cut(teff_range1 cut, teff_range1 all) {
  return cut.begin == INT64_MIN && cut.end == INT64_MAX ? all : cut;
}

TEFF_IMPL_INLINE bool teff_impl_cut_fits(teff_range1 cut, teff_range1 all) {
  return all.begin <= cut.begin && cut.begin <= cut.end && cut.end <= all.end;
}

TEFF_IMPL_BEGIN_C
/* Finds what is wrong with the arguments, and reports it. */
teff_status teff_impl_refuse_subview(teff_impl_view_ref part, teff_impl_view_ref whole, const teff_range1 *cuts)
    __attribute__((cold));
teff_status teff_impl_view_renumber(teff_impl_view_ref view, const teff_index *firsts);
TEFF_IMPL_END_C

/* Inlined and unrolled, so that a kernel's views stay in registers. */
TEFF_IMPL_INLINE teff_status teff_impl_subview(teff_impl_view_ref part, teff_impl_view_ref whole,
                                               const teff_range1 *cuts) {
  const teff_index *const stride = teff_impl_strides_of(whole);
  int kept = 0, misfit = -1;
  TEFF_IMPL_UNROLL
  for (int d = 0; d < whole.rank; d++) {
    kept += !cuts[d].dropped;
    const teff_range1 all = teff_impl_indices_of(whole, d);
    if (misfit < 0 && !teff_impl_cut_fits(teff_impl_resolve_cut(cuts[d], all), all)) misfit = d;
  }
  if (!part.view || kept != part.rank || misfit >= 0) {
#ifdef TEFF_IMPL_DEVICE_PASS
    if (misfit >= 0)
      teff_impl_fail("teff_subview", "out of range in dimension", teff_impl_signed(misfit));
    else
      teff_impl_fail("teff_subview", "the result does not have the rank that the ranges leave", teff_impl_signed(kept));
    return TEFF_ERROR_ARGUMENT;
#else
    return teff_impl_refuse_subview(part, whole, cuts);
#endif
  }

  teff_index offset = 0;
  bool empty = false;
  kept = 0;
  TEFF_IMPL_UNROLL
  for (int d = 0; d < whole.rank; d++) {
    const teff_range1 all = teff_impl_indices_of(whole, d), cut = teff_impl_resolve_cut(cuts[d], all);
    offset += (cut.begin - all.begin) * stride[d];
    empty |= cut.begin == cut.end;
    if (cuts[d].dropped) continue;
    if (part.offset) teff_impl_firsts_of(part)[kept] = cut.begin;
    teff_impl_extents_of(part)[kept] = cut.end - cut.begin;
    teff_impl_strides_of(part)[kept++] = stride[d];
  }
  char *const origin = *teff_impl_data_of(whole);
  char *const data = empty ? origin : origin + offset * (teff_index)whole.size; /* an empty part may begin beyond it */
  teff_impl_view_tag tag = *teff_impl_tag_of(whole);
  teff_impl_view_stamp stamp = *teff_impl_stamp_of(whole);
  tag.owner = tag.owner && part.view == whole.view;
  stamp.address ^= teff_impl_stamp_address(origin) ^ teff_impl_stamp_address(data);
  *teff_impl_data_of(part) = data;
  *teff_impl_tag_of(part) = tag;
  *teff_impl_stamp_of(part) = stamp;
  return TEFF_OK;
}

#endif
