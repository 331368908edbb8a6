/* For backend authors: a strided copy, reduced to as few dimensions as it has, and what a backend must do with one. */
#ifndef TEFF_CORE_MOVE_H
#define TEFF_CORE_MOVE_H

#include <teff/core/context.h>
#include <teff/core/memory.h>
#include <teff/core/view_type.h>

TEFF_IMPL_BEGIN_C

typedef struct {
  teff_index extent;
  teff_index to, from; /* strides in bytes */
} teff_impl_axis;

/* Copies `run` bytes at each point of the axes, whose extents are at least 1. */
typedef struct {
  char *to;
  const char *from;
  teff_space to_space, from_space;
  teff_index run;
  int rank;
  teff_impl_axis axis[TEFF_IMPL_MAX_RANK];
} teff_impl_move;

/* A copy or a fill, whose move is simplified. */
typedef struct {
  const char *call;
  teff_impl_move move;
  int to_device, from_device; /* of Teff's TEFF_DEVICE memory, and otherwise TEFF_IMPL_ANY_DEVICE */
  bool fills;                 /* the move is a broadcast */
  bool overlaps;              /* so that it goes through a buffer */
  bool idle;                  /* it is a step with nothing to move */
} teff_impl_transfer;

/* Supplied by the backend. The moves are simplified, their two sides are disjoint, and any TEFF_DEVICE memory is on the
   stream's device. Neither call need wait. */
teff_status teff_impl_backend_move(const char *call, const teff_impl_move *move, teff_impl_stream *stream);

/* The source is one element on the host, of `run` bytes, which is gone once the call returns. Teff may not be running.
 */
teff_status teff_impl_backend_broadcast(const char *call, const teff_impl_move *move, teff_impl_stream *stream);

/* TEFF_DEVICE or TEFF_HOST, for memory that Teff did not allocate. */
teff_status teff_impl_backend_locate(const char *call, const void *pointer, teff_space *space);

/* Offered by the core. */

/* Leaves axes with extents above 1, in order of falling and positive `to`, of which no two can be joined and none can
   join the run. Contiguous sides in the same order leave none. */
void teff_impl_simplify_move(teff_impl_move *move);

/* Simplifies it, and hands it to the backend as a copy or as a move. */
teff_status teff_impl_start_move(const char *call, teff_impl_move move, teff_impl_stream *stream);

/* Runs or records a transfer whose arguments have been checked. `handle` is the live stream as the caller named it. */
teff_status teff_impl_submit(const teff_impl_transfer *transfer, teff_stream *handle, bool wait);

/* Replaces the source by a packed array in the order of the axes. The caller says where that is. */
teff_impl_move teff_impl_from_packed(teff_impl_move move);

/* Whether a simplified broadcast fills one stretch of memory. */
static inline __attribute__((unused)) bool teff_impl_is_dense(const teff_impl_move *move) {
  return move->rank == 0 || (move->rank == 1 && move->axis[0].to == move->run);
}

/* The same points, with source and destination exchanged. */
teff_impl_move teff_impl_reverse_move(teff_impl_move move);

/* The number of runs. */
teff_index teff_impl_move_count(const teff_impl_move *move);

/* The axis along which the source is densest, in a move that has axes. The move transposes unless it is the last. */
int teff_impl_source_axis(const teff_impl_move *move);

/* Keeps the first half of the first axis that is longer than 1, or else of the run, and returns the second half. */
teff_impl_move teff_impl_halve_move(teff_impl_move *move);

/* Does one of `shares` parts of a move in host memory, on the calling thread. */
void teff_impl_move_on_host(const teff_impl_move *move, int share, int shares);

TEFF_IMPL_END_C

#endif
