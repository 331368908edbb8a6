/* Fills from Philox and Threefry. A thread turns four successive outputs, a *quad*, into one wide store. */
#include "kernels.h"

#include <teff/core/box.h>
#include <teff/core/team.h>

/* From 4 to 16 pieces a thread time alike. Fewer cost the normals their constants, and more spread the stores. */
enum { BUSY_THREADS = 1 << 18, PIECES_A_THREAD = 8 };

typedef struct {
  teff_engine engine;
  uint64_t seed, row; /* the row's first quad in each lane */
  /* Piece p has the four outputs from 4 * (quad + p) + phase on, in the row's order, and goes to `at` + p pieces. */
  uint64_t quad;
  uint32_t phase;
  int64_t at;
  teff_index pieces, threads;
} plan;

SPECIALISED teff_impl_outputs philox_quad(teff_engine engine, uint32_t width, const plan *p, uint64_t quad) {
  uint64_t counter = quad, lane = 0;
  if (engine == TEFF_PHILOX4X32_10_CURAND) { /* a chunk is `width` quads, and width / 2 is its logarithm */
    const uint64_t chunk = quad >> width / 2;
    lane = chunk % order_lanes(engine);
    counter = chunk / order_lanes(engine) * width + (quad & (width - 1));
  }
  const teff_impl_block block = teff_impl_philox_block(p->seed, p->row + counter, lane);
  const teff_impl_outputs raw = {block.x, block.y, block.z, block.w};
  return raw;
}

SPECIALISED teff_impl_outputs threefry_quad(teff_engine engine, const plan *p, uint64_t quad) {
  const uint64_t number = p->row + quad;
  const bool two = teff_impl_threefry_words(engine) == 2;
  teff_impl_threefry g = {p->seed, 0, two ? 2 * number : number, two ? number >> 63 : 0, {0, 0, 0, 0}, 0};
  teff_impl_threefry_refill(&g, engine);
  teff_impl_outputs raw = g.queue;
  if (two) {
    teff_impl_threefry_refill(&g, engine);
    raw.z = g.queue.x;
    raw.w = g.queue.y;
  }
  return raw;
}

SPECIALISED void philox_loop(fill_kind kind, teff_engine engine, teff_index piece, const plan *p, const sink *s) {
  if (!is_compiled(engine, kind)) return;
  TEFF_IMPL_NO_UNROLL
  for (; piece < p->pieces; piece += p->threads)
    store_quad(kind, engine, s, p->at, piece,
               philox_quad(engine, unit_width(engine, kind), p, p->quad + (uint64_t)piece));
}

/* These two take the usual case, where a piece is one of Philox's blocks. */
TEFF_KERNEL void fill_philox(teff_index i, plan p, sink s) {
  WITH_KIND(s.kind, philox_loop, TEFF_PHILOX4X32_10, i, &p, &s)
}

TEFF_KERNEL void fill_philox_curand(teff_index i, plan p, sink s) {
  WITH_KIND(s.kind, philox_loop, TEFF_PHILOX4X32_10_CURAND, i, &p, &s)
}

/* Where each piece straddles two of Philox's blocks, a team passes those through a ring, and so computes each once. */
enum { MEMBERS = 32, RING = 2 * MEMBERS, MOST_STEPS = 16 };

typedef struct {
  uint32_t words[4][RING];
} block_ring;

SPECIALISED void post_block(block_ring *ring, const plan *p, teff_index piece) {
  const teff_impl_block block = teff_impl_philox_block(p->seed, p->row + p->quad + (uint64_t)piece, 0);
  const uint32_t at = (uint32_t)piece % RING;
  ring->words[0][at] = block.x, ring->words[1][at] = block.y;
  ring->words[2][at] = block.z, ring->words[3][at] = block.w;
}

SPECIALISED uint32_t posted(const block_ring *ring, teff_index piece, uint32_t word) {
  return ring->words[word % 4][((uint32_t)piece + word / 4) % RING];
}

SPECIALISED void straddling_loop(fill_kind kind, teff_team team, teff_index piece, int steps, const plan *p,
                                 const sink *s) {
  if (!is_compiled(TEFF_PHILOX4X32_10, kind)) return;
  block_ring *const ring = (block_ring *)teff_team_scratch(team);
  TEFF_IMPL_NO_UNROLL
  for (; steps; --steps, piece += MEMBERS) {
    post_block(ring, p, piece + MEMBERS);
    teff_team_barrier(team);
    const teff_impl_outputs raw = {posted(ring, piece, p->phase), posted(ring, piece, p->phase + 1),
                                   posted(ring, piece, p->phase + 2), posted(ring, piece, p->phase + 3)};
    teff_team_barrier(team);
    store_quad(kind, TEFF_PHILOX4X32_10, s, p->at, piece, raw);
  }
}

TEFF_KERNEL void fill_philox_straddling(teff_team team, int steps, plan p, sink s) {
  team.impl_size = MEMBERS, team.impl_lanes = 1; /* as constants, they take a test out of each barrier */
  const teff_index piece = teff_team_index(team) * steps * MEMBERS + teff_team_rank(team);
  post_block((block_ring *)teff_team_scratch(team), &p, piece);
  WITH_KIND(s.kind, straddling_loop, team, piece, steps, &p, &s)
}

