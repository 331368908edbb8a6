/* The checked build's teams, whose members and lanes are threads. src/checked/crew.c has the method. */
#ifndef TEFF_OPENMP_CHECKED_TEAM_H
#define TEFF_OPENMP_CHECKED_TEAM_H

#include <teff/openmp/league.h>

TEFF_IMPL_BEGIN_C

typedef struct {
  teff_impl_loop loop;
  teff_index begin;
  int members, lanes, threads;
  int spins;        /* before a thread that waits for its turn sleeps */
  teff_index round; /* teams */
  /* A team's two pieces of scratch, each of which poison follows. */
  size_t scratch, large_at, large_scratch, stride;
  size_t crew_bytes;
  char *memory;
  teff_impl_league_nodes nodes; /* one for each team of a reduction */
} teff_impl_crews;

teff_status teff_impl_crews_plan(teff_impl_crews *job, const teff_impl_record *record, struct teff_impl_room *room);

/* The rest act for the calling thread. */
void teff_impl_join_crew(const teff_impl_crews *job);
bool teff_impl_next_team(teff_team *team);
void teff_impl_crew_barrier(teff_impl_crew_level level);
void teff_impl_crew_broadcast(teff_impl_crew_level level, void *value, size_t size, bool is_source);

/* Around a reduction, a scan or a vector loop: one member or lane gets all of the items, and then the others get its
   value. */
teff_impl_team_items teff_impl_crew_items(teff_impl_crew_level level, teff_impl_team_items items);
void teff_impl_crew_share(teff_impl_crew_level level, teff_impl_team_items items, void *value, size_t size);

void teff_impl_crew_unite_lanes(void);
bool teff_impl_crew_lanes_are_apart(void);

/* Keeps the leader's value. */
void teff_impl_crew_contribute(teff_team team, const void *value, size_t size);

TEFF_IMPL_END_C

TEFF_IMPL_INLINE int teff_impl_team_rank(teff_team team) { return team.impl_rank; }
TEFF_IMPL_INLINE int teff_impl_team_size(teff_team team) { return team.impl_size; }
TEFF_IMPL_INLINE int teff_impl_team_thread(teff_team team) { return team.impl_thread; }
TEFF_IMPL_INLINE int teff_impl_vector_lane(teff_team team) { return team.impl_thread % team.impl_lanes; }
TEFF_IMPL_INLINE int teff_impl_vector_length(teff_team team) { return team.impl_lanes; }

TEFF_IMPL_INLINE void teff_impl_team_barrier(teff_team team) { (void)team, teff_impl_crew_barrier(TEFF_IMPL_MEMBERS); }
TEFF_IMPL_INLINE void teff_impl_vector_barrier(teff_team team) { (void)team, teff_impl_crew_barrier(TEFF_IMPL_LANES); }

TEFF_IMPL_INLINE void teff_impl_team_broadcast(teff_team team, void *value, size_t bytes, int rank) {
  teff_impl_crew_broadcast(TEFF_IMPL_MEMBERS, value, bytes, team.impl_thread == rank * team.impl_lanes);
}

TEFF_IMPL_INLINE void teff_impl_vector_broadcast(teff_team team, void *value, size_t bytes, int lane) {
  teff_impl_crew_broadcast(TEFF_IMPL_LANES, value, bytes, teff_impl_vector_lane(team) == lane);
}

/* The lanes share no value, but must agree on the bounds. */
TEFF_IMPL_INLINE void teff_impl_part_lanes(teff_team team, teff_index begin, teff_index end) {
  const teff_impl_team_items bounds = {begin, end};
  teff_impl_crew_share(TEFF_IMPL_LANES, bounds, &team, 0);
  teff_impl_crew_items(TEFF_IMPL_LANES, bounds);
}
TEFF_IMPL_INLINE void teff_impl_unite_lanes(teff_team team) { (void)team, teff_impl_crew_unite_lanes(); }
TEFF_IMPL_INLINE bool teff_impl_lanes_are_apart(teff_team team) { return (void)team, teff_impl_crew_lanes_are_apart(); }

#endif
