/* teff_parallel_for on the CPU. */
#ifndef TEFF_OPENMP_LOOP_H
#define TEFF_OPENMP_LOOP_H

#include <teff/openmp/schedule.h>

typedef struct {
  teff_impl_box box;
  teff_index chunk;              /* 0 for the static schedule */
  _Alignas(64) teff_index taken; /* contended, so on a cache line of its own */
} teff_impl_loop;

/* One thread's progress. */
typedef struct {
  teff_impl_span todo;
  teff_impl_run run;
} teff_impl_looper;

teff_status teff_impl_loop_plan(teff_impl_loop *loop, const teff_impl_launch *launch);

TEFF_IMPL_INLINE teff_impl_looper teff_impl_loop_enter(const teff_impl_loop *loop) {
  const teff_index count = loop->chunk ? 0 : loop->box.count;
  return (teff_impl_looper){teff_impl_share(count, omp_get_thread_num(), omp_get_num_threads()), teff_impl_no_run()};
}

TEFF_IMPL_INLINE bool teff_impl_loop_next(teff_impl_loop *loop, teff_impl_looper *me, int rank) {
  if (me->todo.first == me->todo.last) {
    if (!loop->chunk) return false;
    me->todo = teff_impl_claim(&loop->taken, loop->box.count, loop->chunk);
    if (me->todo.first == me->todo.last) return false;
  }
  teff_impl_walk(&me->run, &loop->box, rank, me->todo.first, me->todo.last);
  me->todo.first = me->run.next;
  return true;
}

#endif