SPECIALISED teff_impl_outputs any_quad(bool wide, const plan *p, uint64_t quad) {
  if (wide && p->engine == TEFF_THREEFRY2X64_20) return threefry_quad(TEFF_THREEFRY2X64_20, p, quad);
  if (wide && p->engine == TEFF_THREEFRY4X64_20) return threefry_quad(TEFF_THREEFRY4X64_20, p, quad);
  if (wide) return threefry_quad(TEFF_THREEFRY4X64_20_ROCRAND, p, quad);
  if (p->engine == TEFF_THREEFRY2X32_20) return threefry_quad(TEFF_THREEFRY2X32_20, p, quad);
  if (p->engine == TEFF_THREEFRY4X32_20) return threefry_quad(TEFF_THREEFRY4X32_20, p, quad);
  return threefry_quad(TEFF_THREEFRY4X32_20_ROCRAND, p, quad);
}

/* To choose among variables, AMD's compiler would put them all in scratch memory and choose an address. */
#ifdef __HIP__
#define CHOICE(outputs) ((teff_impl_outputs){(outputs).x, (outputs).y, (outputs).z, (outputs).w})
#else
#define CHOICE(outputs) (outputs)
#endif

/* Four outputs that may straddle two quads. */
SPECIALISED teff_impl_outputs any_piece(bool wide, const plan *p, teff_index piece) {
  teff_impl_outputs a = {0, 0, 0, 0}, b = a;
  TEFF_IMPL_NO_UNROLL
  for (uint32_t k = 0; k < (p->phase ? 2 : 1); ++k) {
    a = b;
    b = any_quad(wide, p, p->quad + (uint64_t)piece + k);
  }
  const teff_impl_outputs one = {a.y, a.z, a.w, b.x}, two = {a.z, a.w, b.x, b.y}, three = {a.w, b.x, b.y, b.z};
  return p->phase == 0 ? CHOICE(b) : p->phase == 1 ? CHOICE(one) : p->phase == 2 ? CHOICE(two) : CHOICE(three);
}

/* Threefry chooses the engine and the kind for each piece, which costs little beside its arithmetic and keeps the
   library small. Engines of one width convert alike. */
TEFF_KERNEL void fill_from_words(teff_index i, plan p, sink s) {
  const teff_impl_outputs raw = any_piece(false, &p, i);
  WITH_KIND(s.kind, store_quad, TEFF_THREEFRY4X32_20, &s, p.at, i, raw)
}

TEFF_KERNEL void fill_from_wide_words(teff_index i, plan p, sink s) {
  const teff_impl_outputs raw = any_piece(true, &p, i);
  WITH_KIND(s.kind, store_quad, TEFF_THREEFRY4X64_20, &s, p.at, i, raw)
}

/* Pieces are whole quads unless those would cut a unit. Then they start as many units early as aligns their stores. */
static plan plan_of(const fill_job *job) {
  const teff_engine engine = job->engine;
  const uint32_t width = unit_width(engine, job->kind), values = unit_values(engine, job->kind),
                 first = (uint32_t)job->first;
  const uint32_t size = value_bytes(job->kind), bytes = values * size, piece = piece_bytes(engine, job->kind);
  const uint32_t used = first % values * size, output = job->phase + first / values * width;
  const uint32_t early =
      output % width ? ((uint32_t)(uintptr_t)job->out - used) % 16 / bytes % (4 / width) : output % 4 / width;
  const int64_t start = output + 4 - early * width, at = -(int64_t)(used + early * bytes);
  const int64_t pieces = (job->count * size - at + piece - 1) >> __builtin_ctz(piece);
  const int64_t waves = (pieces - 1) / BUSY_THREADS / PIECES_A_THREAD + 1,
                threads = pieces < BUSY_THREADS ? pieces : waves * BUSY_THREADS;
  const plan p = {engine, job->seed, job->quad, (uint64_t)(start / 4 - 1), (uint32_t)(start % 4), at, pieces, threads};
  return p;
}

static teff_status fill_straddling(plan p, sink s, teff_stream *stream) {
  const int steps = (int)teff_impl_lesser(p.pieces / BUSY_THREADS + 1, MOST_STEPS);
  const teff_range1 teams = teff_with_team_size(teff_range(0, (p.pieces - 1) / MEMBERS / steps + 1), MEMBERS);
  return teff_parallel_teams(fill_philox_straddling, teff_on(teff_with_scratch(teams, sizeof(block_ring)), stream),
                             steps, p, s);
}

/* In cuRAND's order a unit never straddles blocks. */
teff_status teff_impl_fill_from_counters(const fill_job *job) {
  fill_job words = *job;
  if (job->engine == TEFF_PHILOX4X32_10 && job->kind == FILL_U64) { /* the same bytes, from units that never straddle */
    words.kind = FILL_U32;
    words.count *= 2;
    job = &words;
  }
  const plan p = plan_of(job);
  const sink s = sink_of(job);
  const bool philox = teff_impl_is_philox(job->engine);
  if (philox && p.phase) return fill_straddling(p, s, job->stream);
  const teff_range1 range = teff_on(teff_range(0, philox ? p.threads : p.pieces), job->stream);
  if (teff_impl_raw_bits(job->engine) == 64) return teff_parallel_for(fill_from_wide_words, range, p, s);
  if (!philox) return teff_parallel_for(fill_from_words, range, p, s);
  return job->engine == TEFF_PHILOX4X32_10 ? teff_parallel_for(fill_philox, range, p, s)
                                           : teff_parallel_for(fill_philox_curand, range, p, s);
}
