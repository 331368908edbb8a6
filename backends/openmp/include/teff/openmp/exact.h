/* teff_parallel_reduce with teff_sum_exact_f64 on the CPU. No order matters, so it is a plain loop that stores each
   item's term, cut into batches. */
#ifndef TEFF_OPENMP_EXACT_H
#define TEFF_OPENMP_EXACT_H

#include <teff/core/exact.h>
#include <teff/openmp/loop.h>

TEFF_IMPL_BEGIN_C

typedef struct {
  teff_impl_loop loop;
  teff_impl_exact_sink *sinks; /* one for each thread */
  teff_exact_f64 total;
} teff_impl_exact_job;

/* One thread's progress. The current run's terms go to `terms`, in the sink's `firsts`. */
typedef struct {
  teff_impl_looper looper;
  teff_impl_item_run run;
  teff_impl_exact_sink *sink;
  double *terms;
} teff_impl_gatherer;

teff_status teff_impl_exact_plan(teff_impl_exact_job *job, const teff_impl_launch *launch, struct teff_impl_room *room);
void teff_impl_exact_leave(teff_impl_exact_job *job, teff_impl_exact_sink *sink, teff_index gathered);

TEFF_IMPL_INLINE teff_impl_gatherer teff_impl_exact_enter(const teff_impl_exact_job *job, int rank) {
  teff_impl_exact_sink *const sink = job->sinks + omp_get_thread_num();
  teff_impl_exact_start(sink);
  const teff_impl_loop *const loop = &job->loop;
  const teff_impl_looper looper = teff_impl_loop_enter(loop, rank, loop->box.edge[0].begin, loop->units, loop->chunk);
  return (teff_impl_gatherer){looper, teff_impl_no_run(), sink, sink->firsts};
}

/* Moves to as much of the loop's run as the batch has room for. */
TEFF_IMPL_INLINE bool teff_impl_exact_next(teff_impl_exact_job *job, teff_impl_gatherer *me, int rank) {
  double *const firsts = me->sink->firsts, *const end = firsts + TEFF_IMPL_EXACT_BATCH;
  if ((me->terms += me->run.count) == end) {
    teff_impl_exact_add_batch(me->sink, firsts, TEFF_IMPL_EXACT_BATCH);
    me->terms = firsts;
  }
  me->run.first += me->run.count;
  if (me->run.first == me->looper.run.first + me->looper.run.count) {
    if (!teff_impl_loop_next(&job->loop, &me->looper, rank)) {
      teff_impl_exact_leave(job, me->sink, me->terms - firsts);
      return false;
    }
    me->run = me->looper.run;
  }
  me->run.count = teff_impl_lesser(me->looper.run.first + me->looper.run.count - me->run.first, end - me->terms);
  return true;
}

typedef struct {
  teff_impl_exact_sink *sink;
  double *terms;
} teff_impl_exact_slots;

/* Before and after the kernel's call for a run's n-th item. */
TEFF_IMPL_INLINE void *teff_impl_term_open(const void *slots, teff_exact_f64 *acc) {
  teff_impl_exact_open(acc, ((const teff_impl_exact_slots *)slots)->sink);
  return acc;
}

TEFF_IMPL_INLINE void teff_impl_term_close(const void *slots, teff_index n, teff_exact_f64 *acc) {
  const teff_impl_exact_slots *const to = (const teff_impl_exact_slots *)slots;
  teff_impl_check_relay(acc, to->sink);
  to->terms[n] = acc->relay.term;
}

TEFF_IMPL_END_C

#endif
