/* A team with one member of one lane: a CPU thread's, and what a host-only file sees. Constants, so that loops
   vectorise even in a kernel that is not inlined. */
#ifndef TEFF_CORE_TEAM_OF_ONE_H
#define TEFF_CORE_TEAM_OF_ONE_H

#include <teff/core/team_base.h>

TEFF_IMPL_INLINE int teff_impl_team_rank(teff_team team) { return (void)team, 0; }
TEFF_IMPL_INLINE int teff_impl_team_size(teff_team team) { return (void)team, 1; }
TEFF_IMPL_INLINE int teff_impl_team_thread(teff_team team) { return (void)team, 0; }
TEFF_IMPL_INLINE int teff_impl_vector_lane(teff_team team) { return (void)team, 0; }
TEFF_IMPL_INLINE int teff_impl_vector_length(teff_team team) { return (void)team, 1; }

TEFF_IMPL_INLINE void teff_impl_team_barrier(teff_team team) { (void)team; }
TEFF_IMPL_INLINE void teff_impl_vector_barrier(teff_team team) { (void)team; }

TEFF_IMPL_INLINE void teff_impl_team_broadcast(teff_team team, void *value, size_t bytes, int rank) {
  (void)team, (void)value, (void)bytes, (void)rank;
}

TEFF_IMPL_INLINE void teff_impl_vector_broadcast(teff_team team, void *value, size_t bytes, int lane) {
  (void)team, (void)value, (void)bytes, (void)lane;
}

/* Around a vector loop, in which a member's lanes are apart. Elsewhere they all do the same. */
TEFF_IMPL_INLINE void teff_impl_part_lanes(teff_team team, teff_index begin, teff_index end) {
  (void)team, (void)begin, (void)end;
}
TEFF_IMPL_INLINE void teff_impl_unite_lanes(teff_team team) { (void)team; }
TEFF_IMPL_INLINE bool teff_impl_lanes_are_apart(teff_team team) { return (void)team, false; }

#endif
