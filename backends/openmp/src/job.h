/* A launch's plan, of any kind, and the parts of running it that a plain launch and a graph share. */
#ifndef TEFF_OPENMP_JOB_H
#define TEFF_OPENMP_JOB_H

#include "scratch.h"

#include <teff/core/checked.h>
#include <teff/openmp/array.h>
#include <teff/openmp/exact.h>
#include <teff/openmp/kernel.h>
#include <teff/openmp/reduce.h>
#include <teff/openmp/scan.h>
#include <teff/openmp/team.h>

#ifdef TEFF_CHECKED
#include <teff/openmp/checked_team.h>
#endif

/* Each plan that keeps its box starts with it. */
typedef union {
  teff_impl_box box;
  teff_impl_loop loop;
  teff_impl_reduction reduction;
  teff_impl_exact_job exact;
  teff_impl_scan scan;
  teff_impl_array_job array;
#ifdef TEFF_CHECKED
  teff_impl_crews teams;
#else
  teff_impl_teams teams;
#endif
} any_job;

/* The stream of the kernel that the thread is running. It is NULL in a parallel region of the user's own. */
extern _Thread_local const teff_stream *teff_impl_kernel_stream;

static inline const teff_impl_cpu_kernel *kernel_of(const teff_impl_record *record) {
  return (const teff_impl_cpu_kernel *)record->kernel;
}

static inline teff_status plan_job(const teff_impl_record *record, any_job *job, teff_impl_room *room) {
  const teff_impl_launch *const launch = &record->launch;
  const size_t size = record->kernel->value_bytes;
  const teff_status status = teff_impl_begin_launch(record, &job->box);
  if (status) return status;
  switch (record->kernel->kind) {
  case TEFF_IMPL_KIND_LOOP: teff_impl_loop_plan(&job->loop, launch); return TEFF_OK;
  case TEFF_IMPL_KIND_REDUCE: return teff_impl_reduction_plan(&job->reduction, launch, size, room);
  case TEFF_IMPL_KIND_EXACT: return teff_impl_exact_plan(&job->exact, launch, room);
  case TEFF_IMPL_KIND_SCAN: return teff_impl_scan_plan(&job->scan, launch, size, room);
  case TEFF_IMPL_KIND_ARRAY:
  case TEFF_IMPL_KIND_ARRAY_SCAN: return teff_impl_array_plan(&job->array, record, kernel_of(record)->ops, room);
#ifdef TEFF_CHECKED
  default: return teff_impl_crews_plan(&job->teams, record, room);
#else
  default: return teff_impl_teams_plan(&job->teams, record, room);
#endif
  }
}

static inline teff_impl_task task_of(const teff_impl_record *record, any_job *job) {
  if (record->kernel->kind != TEFF_IMPL_KIND_LOOP) return (teff_impl_task){job, .arguments = record->arguments};
  return (teff_impl_task){job, record->arguments, job->loop.box.edge[0].begin, job->loop.units, job->loop.chunk};
}

/* Writes the result or total, on one thread, once all have done their work. */
static inline void deliver(const teff_impl_record *record, any_job *job) {
  const teff_impl_cpu_kernel *const kernel = kernel_of(record);
  switch (kernel->common.kind) {
  case TEFF_IMPL_KIND_REDUCE:
    if (job->reduction.unit == 1 && job->reduction.lanes)
      kernel->work->call(&(const teff_impl_task){job, record->arguments, .count = job->reduction.lanes},
                         kernel->work->block);
    teff_impl_join_nodes(&job->reduction, &kernel->ops, record->result);
    break;
  case TEFF_IMPL_KIND_EXACT: *(teff_exact_f64 *)record->result = job->exact.total; break;
  case TEFF_IMPL_KIND_ARRAY:
  case TEFF_IMPL_KIND_ARRAY_SCAN: break;
  case TEFF_IMPL_KIND_LEAGUE: teff_impl_join_league(job->teams.nodes, &kernel->ops, record->result); break;
  default: memcpy(record->result, job->scan.total, kernel->common.value_bytes);
  }
}

#endif
