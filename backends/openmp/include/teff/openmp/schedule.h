/* Dealing work out to threads, and walking a box in runs along its fastest axis. */
#ifndef TEFF_OPENMP_SCHEDULE_H
#define TEFF_OPENMP_SCHEDULE_H

#include <teff/core/box.h>

#include <omp.h>

/* Keeps the compiler from merging the loop that it is in with another, or vectorising it. */
TEFF_IMPL_INLINE void teff_impl_keep_loop(void) { __asm__ volatile(""); }

/* Where a plan gets its scratch. */
struct teff_impl_room;

typedef struct {
  teff_index first, last; /* half-open */
} teff_impl_span;

/* One of `shares` even parts of [0, units). Loops, reductions and first touch all split this way. */
TEFF_IMPL_INLINE teff_impl_span teff_impl_share(teff_index units, teff_index share, teff_index shares) {
  const teff_index each = units / shares, extra = units % shares;
  const teff_index first = share * each + teff_impl_lesser(share, extra);
  return (teff_impl_span){first, first + each + (share < extra)};
}

/* The next `chunk` units that no thread has taken; empty at the end. */
TEFF_IMPL_INLINE teff_impl_span teff_impl_claim(teff_index *taken, teff_index units, teff_index chunk) {
  const teff_index first = teff_impl_lesser(__atomic_fetch_add(taken, chunk, __ATOMIC_RELAXED), units);
  return (teff_impl_span){first, teff_impl_lesser(first + chunk, units)};
}

/* `count` items along the fastest axis from `first`, which end just before position `next` of the flattened box. */
typedef struct {
  teff_index first, count, next;
  teff_index outer[TEFF_IMPL_MAX_AXES - 1]; /* the other indices, the fastest first */
} teff_impl_item_run;

TEFF_IMPL_INLINE teff_impl_item_run teff_impl_no_run(void) { return (teff_impl_item_run){0, 0, -1, {0, 0, 0, 0, 0}}; }

TEFF_IMPL_INLINE void teff_impl_jump(teff_impl_item_run *run, const teff_impl_box *box, int rank, teff_index at) {
  run->first = box->edge[0].begin + at % box->edge[0].extent;
  at /= box->edge[0].extent;
  TEFF_IMPL_UNROLL
  for (int d = 1; d < TEFF_IMPL_MAX_AXES; d++) {
    if (d < rank) run->outer[d - 1] = box->edge[d].begin + (d == rank - 1 ? at : at % box->edge[d].extent);
    if (d < rank - 1) at /= box->edge[d].extent;
  }
}

TEFF_IMPL_INLINE void teff_impl_next_line(teff_impl_item_run *run, const teff_impl_box *box, int rank) {
  run->first = box->edge[0].begin;
  TEFF_IMPL_UNROLL
  for (int d = 1; d < TEFF_IMPL_MAX_AXES; d++) {
    if (++run->outer[d - 1] != box->edge[d].begin + box->edge[d].extent || d == rank - 1) return;
    run->outer[d - 1] = box->edge[d].begin;
  }
}

/* Moves to the longest run that starts at position `at` and ends by `stop`. Only a jump costs divisions. */
TEFF_IMPL_INLINE void teff_impl_walk(teff_impl_item_run *run, const teff_impl_box *box, int rank, teff_index at,
                                     teff_index stop) {
  const teff_index row_end = box->edge[0].begin + box->edge[0].extent;
  if (rank == 1)
    run->first = box->edge[0].begin + at;
  else if (at != run->next)
    teff_impl_jump(run, box, rank, at);
  else if ((run->first += run->count) == row_end)
    teff_impl_next_line(run, box, rank);
  run->count = rank == 1 ? stop - at : teff_impl_lesser(stop - at, row_end - run->first);
  run->next = at + run->count;
}

#endif
