/* What the views' source files share. */
#ifndef TEFF_CORE_SRC_VIEW_H
#define TEFF_CORE_SRC_VIEW_H

#include <teff/core/backend.h>
#include <teff/core/view.h>

/* As teff_impl_error with TEFF_ERROR_ARGUMENT, with the call and the view's label and extents in front. */
teff_status teff_impl_view_error(const char *call, teff_impl_view_ref view, const char *format, ...)
    __attribute__((cold, format(printf, 3, 4)));

typedef struct {
  char text[420];
} view_description;

/* Such as: view "u" (3 x 4), or for an offset view ([-1, 4) x [0, 4)) */
view_description teff_impl_describe_view(teff_impl_view_ref view);

/* Refuses negative extents and sizes that overflow, those of the dimensions beside an empty one included. */
teff_status teff_impl_count_elements(const char *call, teff_impl_view_ref view, teff_index *count);

/* The first that has several indices for one element, or -1. A view that has one can be no destination. */
static inline int repeating_dimension(teff_impl_view_ref view) {
  for (int d = 0; d < view.rank; d++)
    if (teff_impl_extents_of(view)[d] > 1 && teff_impl_strides_of(view)[d] == 0) return d;
  return -1;
}

static inline teff_status check_destination(const char *call, teff_impl_view_ref view) {
  const int d = repeating_dimension(view);
  return d < 0 ? TEFF_OK : teff_impl_view_error(call, view, "is the destination, and has stride 0 in dimension %d", d);
}

/* Marks a view, whose data is set, as one of that allocation. */
void teff_impl_stamp_view(teff_impl_view_ref view, const teff_impl_allocation *allocation);

/* Whether the view's data is where Teff's calls left it, and if so whether it was made of this allocation. */
bool teff_impl_stamp_holds(teff_impl_view_ref view);
bool teff_impl_stamp_names(teff_impl_view_ref view, const teff_impl_allocation *allocation);

/* Where a view's elements lie: from `first` up to but not including `last`. */
typedef struct {
  teff_index count;
  uintptr_t first, last;
  teff_space space;
  int device;     /* as an allocation's */
  bool allocated; /* by Teff */
} view_footprint;

/* Checks the fields, which are public. Only `count` is set if it is 0, and `space` only if `allocated`. */
teff_status teff_impl_measure_view(const char *call, teff_impl_view_ref view, view_footprint *footprint);

/* The same, and finds the space of any memory. */
teff_status teff_impl_survey_view(const char *call, teff_impl_view_ref view, view_footprint *footprint);

/* teff_deep_copy or its _async form, under another name. */
teff_status teff_impl_copy_view(const char *call, teff_impl_view_ref destination, teff_impl_view_ref source, bool wait,
                                teff_stream *handle);

#endif
