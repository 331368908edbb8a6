/* Fills from mtgp32. A team has one lane, and a member one unit of each of its chunks. */
#include "kernels.h"

#include <teff/core/team.h>

/* A ring that is longer than the state lets a step write beside what it reads, and so need one barrier. */
enum { MEMBERS = 256, RING = 1024, STATE = TEFF_IMPL_MTGP32_RING };

typedef struct {
  uint32_t ring[RING], tables[32]; /* the recursion's, then the tempering's */
} shared_lane;

typedef struct {
  teff_team team;
  shared_lane *shared;
  uint32_t pick, left, right, place; /* of this member's oldest term */
} member;

SPECIALISED uint32_t step(member *m) {
  uint32_t *const ring = m->shared->ring;
  const uint32_t *const tables = m->shared->tables, at = m->place;
  const uint32_t term = teff_impl_mtgp32_recur(ring[at % RING], ring[(at + 1) % RING], ring[(at + m->pick) % RING],
                                               m->left, m->right, tables);
  const uint32_t output = teff_impl_mtgp32_mask(term, ring[(at + m->pick - 1) % RING], tables + 16);
  ring[(at + STATE) % RING] = term;
  m->place += MEMBERS;
  teff_team_barrier(m->team);
  return output;
}

SPECIALISED void lane_loop(fill_kind kind, member *m, teff_impl_slot slot, teff_index rows, int64_t at, const sink *s) {
  if (!is_compiled(TEFF_MTGP32, kind)) return;
  const uint32_t width = unit_width(TEFF_MTGP32, kind), bytes = unit_bytes(TEFF_MTGP32, kind),
                 rank = (uint32_t)teff_team_rank(m->team);
  at += (teff_team_index(m->team) * MEMBERS + rank) * bytes;
  const uint64_t limit = whole_limit(s, at, bytes);
  TEFF_IMPL_NO_UNROLL
  for (teff_index row = 0; row <= rows; ++row, at += order_lanes(TEFF_MTGP32) * MEMBERS * bytes) {
    if (row == rows && row) {
      *teff_impl_slot_word(slot, (int)rank) = m->shared->ring[m->place % RING];
      if (rank + MEMBERS < STATE)
        *teff_impl_slot_word(slot, (int)rank + MEMBERS) = m->shared->ring[(m->place + MEMBERS) % RING];
    }
    teff_impl_outputs raw = {step(m), 0, 0, 0};
    if (width > 1) raw.y = step(m);
    if (width > 2) {
      raw.z = step(m);
      raw.w = step(m);
    }
    store_unit(kind, TEFF_MTGP32, s, limit, at, raw);
  }
}

TEFF_KERNEL void fill_mtgp32(teff_team team, teff_pool lanes, teff_index rows, int64_t at, sink s) {
  const teff_impl_slot slot = teff_impl_pool_slot(lanes, TEFF_MTGP32, teff_team_index(team));
  shared_lane *const shared = (shared_lane *)teff_team_scratch(team);
  TEFF_TEAM_FOR(team, i, 0, STATE) shared->ring[i] = *teff_impl_slot_word(slot, (int)i);
  TEFF_TEAM_FOR(team, i, 0, 32) shared->tables[i] = *teff_impl_slot_word(slot, TEFF_IMPL_MTGP32_RECURSION + (int)i);
  const uint32_t shape = *teff_impl_slot_word(slot, TEFF_IMPL_MTGP32_SHAPE);
  team.impl_size = MEMBERS, team.impl_lanes = 1; /* as constants, they take a test out of each barrier */
  member m = {team, shared, shape & 0xFF, shape >> 8 & 0xFF, shape >> 16 & 0xFF, (uint32_t)teff_team_rank(team)};
  teff_team_barrier(team);
  WITH_KIND(s.kind, lane_loop, &m, slot, rows, at, &s)
}

/* A GPU grants every team of up to 256 members the size that it asks for. */
teff_status teff_impl_fill_from_mtgp32(const fill_job *job) {
  const teff_range1 lanes = teff_with_scratch(teff_with_team_size(lanes_at_work(job), MEMBERS), sizeof(shared_lane));
  return teff_parallel_teams(fill_mtgp32, lanes, job->lanes, job->rows, -job->first * value_bytes(job->kind),
                             sink_of(job));
}
