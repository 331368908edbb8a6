/* A team with one member: a CPU thread's, and what a host-only file sees. Constants, so that loops vectorise even in a
   kernel that is not inlined. */
#ifndef TEFF_CORE_TEAM_OF_ONE_H
#define TEFF_CORE_TEAM_OF_ONE_H

#include <teff/core/team_base.h>

TEFF_IMPL_INLINE int teff_impl_team_rank(teff_team team) {
  (void)team;
  return 0;
}

TEFF_IMPL_INLINE int teff_impl_team_size(teff_team team) {
  (void)team;
  return 1;
}

TEFF_IMPL_INLINE void teff_impl_team_barrier(teff_team team) { (void)team; }

#endif
