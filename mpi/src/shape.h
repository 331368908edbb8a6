/* What the two ends of a transfer tell each other about their views. */
#ifndef TEFF_MPI_SRC_SHAPE_H
#define TEFF_MPI_SRC_SHAPE_H

#include <teff/core/pack.h>

typedef struct {
  int32_t rank; /* 0 if the call failed at that end, which then sends and receives no data */
  teff_layout order;
  uint64_t size;
  teff_index extent[TEFF_IMPL_MAX_RANK];
} mpi_shape;

static inline void teff_impl_mpi_make_shape(mpi_shape *shape, const teff_impl_packable *view) {
  shape->rank = view->rank;
  shape->order = view->order;
  shape->size = view->size;
  for (int d = 0; d < view->rank; d++) shape->extent[d] = view->extent[d];
}

/* The order may differ. */
static inline bool teff_impl_mpi_shapes_match(const mpi_shape *a, const mpi_shape *b) {
  bool match = a->rank > 0 && a->rank == b->rank && a->size == b->size;
  for (int d = 0; match && d < a->rank; d++) match = a->extent[d] == b->extent[d];
  return match;
}

/* Of the data that has the shape. */
size_t teff_impl_mpi_shape_bytes(const mpi_shape *shape);

/* `label` is that of the view here. */
teff_status teff_impl_mpi_report_mismatch(const char *call, const char *label, const mpi_shape *mine,
                                          const mpi_shape *theirs, int peer, bool sending);

#endif
