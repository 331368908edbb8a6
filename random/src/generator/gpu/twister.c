/* Fills from the Mersenne Twisters. A member of a team has one lane of the order. Each of its threads makes four
   successive outputs, so that it reads, writes and stores 16 bytes at a time. A member is no more than a warp, whose
   barriers cost nothing. It takes two steps together, so that tempering one hides the wait for the other's terms. */
#include "kernels.h"

#include <teff/core/team.h>
#include <teff/core/team_vector.h>

/* A step's 128 terms depend on none of each other. The ring is longer than the state by more than a step, which can
   then write beside what it reads, and needs one barrier. The sizes are in quads. */
enum { THREADS = 32, STEPS = 2, RING = 256, STATE = TEFF_IMPL_TWISTER_WORDS / 4 };

/* A pool interleaves its lanes' words, so a team moves those of eight together, in whole sectors of memory. */
enum { MEMBERS = 8, WORDS_A_THREAD = (TEFF_IMPL_TWISTER_WORDS + THREADS - 1) / THREADS };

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
  const uint32_t quads = engine == TEFF_MT19937_64 ? 2 : 1, rank = (uint32_t)teff_vector_lane(l->team);
  const uint32_t pieces = order_chunk(engine) * unit_width(engine, kind) / 4;
  const teff_index row_pieces = (teff_index)order_lanes(engine) * pieces;
  TEFF_IMPL_NO_UNROLL
  for (teff_index piece = rank; piece < rows * row_pieces;) {
    teff_impl_outputs terms[STEPS];
    TEFF_IMPL_UNROLL
    for (int k = 0; k < STEPS; ++k, l->oldest += quads * THREADS) {
      const uint32_t own = l->oldest + quads * rank;
      terms[k] = quads == 2 ? step64(l->ring, own) : step32(l->ring, own);
      teff_vector_barrier(l->team);
    }
    TEFF_IMPL_UNROLL
    for (int k = 0; k < STEPS; ++k) terms[k] = temper_all(engine, terms[k]);
    TEFF_IMPL_UNROLL
    for (int k = 0; k < STEPS; ++k, piece += THREADS) store_quad(kind, engine, s, at, piece, terms[k]);
    if (pieces == STEPS * THREADS || (uint32_t)piece % pieces < THREADS) piece += row_pieces - pieces;
  }
}

/* With an offset in quads, nvcc 13 would keep a copy of it for each read of the ring. */
SPECIALISED quad *ring_of(teff_team team, uint32_t member) {
  return (quad *)((char *)teff_team_scratch(team) + member * RING * (uint32_t)sizeof(quad));
}

/* A thread's part in moving the rings: every 32nd word of one, from `first` on. Each member's ring starts as many quads
   in as its rank, which spreads the threads over the banks. */
typedef struct {
  teff_impl_slot slot;
  quad *ring;
  uint32_t oldest, first;
} share;

SPECIALISED share share_of(teff_engine engine, const lane *l, teff_pool lanes) {
  const uint32_t rank = (uint32_t)teff_team_rank(l->team);
  const uint32_t thread = rank * THREADS + (uint32_t)teff_vector_lane(l->team), member = thread % MEMBERS;
  const share own = {teff_impl_pool_slot(lanes, engine, teff_team_index(l->team) * MEMBERS + member),
                     ring_of(l->team, member), l->oldest - rank + member, thread / MEMBERS};
  return own;
}

/* All the reads are under way before the first is needed. */
SPECIALISED void load_share(share own) {
  const uint32_t *const from = teff_impl_slot_word(own.slot, (int)own.first);
  uint32_t words[WORDS_A_THREAD];
  TEFF_IMPL_UNROLL
  for (uint32_t k = 0; k < WORDS_A_THREAD; ++k) {
    const bool exists = own.first % THREADS + k * THREADS < TEFF_IMPL_TWISTER_WORDS;
    words[k] = exists ? from[k * THREADS * TEFF_IMPL_POOL_TILE] : 0;
  }
  quad *const to = own.ring + own.oldest + own.first / 4;
  TEFF_IMPL_UNROLL
  for (uint32_t k = 0; k < WORDS_A_THREAD; ++k) to[k * THREADS / 4].word[own.first % 4] = words[k];
}

SPECIALISED void save_share(share own) {
  TEFF_IMPL_NO_UNROLL
  for (uint32_t age = own.first; age < TEFF_IMPL_TWISTER_WORDS; age += THREADS)
    *teff_impl_slot_word(own.slot, (int)age) = own.ring[(own.oldest + age / 4) % RING].word[age % 4];
}

/* The whole rows, and then, once the lanes have been saved, what is wanted of the next. */
SPECIALISED void fill_lanes(teff_engine engine, teff_team team, teff_pool lanes, teff_index rows, int64_t at,
                            const sink *s) {
  const int64_t chunk_bytes = (int64_t)order_chunk(engine) * unit_bytes(engine, s->kind);
  team.impl_size = MEMBERS, team.impl_lanes = THREADS; /* as constants, they take a test out of each barrier */
  const uint32_t rank = (uint32_t)teff_team_rank(team);
  lane l = {team, ring_of(team, rank), rank};
  load_share(share_of(engine, &l, lanes));
  at += (teff_team_index(team) * MEMBERS + rank) * chunk_bytes;
  TEFF_IMPL_NO_UNROLL
  for (bool last = rows == 0;; last = true) {
    teff_team_barrier(team);
    if (last && (at >= s->bytes || at + chunk_bytes <= 0)) return;
    WITH_KIND(s->kind, row_loop, engine, &l, last ? 1 : rows, at, s)
    if (last) return;
    teff_team_barrier(team);
    save_share(share_of(engine, &l, lanes));
    at += rows * order_lanes(engine) * chunk_bytes;
  }
}

TEFF_KERNEL void fill_mt19937(teff_team team, teff_pool lanes, teff_index rows, int64_t at, sink s) {
  fill_lanes(TEFF_MT19937, team, lanes, rows, at, &s);
}

TEFF_KERNEL void fill_mt19937_64(teff_team team, teff_pool lanes, teff_index rows, int64_t at, sink s) {
  fill_lanes(TEFF_MT19937_64, team, lanes, rows, at, &s);
}

/* A GPU grants every team of up to 256 threads the shape that it asks for. */
teff_status teff_impl_fill_from_twister(const fill_job *job) {
  teff_range1 teams = lanes_at_work(job);
  teams.begin /= MEMBERS;
  teams.end = (teams.end + MEMBERS - 1) / MEMBERS;
  teams = teff_with_vector_length(teff_with_team_size(teams, MEMBERS), THREADS);
  teams = teff_with_scratch(teams, sizeof(quad) * MEMBERS * RING);
  const int64_t at = -job->first * value_bytes(job->kind);
  return job->engine == TEFF_MT19937_64
             ? teff_parallel_teams(fill_mt19937_64, teams, job->lanes, job->rows, at, sink_of(job))
             : teff_parallel_teams(fill_mt19937, teams, job->lanes, job->rows, at, sink_of(job));
}
