#include "scratch.h"

#include <teff/openmp/team.h>

/* More would balance the threads better, but one thread joins them all. */
enum { UNITS_A_THREAD = 64 };

/* Gives the bytes of a thread's stack. */
static size_t cut_into_units(teff_impl_teams *job, teff_index threads, size_t size) {
  const teff_index teams = job->loop.box.count;
  size_t levels = 1;
  for (job->unit = 1; teams > job->unit * threads * UNITS_A_THREAD; levels++) job->unit *= 2;
  job->nodes.count = teff_impl_ceil_div(teams, job->unit);
  job->loop.chunk = teff_impl_ceil_div(job->loop.chunk, job->unit);
  return teff_impl_scratch_round(levels * size, size);
}

teff_status teff_impl_teams_plan(teff_impl_teams *job, const teff_impl_record *record, teff_impl_room *room) {
  teff_impl_loop_plan(&job->loop, &record->launch);
  const teff_range1 *const range = record->launch.ranges;
  const size_t size = record->result ? record->kernel->value_bytes : 0;
  const teff_index threads = omp_get_max_threads();
  job->begin = range->begin;
  job->nodes = (teff_impl_league_nodes){NULL, 0};
  job->memory = NULL;
  job->scratch_at = size ? cut_into_units(job, threads, size) : 0;
  job->large_at = job->scratch_at + teff_impl_scratch_round(range->scratch, size);
  job->stride = job->large_at + teff_impl_scratch_round(range->large_scratch, size);
  if (job->stride == 0) return TEFF_OK;

  /* The static schedule gives a few teams to the first threads. */
  job->users = job->loop.chunk ? threads : teff_impl_lesser(threads, job->loop.box.count);
  const size_t bytes = (size_t)job->users * job->stride;
  const teff_status status =
      teff_impl_scratch(&record->launch, room, bytes + (size_t)job->nodes.count * size, &job->memory);
  if (!status) job->nodes.values = job->memory + bytes;
  return status;
}

void teff_impl_join_league(teff_impl_league_nodes nodes, const teff_impl_ops *reducer, void *result) {
  const teff_impl_ops ops = *reducer;
  for (teff_index span = 1; span < nodes.count; span *= 2)
    for (teff_index n = 0; n + span < nodes.count; n += 2 * span)
      ops.join(teff_impl_nth(ops, nodes.values, n), teff_impl_nth(ops, nodes.values, n + span));
  if (nodes.count)
    memcpy(result, nodes.values, ops.size);
  else
    ops.identity(result);
}
