#include "scratch.h"

#include <teff/openmp/team.h>

teff_status teff_impl_teams_plan(teff_impl_teams *job, const teff_impl_launch *launch, teff_impl_room *room) {
  teff_status status = teff_impl_loop_plan(&job->loop, launch);
  if (!status) status = teff_impl_check_team_options(launch);
  if (status) return status;
  job->scratch = NULL;
  job->scratch_stride = teff_impl_scratch_round(launch->ranges->scratch, 1);
  if (job->scratch_stride == 0) return TEFF_OK;
  return teff_impl_scratch(launch, room, (size_t)omp_get_max_threads() * job->scratch_stride, &job->scratch);
}
