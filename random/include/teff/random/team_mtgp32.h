/* Draws that a team makes together from one teff_mtgp32, which lies where all members reach it: in scratch, usually.
   All members make each call, with the same arguments, and each call ends with a barrier. */
#ifndef TEFF_RANDOM_TEAM_MTGP32_H
#define TEFF_RANDOM_TEAM_MTGP32_H

#include <teff/core/team_vector.h>
#include <teff/random/integer_arrays.h>
#include <teff/random/pool.h>

/* The most outputs that depend on none of each other. */
enum { TEFF_IMPL_MTGP32_AT_ONCE = 256 };

/* As teff_pool_get, with the copying shared among the members. */
TEFF_KERNEL teff_status teff_team_mtgp32_get(teff_team team, teff_pool pool, teff_index index, teff_mtgp32 *g) {
  const bool found = teff_impl_pool_has(pool, TEFF_MTGP32, index);
  const teff_impl_slot slot = found ? teff_impl_pool_slot(pool, TEFF_MTGP32, index) : teff_impl_blank_slot(pool.seed);
  teff_team_barrier(team);
  TEFF_TEAM_FOR(team, i, 0, TEFF_IMPL_MTGP32_RING)
  if (teff_vector_leader(team)) g->impl.ring[i] = *teff_impl_slot_word(slot, (int)i);
  if (teff_team_leader(team)) teff_impl_mtgp32_load_parameters(&g->impl, slot);
  teff_team_barrier(team);
  return found ? TEFF_OK : teff_impl_pool_refuse(__func__, pool, TEFF_MTGP32, index);
}

/* As teff_pool_put. */
TEFF_KERNEL teff_status teff_team_mtgp32_put(teff_team team, teff_pool pool, teff_index index, const teff_mtgp32 *g) {
  teff_team_barrier(team);
  const bool found = teff_impl_pool_has(pool, TEFF_MTGP32, index), own = g->impl.set == index;
  if (found && own && teff_vector_leader(team)) {
    const teff_impl_slot slot = teff_impl_pool_slot(pool, TEFF_MTGP32, index);
    TEFF_TEAM_FOR(team, i, 0, TEFF_IMPL_MTGP32_RING) {
      *teff_impl_slot_word(slot, (int)i) = g->impl.ring[teff_impl_mtgp32_place(&g->impl, (uint32_t)i)];
    }
  }
  teff_team_barrier(team);
  if (!found) return teff_impl_pool_refuse(__func__, pool, TEFF_MTGP32, index);
  if (!own) teff_kernel_fail("the engine is not from stream", index);
  return own ? TEFF_OK : TEFF_ERROR_ARGUMENT;
}

/* Makes the next `count` outputs, and returns the one that is `ahead` after the first, if there is one. */
TEFF_KERNEL uint32_t teff_impl_mtgp32_step(teff_team team, teff_impl_mtgp32 *g, uint32_t ahead, uint32_t count) {
  uint32_t term = 0, output = 0, place = 0;
  if (ahead < count) {
    term = teff_impl_mtgp32_term(g, ahead);
    output = teff_impl_mtgp32_temper(g, ahead, term);
    place = teff_impl_mtgp32_place(g, ahead);
  }
  teff_team_barrier(team);
  if (ahead < count && teff_vector_leader(team)) g->ring[place] = term;
  if (ahead == 0 && teff_vector_leader(team)) g->oldest = teff_impl_mtgp32_place(g, count);
  teff_team_barrier(team);
  return output;
}

/* Takes as many outputs as there are members, and gives the member of rank i the i-th. */
TEFF_KERNEL uint32_t teff_team_mtgp32_u32(teff_team team, teff_mtgp32 *g) {
  const uint32_t rank = (uint32_t)teff_team_rank(team), size = (uint32_t)teff_team_size(team);
  const uint32_t count = (uint32_t)teff_impl_lesser(size, TEFF_IMPL_MTGP32_AT_ONCE);
  uint32_t output = 0;
  for (uint32_t first = 0; first < size; first += count)
    output |= teff_impl_mtgp32_step(team, &g->impl, rank - first, count);
  return output;
}

/* Writes the next `count` outputs, whatever the team's size. A negative count fails the kernel. */
TEFF_KERNEL void teff_team_mtgp32_fill(teff_team team, teff_mtgp32 *g, uint32_t *out, teff_index count) {
  const teff_index rank = teff_team_rank(team), most = teff_impl_lesser(teff_team_size(team), TEFF_IMPL_MTGP32_AT_ONCE);
  if (count < 0) teff_kernel_fail("the count is negative", count);
  for (teff_index first = 0; first < count; first += most) {
    const teff_index step = teff_impl_lesser(most, count - first);
    const uint32_t output = teff_impl_mtgp32_step(team, &g->impl, (uint32_t)rank, (uint32_t)step);
    if (rank < step && teff_vector_leader(team)) out[first + rank] = output;
  }
  teff_team_barrier(team);
}

/* What lets it take an array of int too. */
#define teff_team_mtgp32_fill(team, g, out, count) teff_team_mtgp32_fill(team, g, TEFF_IMPL_AS_U32S(out), count)

#endif
