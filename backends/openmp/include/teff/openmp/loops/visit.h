/* A thread's loops over runs whose order does not matter. */
#ifndef TEFF_OPENMP_LOOPS_VISIT_H
#define TEFF_OPENMP_LOOPS_VISIT_H

#include <teff/openmp/exact.h>
#include <teff/openmp/loops/item.h>

/* A thread's part of a loop. */
TEFF_IMPL_INLINE void teff_impl_visit(const teff_impl_task *task, int rank, teff_impl_body body,
                                      const void *arguments) {
  teff_impl_loop *const loop = (teff_impl_loop *)task->job;
  teff_impl_looper me = teff_impl_loop_enter(loop, rank, task->begin, task->count, task->chunk);
  while (teff_impl_loop_next(loop, &me, rank))
    for (teff_index rows = teff_impl_loop_take_rows(&me, rank);; me.run.outer[0]++) {
#ifdef TEFF_CHECKED
      /* The first item settles the tests of views' outer indices, which the compiler then drops from the loop. */
      if (rank > 1) {
        teff_impl_do_run(body, arguments, &me.run, 1, NULL, false);
        me.run.first++, me.run.count--;
      }
#endif
      teff_impl_do_run(body, arguments, &me.run, me.run.count, NULL, false);
      if (rows-- == 0) break;
    }
}

/* A thread's part of an exact sum. */
TEFF_IMPL_INLINE void teff_impl_gather(const teff_impl_task *task, int rank, teff_impl_body body,
                                       const void *arguments) {
  teff_impl_exact_job *const job = (teff_impl_exact_job *)task->job;
  teff_impl_gatherer me = teff_impl_exact_enter(job, rank);
  while (teff_impl_exact_next(job, &me, rank)) {
    teff_impl_exact_slots slots = {me.sink, me.terms};
    teff_impl_do_run(body, arguments, &me.run, me.run.count, &slots, false);
  }
}

#endif
