/* teff_scatter_add on a CPU. Each thread takes a copy of the windows for itself. Where the cells are too many for that,
   it queues its terms by region, and adds a full queue to the one shared copy under the region's lock. */
#ifndef TEFF_ALGORITHMS_SCATTER_CPU_H
#define TEFF_ALGORITHMS_SCATTER_CPU_H

#include <teff/algorithms/scatter_sums.h>

#ifdef TEFF_BACKEND_OPENMP

enum { TEFF_IMPL_SCATTER_SEATS = 512 };

/* A thread's claim, which lasts until the sums are taken. */
typedef struct {
  uint64_t thread; /* its number if it has windows, and otherwise the complement */
  void *memory;
} teff_impl_scatter_seat;

/* Follows the state. */
typedef struct {
  teff_impl_scatter_seat seats[TEFF_IMPL_SCATTER_SEATS];
  /* By a term's sign and exponent: what its significand is multiplied by to give a window, or 0 if that is not known.
   */
  int64_t factors[4096];
} teff_impl_scatter_tables;

typedef struct {
  uint64_t number; /* given at its first add, and never another's; OpenMP's repeat in each host thread's launches */
  size_t seat_offset;
  int64_t until_vote;
} teff_impl_scatter_thread;

TEFF_IMPL_BEGIN_C

extern __thread teff_impl_scatter_thread teff_impl_scatterer;

/* Serves every case. It is told the thread, which a shared library would be slow to find. */
void teff_impl_scatter_add_on_cpu(teff_impl_scatter_state *state, teff_impl_scatter_thread *me, teff_index cell,
                                  double x);

/* A term with this factor has wrapped a window of the cell. */
void teff_impl_scatter_wrapped(teff_impl_scatter_state *state, teff_index cell, int64_t factor) __attribute__((cold));

TEFF_IMPL_END_C

TEFF_IMPL_INLINE teff_impl_scatter_tables *teff_impl_tables_of(teff_impl_scatter_state *state) {
  return (teff_impl_scatter_tables *)(void *)(state + 1);
}

TEFF_IMPL_INLINE teff_impl_scatter_seat *teff_impl_seat_of(teff_impl_scatter_state *state,
                                                           const teff_impl_scatter_thread *me) {
  return (teff_impl_scatter_seat *)(void *)((char *)teff_impl_tables_of(state)->seats + me->seat_offset);
}

TEFF_IMPL_INLINE int64_t *teff_impl_factor_of(teff_impl_scatter_state *state, double x) {
  return &teff_impl_tables_of(state)->factors[teff_f64_as_u64(x) >> 52];
}

/* No other thread is using the window. Gives whether it wrapped. */
TEFF_IMPL_INLINE bool teff_impl_window_add(teff_impl_window *window, double x, int64_t factor) {
  __extension__ typedef __int128 __attribute__((may_alias)) whole;
  const int64_t one = INT64_C(1) << 52, significand = (teff_f64_as_i64(x) & (one - 1)) | one;
  whole *const sum = (whole *)(void *)window;
  return __builtin_add_overflow(*sum, (whole)significand * factor, sum);
}

TEFF_IMPL_INLINE void teff_impl_scatter_add(teff_scatter s, teff_index cell, double x) {
  teff_impl_scatter_thread *const me = &teff_impl_scatterer;
  if (__builtin_expect((uint64_t)cell < (uint64_t)s.cells, 1)) {
    const int64_t factor = teff_atomic_load(teff_impl_factor_of(s.impl_state, x));
    const teff_impl_scatter_seat *const seat = teff_impl_seat_of(s.impl_state, me);
    if (__builtin_expect(factor && teff_atomic_load(&seat->thread) == me->number, 1) &&
        __builtin_expect(--me->until_vote >= 0, 1)) {
      if (__builtin_expect(teff_impl_window_add((teff_impl_window *)seat->memory + cell, x, factor), 0))
        teff_impl_scatter_wrapped(s.impl_state, cell, factor);
      return;
    }
    if (teff_f64_as_u64(x) << 1 == 0) return;
  }
  teff_impl_scatter_add_on_cpu(s.impl_state, me, cell, x);
}

#endif
#endif
