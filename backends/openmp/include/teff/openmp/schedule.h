/* Dealing work out to threads, and walking a box in runs along its last dimension. */
#ifndef TEFF_OPENMP_SCHEDULE_H
#define TEFF_OPENMP_SCHEDULE_H

#include <teff/core/box.h>

#include <omp.h>

/* No promise of independence, although items are independent: they still share an inlined kernel's local arrays, and
   a team's tallies. Under `omp simd` or `GCC ivdep` SIMD lanes overwrite each other there. The compilers test for
   overlap at run time instead. A linker could not be kept from warning of each loop that it fails to vectorise. */
#if defined(__clang__) && !defined(TEFF_IMPL_LINK_TIME)
#define TEFF_IMPL_VECTORIZE _Pragma("clang loop vectorize(enable)")
#else
#define TEFF_IMPL_VECTORIZE
#endif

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

/* The indices (i, j, first) to (i, j, first + count - 1), which end just before position `next` of the flattened box.
 */
typedef struct {
  teff_index i, j, first, count, next;
} teff_impl_item_run;

TEFF_IMPL_INLINE teff_impl_item_run teff_impl_no_run(void) { return (teff_impl_item_run){0, 0, 0, 0, -1}; }

/* Moves to the longest run that starts at position `at` and ends by `stop`. Only a jump costs divisions. */
TEFF_IMPL_INLINE void teff_impl_walk(teff_impl_item_run *run, const teff_impl_box *box, int rank, teff_index at,
                                     teff_index stop) {
  const teff_index row_end = box->begin[2] + box->extent[2];
  if (rank == 1) {
    run->first = box->begin[2] + at;
  } else if (at != run->next) {
    const teff_index row = at / box->extent[2];
    run->i = rank == 3 ? box->begin[0] + row / box->extent[1] : 0;
    run->j = box->begin[1] + (rank == 3 ? row % box->extent[1] : row);
    run->first = box->begin[2] + at % box->extent[2];
  } else if ((run->first += run->count) == row_end) {
    run->first = box->begin[2];
    if (++run->j == box->begin[1] + box->extent[1]) {
      run->j = box->begin[1];
      run->i++;
    }
  }
  run->count = rank == 1 ? stop - at : teff_impl_lesser(stop - at, row_end - run->first);
  run->next = at + run->count;
}

#endif
