#include <teff/core/team.h>

#include <inttypes.h>

size_t teff_team_scratch_max(void) { return TEFF_IMPL_TEAM_MAX_SCRATCH; }

teff_status teff_impl_check_team_options(const teff_impl_launch *launch) {
  const teff_range1 *const range = launch->ranges;
  if (range->has_team_size && (range->team_size < 1 || range->team_size > TEFF_IMPL_TEAM_MAX_SIZE))
    return teff_impl_launch_error(launch, TEFF_ERROR_ARGUMENT, "a team of %" PRId64 " members is outside 1 to %d",
                                  range->team_size, TEFF_IMPL_TEAM_MAX_SIZE);
  if (range->scratch > teff_team_scratch_max())
    return teff_impl_launch_error(launch, TEFF_ERROR_ARGUMENT, "%zu bytes of scratch a team are over the limit of %zu",
                                  range->scratch, teff_team_scratch_max());
  return TEFF_OK;
}
