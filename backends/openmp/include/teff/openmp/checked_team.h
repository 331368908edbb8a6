/* The checked build's teams, whose members are threads. src/checked/crew.c has the method. */
#ifndef TEFF_OPENMP_CHECKED_TEAM_H
#define TEFF_OPENMP_CHECKED_TEAM_H

#include <teff/core/team_base.h>
#include <teff/openmp/loop.h>

TEFF_IMPL_BEGIN_C

typedef struct {
  teff_impl_loop loop;
  int members, threads;
  int spins;              /* before a member that waits for its turn sleeps */
  teff_index round;       /* teams */
  size_t scratch, stride; /* of a team */
  size_t crew_bytes;
  char *memory;
} teff_impl_crews;

teff_status teff_impl_crews_plan(teff_impl_crews *job, const teff_impl_launch *launch, struct teff_impl_room *room);

/* The rest act for the calling thread. */
void teff_impl_join_crew(const teff_impl_crews *job);
bool teff_impl_next_team(teff_team *team);
void teff_impl_crew_barrier(void);

/* Around a reduction or scan: one member gets all of the items, and then the others get its value. */
teff_impl_team_items teff_impl_crew_items(teff_impl_team_items items);
void teff_impl_crew_share(void *value, size_t size);

TEFF_IMPL_END_C

TEFF_IMPL_INLINE int teff_impl_team_rank(teff_team team) { return team.impl_rank; }
TEFF_IMPL_INLINE int teff_impl_team_size(teff_team team) { return team.impl_size; }

TEFF_IMPL_INLINE void teff_impl_team_barrier(teff_team team) {
  (void)team;
  teff_impl_crew_barrier();
}

#endif
