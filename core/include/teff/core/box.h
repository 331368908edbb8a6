/* A launch's ranges once they have been checked. */
#ifndef TEFF_CORE_BOX_H
#define TEFF_CORE_BOX_H

#include <teff/core/range.h>

TEFF_IMPL_BEGIN_C

/* A launch as its user wrote it. */
typedef struct {
  const char *call, *kernel;
  int rank;
  const teff_range1 *ranges;
} teff_impl_launch;

enum { TEFF_IMPL_MAX_AXES = 6 };

typedef struct {
  teff_index begin, extent;
} teff_impl_edge;

/* It has an edge for each of the launch's ranges, the fastest first. */
typedef struct {
  teff_index count;
  teff_impl_edge edge[TEFF_IMPL_MAX_AXES];
} teff_impl_box;

/* The range of an edge. */
static inline __attribute__((unused)) const teff_range1 *teff_impl_range_of(const teff_impl_launch *launch, int axis) {
  return &launch->ranges[launch->ranges->left ? axis : launch->rank - 1 - axis];
}

/* Checks the ranges and the options, and starts Teff. The count is at most 2^62, so rounding it up cannot overflow. */
teff_status teff_impl_check_box(const teff_impl_launch *launch, teff_impl_box *box);

/* As teff_impl_error, with the call and the kernel's name in front. */
teff_status teff_impl_launch_error(const teff_impl_launch *launch, teff_status status, const char *format, ...)
    __attribute__((cold, format(printf, 3, 4)));

TEFF_IMPL_END_C

TEFF_IMPL_INLINE teff_index teff_impl_lesser(teff_index a, teff_index b) { return a < b ? a : b; }
TEFF_IMPL_INLINE teff_index teff_impl_ceil_div(teff_index a, teff_index b) { return (a + b - 1) / b; }
TEFF_IMPL_INLINE size_t teff_impl_round_up(size_t bytes, size_t step) { return (bytes + step - 1) / step * step; }

#endif
