/* Sharing teams out among threads, and reducing their values. */
#ifndef TEFF_OPENMP_LEAGUE_H
#define TEFF_OPENMP_LEAGUE_H

#include <teff/core/record.h>
#include <teff/core/team_base.h>
#include <teff/openmp/loop.h>
#include <teff/openmp/ops.h>

TEFF_IMPL_BEGIN_C

/* Who acts together: a team's members, or a member's lanes. */
typedef enum { TEFF_IMPL_MEMBERS, TEFF_IMPL_LANES } teff_impl_crew_level;

/* One level of the tree over the teams' values. */
typedef struct {
  char *values;
  teff_index count;
} teff_impl_league_nodes;

typedef struct {
  teff_impl_loop loop;
  teff_index begin;
  /* Each of the first `users` threads has a stack of nodes, then its scratch, and then its large scratch. */
  char *memory;
  teff_index users;
  size_t scratch_at, large_at, stride;
  /* In a reduction a thread takes whole units, each a power of two of teams, and leaves a node for each. */
  teff_index unit;
  teff_impl_league_nodes nodes;
} teff_impl_teams;

teff_status teff_impl_teams_plan(teff_impl_teams *job, const teff_impl_record *record, struct teff_impl_room *room);

/* Uses the nodes up. */
void teff_impl_join_league(teff_impl_league_nodes nodes, const teff_impl_ops *reducer, void *result);

/* One thread's progress. */
typedef struct {
  teff_team team;
  char *stack;
  teff_impl_span left; /* teams, or in a reduction units */
  teff_index count;    /* of those in all */
  teff_index chunk;    /* 0 for the static schedule */
} teff_impl_coach;

TEFF_IMPL_INLINE teff_impl_coach teff_impl_teams_enter(const teff_impl_teams *job, teff_index count) {
  const int thread = omp_get_thread_num();
  const teff_index chunk = job->loop.chunk;
  teff_impl_coach me = {TEFF_IMPL_ANY_TEAM, NULL,
                        teff_impl_loop_share(chunk ? 0 : count, thread, omp_get_num_threads()), count, chunk};
  if (!job->memory || thread >= job->users) return me;
  me.stack = job->memory + (size_t)thread * job->stride;
  me.team.impl_scratch = me.stack + job->scratch_at;
  me.team.impl_large_scratch = me.stack + job->large_at;
  return me;
}

/* False once the thread has nothing left. */
TEFF_IMPL_INLINE bool teff_impl_teams_remain(teff_impl_teams *job, teff_impl_coach *me) {
  if (me->left.first == me->left.last && me->chunk) me->left = teff_impl_claim(&job->loop.taken, me->count, me->chunk);
  return me->left.first < me->left.last;
}

TEFF_IMPL_INLINE teff_impl_team_items teff_impl_teams_of_unit(const teff_impl_teams *job, teff_index unit) {
  const teff_index first = unit * job->unit;
  return (teff_impl_team_items){job->begin + first, teff_impl_lesser(job->unit, job->loop.box.count - first)};
}

/* Adds the value of a unit's n-th team. The stack has a node for each bit that is set in n. */
TEFF_IMPL_INLINE void teff_impl_push_team(teff_impl_ops ops, char *stack, teff_index n, const void *value) {
  teff_index top = __builtin_popcountll((uint64_t)n);
  __builtin_memcpy(teff_impl_nth(ops, stack, top), value, ops.size);
  for (; n & 1; n >>= 1, top--) ops.join(teff_impl_nth(ops, stack, top - 1), teff_impl_nth(ops, stack, top));
}

TEFF_IMPL_INLINE void teff_impl_end_unit(teff_impl_ops ops, char *stack, teff_index teams, void *node) {
  for (teff_index top = __builtin_popcountll((uint64_t)teams) - 1; top > 0; top--)
    ops.join(teff_impl_nth(ops, stack, top - 1), teff_impl_nth(ops, stack, top));
  __builtin_memcpy(node, stack, ops.size);
}

TEFF_IMPL_END_C

#endif
