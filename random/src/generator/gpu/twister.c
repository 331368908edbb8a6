/* Fills from the Mersenne Twisters. A team has one lane, and a member makes four successive outputs, so that it reads,
   writes and stores 16 bytes at a time. A team is no more than a warp, whose barriers cost nothing. It takes two steps
   together, so that tempering one hides the wait for the other's terms. */
#include "kernels.h"

#include <teff/core/team.h>

/* A step's 128 terms depend on none of each other. The ring is longer than the state by more than a step, which can
   then write beside what it reads, and needs one barrier. The sizes are in quads. */
enum { MEMBERS = 32, STEPS = 2, RING = 256, STATE = TEFF_IMPL_TWISTER_WORDS / 4 };

typedef struct __attribute__((aligned(16))) {
  uint32_t word[4];
} quad;

typedef struct {
  teff_team team;
  quad *ring;
  uint32_t oldest;
} lane;

SPECIALISED teff_impl_outputs step32(quad *ring, uint32_t at) {
  enum { MIDDLE = TEFF_IMPL_TWISTER_MIDDLE_32 / 4 }; /* and one word */
  const quad own = ring[at % RING], middle = ring[(at + MIDDLE) % RING];
  const quad made = {
      {teff_impl_twist32(own.word[0], own.word[1], middle.word[1]),
       teff_impl_twist32(own.word[1], own.word[2], middle.word[2]),
       teff_impl_twist32(own.word[2], own.word[3], middle.word[3]),
       teff_impl_twist32(own.word[3], ring[(at + 1) % RING].word[0], ring[(at + MIDDLE + 1) % RING].word[0])}};
  ring[(at + STATE) % RING] = made;
  const teff_impl_outputs terms = {made.word[0], made.word[1], made.word[2], made.word[3]};
  return terms;
}

SPECIALISED uint64_t half_of(quad q, int half) { return teff_impl_join_words(q.word[2 * half], q.word[2 * half + 1]); }

/* Renews the two terms of a quad. */
SPECIALISED wide_word twist_pair(quad *ring, uint32_t at, quad own, quad next) {
  const quad middle = ring[(at + TEFF_IMPL_TWISTER_MIDDLE_64 / 4) % RING];
  const uint64_t low = teff_impl_twist64(half_of(own, 0), half_of(own, 1), half_of(middle, 0));
  const uint64_t high = teff_impl_twist64(half_of(own, 1), half_of(next, 0), half_of(middle, 1));
  const quad made = {{(uint32_t)low, (uint32_t)(low >> 32), (uint32_t)high, (uint32_t)(high >> 32)}};
  ring[(at + STATE) % RING] = made;
  const wide_word terms = {low, high};
  return terms;
}

SPECIALISED teff_impl_outputs step64(quad *ring, uint32_t at) {
  const quad a = ring[at % RING], b = ring[(at + 1) % RING], c = ring[(at + 2) % RING];
  const wide_word first = twist_pair(ring, at, a, b), second = twist_pair(ring, at + 1, b, c);
  const teff_impl_outputs terms = {first.low, first.high, second.low, second.high};
  return terms;
}

SPECIALISED uint64_t temper(teff_engine engine, uint64_t term) {
  return engine == TEFF_MT19937_64 ? teff_impl_temper64(term) : teff_impl_temper32((uint32_t)term);
}

SPECIALISED teff_impl_outputs temper_all(teff_engine engine, teff_impl_outputs t) {
  const teff_impl_outputs raw = {temper(engine, t.x), temper(engine, t.y), temper(engine, t.z), temper(engine, t.w)};
  return raw;
}

