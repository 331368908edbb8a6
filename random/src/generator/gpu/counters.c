/* Fills from Philox and Threefry. A thread turns four successive outputs, a *quad*, into one wide store. */
#include "kernels.h"

/* From 4 to 16 pieces a thread time alike. Fewer cost the normals their constants, and more spread the stores. */
enum { BUSY_THREADS = 1 << 18, PIECES_A_THREAD = 8 };

typedef struct {
  teff_engine engine;
  uint64_t seed, row; /* the row's first quad in each lane */
  uint32_t width;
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

SPECIALISED teff_impl_outputs any_quad(bool wide, const plan *p, uint64_t quad) {
  if (wide && p->engine == TEFF_THREEFRY2X64_20) return threefry_quad(TEFF_THREEFRY2X64_20, p, quad);
  if (wide && p->engine == TEFF_THREEFRY4X64_20) return threefry_quad(TEFF_THREEFRY4X64_20, p, quad);
  if (wide) return threefry_quad(TEFF_THREEFRY4X64_20_ROCRAND, p, quad);
  if (p->engine == TEFF_THREEFRY2X32_20) return threefry_quad(TEFF_THREEFRY2X32_20, p, quad);
  if (p->engine == TEFF_THREEFRY4X32_20) return threefry_quad(TEFF_THREEFRY4X32_20, p, quad);
  if (p->engine == TEFF_THREEFRY4X32_20_ROCRAND) return threefry_quad(TEFF_THREEFRY4X32_20_ROCRAND, p, quad);
  return philox_quad(p->engine, p->width, p, quad);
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

/* The rest choose the engine and the kind for each piece, which costs little beside their arithmetic and keeps the
   library small. Engines of one width convert alike, but for cuRAND's uniforms. */
TEFF_KERNEL void fill_from_words(teff_index i, plan p, sink s) {
  const teff_impl_outputs raw = any_piece(false, &p, i);
  if (p.engine == TEFF_PHILOX4X32_10_CURAND && s.kind == FILL_UNIFORM_F32)
    store_quad(FILL_UNIFORM_F32, TEFF_PHILOX4X32_10_CURAND, &s, p.at, i, raw);
  else if (p.engine == TEFF_PHILOX4X32_10_CURAND && s.kind == FILL_UNIFORM_F64)
    store_quad(FILL_UNIFORM_F64, TEFF_PHILOX4X32_10_CURAND, &s, p.at, i, raw);
  else
    WITH_KIND(s.kind, store_quad, TEFF_PHILOX4X32_10, &s, p.at, i, raw)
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
  const plan p = {engine, job->seed, job->quad, width, (uint64_t)(start / 4 - 1), (uint32_t)(start % 4),
                  at,     pieces,    threads};
  return p;
}

teff_status teff_impl_fill_from_counters(const fill_job *job) {
  const plan p = plan_of(job);
  const sink s = sink_of(job);
  const bool blocks = teff_impl_is_philox(job->engine) && p.phase == 0;
  const teff_range1 range = teff_on(teff_range(0, blocks ? p.threads : p.pieces), job->stream);
  if (teff_impl_raw_bits(job->engine) == 64) return teff_parallel_for(fill_from_wide_words, range, p, s);
  if (!blocks) return teff_parallel_for(fill_from_words, range, p, s);
  return job->engine == TEFF_PHILOX4X32_10 ? teff_parallel_for(fill_philox, range, p, s)
                                           : teff_parallel_for(fill_philox_curand, range, p, s);
}
