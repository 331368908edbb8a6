/* Tallies that a team keeps to itself, usually in its scratch, and adds to everyone's at its end. */
#ifndef TEFF_CORE_TALLY_H
#define TEFF_CORE_TALLY_H

#include <teff/core/exact.h>
#include <teff/core/team_vector.h>

/* Adds to a number, of a type that atomics take, that only this team's members are adding to: once for a member, or in
   a vector loop once for an index. A team of one thread, and so every team on a CPU, needs no atomic for that. It gives
   no value. */
#define teff_team_add(team, pointer, value)                                                   \
  (teff_impl_team_is_one_thread(team) ? (void)(*(pointer) += (__typeof__(*(pointer)))(value)) \
   : teff_impl_lane_counts(team)      ? (void)teff_atomic_add(pointer, value)                 \
                                      : ((void)(pointer), (void)(value)))

TEFF_KERNEL bool teff_impl_team_is_one_thread(teff_team team) {
  return (teff_team_size(team) | teff_vector_length(team)) == 1;
}

/* Unless they are apart, a member's other lanes only repeat its first. */
TEFF_KERNEL bool teff_impl_lane_counts(teff_team team) {
  return teff_vector_leader(team) || teff_impl_lanes_are_apart(team);
}

/* The same for an exact sum. */
TEFF_KERNEL void teff_team_exact_add(teff_team team, teff_exact_f64 *sum, double x) {
  if (teff_impl_team_is_one_thread(team))
    teff_impl_exact_add_term(sum, x, false);
  else if (teff_impl_lane_counts(team))
    teff_impl_exact_add_term(sum, x, true);
}

/* Adds `other`, which no thread is changing, to a sum that other threads are adding to. */
TEFF_FUNCTION void teff_exact_atomic_join(teff_exact_f64 *sum, const teff_exact_f64 *other) {
  if (!teff_impl_is_relay(sum, __func__) && !teff_impl_is_relay(other, __func__))
    teff_impl_exact_atomic_join(sum, other, 0, 1);
}

#endif
