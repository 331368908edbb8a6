/* A thread's loops over teams. */
#ifndef TEFF_OPENMP_LOOPS_LEAGUE_H
#define TEFF_OPENMP_LOOPS_LEAGUE_H

#include <teff/openmp/loops/item.h>
#include <teff/openmp/team.h>

/* `value` is NULL unless the teams are reduced. */
TEFF_IMPL_CALLER void teff_impl_do_team(teff_impl_body body, const void *arguments, teff_team team, void *value) {
  body((const teff_index *)&team, 1, value, false, arguments);
}

#ifdef TEFF_CHECKED
TEFF_IMPL_INLINE void teff_impl_visit_teams(const teff_impl_task *task, teff_impl_body body, const void *arguments) {
  teff_impl_join_crew((const teff_impl_crews *)task->job);
  for (teff_team team; teff_impl_next_team(&team);) teff_impl_do_team(body, arguments, team, NULL);
}

TEFF_IMPL_INLINE void teff_impl_fold_teams(const teff_impl_task *task, teff_impl_body body, const void *arguments,
                                           teff_impl_ops ops, void *value) {
  teff_impl_join_crew((const teff_impl_crews *)task->job);
  for (teff_team team; teff_impl_next_team(&team);) {
    ops.identity(value);
    teff_impl_do_team(body, arguments, team, value);
    teff_impl_crew_contribute(team, value, ops.size);
  }
}
#else
/* There is no promise of independence, as a thread's teams use the same scratch in turn. */
TEFF_IMPL_INLINE void teff_impl_visit_teams(const teff_impl_task *task, teff_impl_body body, const void *arguments) {
  teff_impl_teams *const job = (teff_impl_teams *)task->job;
  teff_impl_coach me = teff_impl_teams_enter(job, job->loop.box.count);
  const teff_index begin = job->begin;
  while (teff_impl_teams_remain(job, &me))
    for (; me.left.first < me.left.last; me.left.first++) {
      me.team.impl_index = begin + me.left.first;
      teff_impl_do_team(body, arguments, me.team, NULL);
    }
}

TEFF_IMPL_INLINE void teff_impl_fold_teams(const teff_impl_task *task, teff_impl_body body, const void *arguments,
                                           teff_impl_ops ops, void *value) {
  teff_impl_teams *const job = (teff_impl_teams *)task->job;
  teff_impl_coach me = teff_impl_teams_enter(job, job->nodes.count);
  for (; teff_impl_teams_remain(job, &me); me.left.first++) {
    const teff_impl_team_items unit = teff_impl_teams_of_unit(job, me.left.first);
    for (teff_index n = 0; n < unit.count; n++) {
      me.team.impl_index = unit.begin + n;
      ops.identity(value);
      teff_impl_do_team(body, arguments, me.team, value);
      teff_impl_push_team(ops, me.stack, n, value);
    }
    teff_impl_end_unit(ops, me.stack, unit.count, teff_impl_nth(ops, job->nodes.values, me.left.first));
  }
}
#endif

#endif
