#include <teff/core/team.h>

#include <inttypes.h>

/* So that no size of a launch's overflows. */
#define MAX_LARGE_SCRATCH ((size_t)1 << 40)

size_t teff_team_scratch_max(void) { return teff_impl_backend_team_scratch(NULL); }

static teff_status check_scratch(const teff_impl_launch *launch) {
  const teff_range1 *const range = launch->ranges;
  if (range->large_scratch > MAX_LARGE_SCRATCH)
    return teff_impl_launch_error(launch, TEFF_ERROR_ARGUMENT,
                                  "%zu bytes of large scratch a team are over the limit of 2^40", range->large_scratch);
  if (range->scratch <= TEFF_IMPL_PORTABLE_SCRATCH) return TEFF_OK;
  const size_t most = teff_impl_backend_team_scratch(range->stream);
  if (range->scratch <= most) return TEFF_OK;
  return teff_impl_launch_error(launch, TEFF_ERROR_ARGUMENT,
                                "%zu bytes of scratch a team are over the limit of %zu; use teff_with_large_scratch",
                                range->scratch, most);
}

teff_status teff_impl_check_team_options(const teff_impl_launch *launch) {
  const teff_range1 *const range = launch->ranges;
  if (range->has_team_size && (range->team_size < 1 || range->team_size > TEFF_IMPL_TEAM_MAX_SIZE))
    return teff_impl_launch_error(launch, TEFF_ERROR_ARGUMENT, "a team of %" PRId64 " members is outside 1 to %d",
                                  range->team_size, TEFF_IMPL_TEAM_MAX_SIZE);
  if (range->has_vector_length && (range->vector_length < 1 || range->vector_length > TEFF_IMPL_MAX_VECTOR_LENGTH))
    return teff_impl_launch_error(launch, TEFF_ERROR_ARGUMENT, "a vector length of %" PRId64 " is outside 1 to %d",
                                  range->vector_length, TEFF_IMPL_MAX_VECTOR_LENGTH);
  return check_scratch(launch);
}
