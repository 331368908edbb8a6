/* What the library knows of a place that launches, and what it hands to the function there. */
#ifndef TEFF_OPENMP_KERNEL_H
#define TEFF_OPENMP_KERNEL_H

#include <teff/core/record.h>
#include <teff/openmp/ops.h>
#include <teff/openmp/pace.h>

TEFF_IMPL_BEGIN_C

/* What a thread is given. The numbers repeat fields of a loop's job, and save a short 1-D loop a cache miss. A
   reduction's count is 0, until one thread is to join that many lanes which the others have left. */
typedef struct {
  void *job; /* the plan, whose type goes with the kernel's kind */
  const void *arguments;
  teff_index begin, count, chunk;
} teff_impl_task;

typedef struct {
  void (*call)(const teff_impl_task *task, const void *block);
  const void *block;
} teff_impl_entry;

typedef struct {
  teff_impl_kernel common;
  const teff_impl_entry *work; /* for every thread of a parallel region */
  teff_impl_ops ops;
} teff_impl_cpu_kernel;

/* As teff_impl_run. With a habit, a cheap launch may run on the calling thread alone. */
teff_status teff_impl_run_paced(const teff_impl_record *record, teff_impl_habit *habit);

/* The same, but with one thread it only begins the launch, and sets *task. The caller gives that to the entry, and
   then ends it. */
teff_status teff_impl_run_or_begin(const teff_impl_record *record, teff_impl_habit *habit, teff_impl_task **task);
teff_status teff_impl_end_task(teff_impl_task *task);

TEFF_IMPL_END_C

#endif
