/* What a GPU thread reads in its team's handle, in a kernel file and in a device source alike. */
#ifndef TEFF_GPU_TEAM_HANDLE_H
#define TEFF_GPU_TEAM_HANDLE_H

#include <teff/core/team_base.h>

TEFF_IMPL_INLINE int teff_impl_team_rank(teff_team team) { return team.impl_rank; }
TEFF_IMPL_INLINE int teff_impl_team_size(teff_team team) { return team.impl_size; }
TEFF_IMPL_INLINE int teff_impl_vector_lane(teff_team team) { return team.impl_thread & (team.impl_lanes - 1); }
TEFF_IMPL_INLINE int teff_impl_vector_length(teff_team team) { return team.impl_lanes; }

TEFF_IMPL_INLINE int teff_impl_team_thread(teff_team team) { return team.impl_thread; }
TEFF_IMPL_INLINE int teff_impl_team_threads(teff_team team) { return team.impl_size * team.impl_lanes; }

TEFF_IMPL_INLINE void teff_impl_part_lanes(teff_team team, teff_index begin, teff_index end) {
  (void)begin, (void)end;
  *team.impl_apart = true;
}
TEFF_IMPL_INLINE void teff_impl_unite_lanes(teff_team team) { *team.impl_apart = false; }
TEFF_IMPL_INLINE bool teff_impl_lanes_are_apart(teff_team team) { return *team.impl_apart; }

#endif