/* `at` is where the lane's chunk of the first of the rows starts in the output. */
SPECIALISED void row_loop(fill_kind kind, teff_engine engine, lane *l, teff_index rows, int64_t at, const sink *s) {
  if (!is_compiled(engine, kind)) return;
  const uint32_t quads = engine == TEFF_MT19937_64 ? 2 : 1, rank = (uint32_t)teff_team_rank(l->team);
  const uint32_t pieces = order_chunk(engine) * unit_width(engine, kind) / 4;
  const teff_index row_pieces = (teff_index)order_lanes(engine) * pieces;
  TEFF_IMPL_NO_UNROLL
  for (teff_index piece = rank; piece < rows * row_pieces;) {
    teff_impl_outputs terms[STEPS];
    TEFF_IMPL_UNROLL
    for (int k = 0; k < STEPS; ++k, l->oldest += quads * MEMBERS) {
      const uint32_t own = l->oldest + quads * rank;
      terms[k] = quads == 2 ? step64(l->ring, own) : step32(l->ring, own);
      teff_team_barrier(l->team);
    }
    TEFF_IMPL_UNROLL
    for (int k = 0; k < STEPS; ++k) terms[k] = temper_all(engine, terms[k]);
    TEFF_IMPL_UNROLL
    for (int k = 0; k < STEPS; ++k, piece += MEMBERS) store_quad(kind, engine, s, at, piece, terms[k]);
    if (pieces == STEPS * MEMBERS || (uint32_t)piece % pieces < MEMBERS) piece += row_pieces - pieces;
  }
}

SPECIALISED uint32_t *word_of(const lane *l, uint32_t age) {
  return &l->ring[(l->oldest + age / 4) % RING].word[age % 4];
}

/* The whole rows, and then, once the lane has been saved, what is wanted of the next. */
SPECIALISED void fill_lane(teff_engine engine, teff_team team, teff_pool lanes, teff_index rows, int64_t at,
                           const sink *s) {
  const teff_impl_slot slot = teff_impl_pool_slot(lanes, engine, teff_team_index(team));
  const int64_t chunk_bytes = (int64_t)order_chunk(engine) * unit_bytes(engine, s->kind);
  team.impl_size = MEMBERS, team.impl_lanes = 1; /* as constants, they take a test out of each barrier */
  lane l = {team, (quad *)teff_team_scratch(team), 0};
  TEFF_TEAM_FOR(team, i, 0, TEFF_IMPL_TWISTER_WORDS) * word_of(&l, (uint32_t)i) = *teff_impl_slot_word(slot, (int)i);
  at += teff_team_index(team) * chunk_bytes;
  TEFF_IMPL_NO_UNROLL
  for (bool last = rows == 0;; last = true) {
    teff_team_barrier(team);
    WITH_KIND(s->kind, row_loop, engine, &l, last ? 1 : rows, at, s)
    if (last) return;
    TEFF_TEAM_FOR(team, i, 0, TEFF_IMPL_TWISTER_WORDS) * teff_impl_slot_word(slot, (int)i) = *word_of(&l, (uint32_t)i);
    at += rows * order_lanes(engine) * chunk_bytes;
    if (at >= s->bytes) return;
  }
}

TEFF_KERNEL void fill_mt19937(teff_team team, teff_pool lanes, teff_index rows, int64_t at, sink s) {
  fill_lane(TEFF_MT19937, team, lanes, rows, at, &s);
}

TEFF_KERNEL void fill_mt19937_64(teff_team team, teff_pool lanes, teff_index rows, int64_t at, sink s) {
  fill_lane(TEFF_MT19937_64, team, lanes, rows, at, &s);
}

/* A GPU grants every team of up to 256 members the size that it asks for. */
teff_status teff_impl_fill_from_twister(const fill_job *job) {
  const teff_range1 lanes = teff_with_scratch(teff_with_team_size(lanes_at_work(job), MEMBERS), RING * sizeof(quad));
  const int64_t at = -job->first * value_bytes(job->kind);
  return job->engine == TEFF_MT19937_64
             ? teff_parallel_teams(fill_mt19937_64, lanes, job->lanes, job->rows, at, sink_of(job))
             : teff_parallel_teams(fill_mt19937, lanes, job->lanes, job->rows, at, sink_of(job));
}
