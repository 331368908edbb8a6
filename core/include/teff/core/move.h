/* For backend authors: a strided copy, reduced to as few dimensions as it has, and what a backend must do with one. */
#ifndef TEFF_CORE_MOVE_H
#define TEFF_CORE_MOVE_H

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

/* Supplied by the backend. The moves are simplified, their two sides are disjoint, and they follow the default stream's
   work. Neither call need wait. */
teff_status teff_impl_backend_move(const char *call, const teff_impl_move *move);

/* The source is one element on the host, of `run` bytes, which is gone once the call returns. */
teff_status teff_impl_backend_broadcast(const char *call, const teff_impl_move *move);

/* TEFF_DEVICE or TEFF_HOST, for memory that Teff did not allocate. */
teff_status teff_impl_backend_locate(const char *call, const void *pointer, teff_space *space);

/* Offered by the core. */

/* Leaves axes with extents above 1, in order of falling and positive `to`, of which no two can be joined and none can
   join the run. Contiguous sides in the same order leave none. */
void teff_impl_simplify_move(teff_impl_move *move);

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
