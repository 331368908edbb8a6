/* A thread's loops in a scan. */
#ifndef TEFF_OPENMP_LOOPS_SCAN_H
#define TEFF_OPENMP_LOOPS_SCAN_H

#include <teff/openmp/loops/item.h>
#include <teff/openmp/scan.h>

TEFF_IMPL_INLINE void teff_impl_scan_batches(const teff_impl_task *task, teff_impl_body body, const void *arguments,
                                             teff_impl_ops ops, teff_impl_variables room) {
  const teff_impl_scan *const job = (const teff_impl_scan *)task->job;
  const teff_impl_scan_variables v = {room.c, room.d, room.e, room.f, room.a, room.b};
  teff_impl_scanner me = teff_impl_scan_enter(ops, v);
  while (teff_impl_batch_begin(job, &me, ops, v)) {
    do {
      while (teff_impl_next_finals(job, &me, ops, v)) {
        teff_impl_scan_slots finals = {me.values, v.tiles};
        teff_impl_do_run(body, arguments, &me.run, me.run.count, &finals, true);
      }
      teff_impl_next_values(job, &me, ops);
      teff_impl_scan_slots values = {me.values, NULL};
      teff_impl_do_run(body, arguments, &me.run, me.run.count, &values, false);
    } while (teff_impl_batch_scan(job, &me, ops, v));
  }
}

#endif
