/* Walks each vendor's order a piece at a time, and shares it among threads. */
#include "writer.h"

#include <teff/core/checked.h>
#include <teff/openmp/schedule.h>

#include <string.h>

/* Below this much work, in eighths of a nanosecond, starting threads costs more than it saves. */
enum { THREADED_WORK = 1 << 16 };

/* A large fill has up to MOST_PARTS parts for each thread, of at least PART_VALUES values. */
enum { MOST_PARTS = 16, PART_VALUES = 1 << 17, MOST_OWNERS = 256 };

/* Copying this many of Sobol's values costs less than starting a piece for the last few. */
enum { SHORT_POINTS = 512 };

/* A job in units, counted from the start of its row. Those in [first, last) have values in `out`. */
typedef struct {
  const fill_job *job;
  const cpu_path *path;
  teff_index values, first, last;
  teff_index piece; /* the most units that fit the buffers */
  uint32_t width, raw_bytes;
} plan;

/* Sizes are powers of two, and a short fill would notice each division. */
static plan make_plan(const fill_job *job, const cpu_path *path) {
  const int each = __builtin_ctz(unit_values(job->engine, job->kind));
  plan p = {.job = job, .path = path, .width = unit_width(job->engine, job->kind)};
  p.values = job->count * (teff_impl_is_sobol(job->engine) ? job->lanes.end - job->lanes.begin : 1);
  p.first = job->first >> each;
  p.last = p.values ? ((job->first + p.values - 1) >> each) + 1 : p.first;
  p.raw_bytes = teff_impl_raw_bits(job->engine) == 64 ? 8 : 4;
  /* A discrete value always passes through a 64-bit fraction. */
  const uint32_t in = p.width * p.raw_bytes, out = job->kind == FILL_DISCRETE ? 8 : unit_bytes(job->engine, job->kind);
  p.piece = PIECE_BYTES >> __builtin_ctz(in > out ? in : out);
  return p;
}

/* A share of [first, last) whose ends are multiples of BATCH, which may lie outside it. */
static teff_impl_span share_batches(teff_index first, teff_index last, int part, int parts) {
  const teff_index base = first / BATCH, batches = (last + BATCH - 1) / BATCH - base;
  const teff_impl_span span = parts == 1 ? (teff_impl_span){0, batches} : teff_impl_share(batches, part, parts);
  return (teff_impl_span){(base + span.first) * BATCH, (base + span.last) * BATCH};
}

/* One subsequence. With a phase, each piece starts with the end of the quad before its own. */
static void walk_along(const plan *p, writer *w, int part, int parts) {
  const fill_job *const job = p->job;
  const teff_impl_span span = share_batches(p->first, p->last, part, parts);
  const size_t quad_bytes = 4 * (size_t)p->raw_bytes;
  const size_t carried = job->phase ? quad_bytes - (size_t)job->phase * p->raw_bytes : 0;
  uint64_t quad = job->quad + (uint64_t)span.first / 4 * p->width;
  char tail[4 * sizeof(uint64_t)];
  if (carried) {
    p->path->count_along(job->engine, job->seed, quad++, 1, w->raw, &w->owed);
    memcpy(tail, w->raw + quad_bytes - sizeof tail, sizeof tail);
  }
  for (teff_index unit = span.first; unit < span.last; unit += p->piece) {
    const teff_index units = teff_impl_lesser(p->piece, span.last - unit);
    const size_t quads = (size_t)units / 4 * p->width;
    teff_impl_writer_expect(w, unit, (size_t)units);
    p->path->count_along(job->engine, job->seed, quad, quads, w->raw, &w->owed);
    if (carried) {
      memcpy(w->raw - sizeof tail, tail, sizeof tail);
      memcpy(tail, w->raw + quads * quad_bytes - sizeof tail, sizeof tail);
    }
    teff_impl_writer_put(w, unit, (size_t)teff_impl_lesser(units, p->last - unit), w->raw - carried);
    quad += quads;
  }
}

/* cuRAND's Philox, where a chunk is as many blocks as a unit has outputs. */
static void walk_across(const plan *p, writer *w, int part, int parts) {
  const teff_engine engine = TEFF_PHILOX4X32_10_CURAND;
  const teff_index chunk = order_chunk(engine), row_units = chunk * order_lanes(engine);
  const teff_impl_span span = share_batches(p->first, p->last, part, parts);
  for (teff_index unit = span.first, units = 0; unit < span.last; unit += units) {
    const teff_index place = unit % row_units;
    units = teff_impl_lesser(p->piece, teff_impl_lesser(span.last - unit, row_units - place));
    teff_impl_writer_expect(w, unit, (size_t)units);
    p->path->count_across(p->job->seed, p->job->quad + (uint64_t)(unit / row_units) * p->width, p->width,
                          (uint32_t)(place / chunk), (size_t)(units / chunk), w->raw, &w->owed);
    teff_impl_writer_put(w, unit, (size_t)teff_impl_lesser(units, p->last - unit), w->raw);
  }
}

static uint32_t *slot_of(teff_pool pool, teff_index lane) {
  _Static_assert(TEFF_IMPL_POOL_TILE == 1, "a slot's words lie side by side");
  return teff_impl_pool_slot(pool, pool.engine, lane).words;
}

_Static_assert(AHEAD_LANES % BATCH == 0, "a batch of lanes stands at one row");

/* Each lane is left at its first unit from this one on. */
static teff_index resting_unit(const fill_job *job) {
  return job->rows * order_lanes(job->engine) * order_chunk(job->engine) + job->next_ahead;
}

/* The units at which the lanes with work stand. They may reach into the second row, but not to a lane's second unit. */
static teff_impl_span units_at_work(const plan *p) {
  const fill_job *const job = p->job;
  const teff_index first = resting_unit(job) > job->ahead ? job->ahead : p->first;
  const teff_index row_units = (teff_index)order_lanes(job->engine) * order_chunk(job->engine);
  return (teff_impl_span){first, teff_impl_lesser(p->last, job->ahead + row_units)};
}

/* Starts to fetch the lanes from `lane` on, if there are so many. */
TEFF_IMPL_INLINE void expect_lanes(teff_pool pool, teff_index lane, teff_index lanes, size_t lane_bytes) {
  if (lane + lanes > pool.end) return;
  const char *const from = (const char *)slot_of(pool, lane);
  for (size_t done = 0; done < (size_t)lanes * lane_bytes; done += LINE_BYTES) __builtin_prefetch(from + done, 0, 2);
}

/* A group of lanes goes through all the rows while its state is in the first cache. For a row or two, fetching it
   takes longer than stepping it, and small groups let the two overlap. */
static void walk_groups(const plan *p, writer *w, int part, int parts) {
  const fill_job *const job = p->job;
  const teff_index row_units = order_lanes(job->engine), resting = resting_unit(job);
  const teff_impl_span all = units_at_work(p), span = share_batches(all.first, all.last, part, parts);
  const int words = teff_impl_slot_words(job->engine);
  const bool brief = p->last - p->first < 2 * row_units && !order_is_narrow(job->engine);
  const teff_index most = teff_impl_lesser(brief ? BATCH : GROUP_LANES, p->piece);
  lane_group group;
  for (teff_index first = span.first, lanes = 0; first < span.last; first += lanes) {
    const teff_index lane = first < row_units ? first : first - row_units;
    const teff_index end = lane < job->next_ahead ? job->next_ahead : row_units;
    lanes = teff_impl_lesser(most, teff_impl_lesser(span.last - first, end - lane));
    p->path->load_group(&group, slot_of(job->lanes, lane), words, (size_t)lanes);
    if (brief) expect_lanes(job->lanes, lane + lanes, lanes, (size_t)words * sizeof(uint32_t));
    for (teff_index unit = first; unit < p->last; unit += row_units) {
      teff_impl_writer_settle(w);
      p->path->step_group(job->engine, &group, p->width, (size_t)lanes, w->raw, w->spare);
      teff_impl_writer_put(w, unit, (size_t)lanes, w->raw);
      if (unit < resting && unit + row_units >= resting)
        p->path->store_group(slot_of(job->next, lane), &group, words, (size_t)lanes);
    }
  }
}

/* The same in chunks. */
static teff_impl_span share_rings(const plan *p, int part, int parts) {
  const teff_impl_span all = units_at_work(p);
  const teff_index base = all.first / RING_CHUNK, chunks = (all.last + RING_CHUNK - 1) / RING_CHUNK - base;
  const teff_impl_span span = parts == 1 ? (teff_impl_span){0, chunks} : teff_impl_share(chunks, part, parts);
  return (teff_impl_span){base + span.first, base + span.last};
}

static void walk_mtgp32(const plan *p, writer *w, int part, int parts) {
  const fill_job *const job = p->job;
  const teff_index lanes = order_lanes(TEFF_MTGP32);
  const teff_impl_span span = share_rings(p, part, parts);
  const size_t ring_bytes = TEFF_IMPL_MTGP32_RING * sizeof(uint32_t);
  mtgp32_lane state;
  for (teff_index lane = span.first; lane < span.last; ++lane) {
    state.slot = slot_of(job->lanes, lane);
    memcpy(state.terms, state.slot, ring_bytes);
    for (teff_index row = 0; row <= job->rows; ++row) {
      if (row && row == job->rows) {
        uint32_t *const to = slot_of(job->next, lane);
        memmove(to, state.slot, TEFF_IMPL_MTGP32_WORDS * sizeof(uint32_t)); /* for the parameters */
        memcpy(to, state.terms, ring_bytes);
      }
      const teff_index unit = (row * lanes + lane) * RING_CHUNK;
      if (row == job->rows && unit >= p->last) break;
      teff_impl_writer_settle(w);
      p->path->step_mtgp32(&state, p->width, w->raw, w->spare);
      teff_impl_writer_put(w, unit, RING_CHUNK, w->raw);
    }
  }
}

static void walk_twister(const plan *p, writer *w, int part, int parts) {
  const fill_job *const job = p->job;
  const teff_index lanes = order_lanes(TEFF_MT19937), row_units = lanes * RING_CHUNK, resting = resting_unit(job);
  const teff_impl_span span = share_rings(p, part, parts);
  const size_t ring_bytes = TEFF_IMPL_TWISTER_WORDS * sizeof(uint32_t);
  twister_lane state;
  for (teff_index chunk = span.first; chunk < span.last; ++chunk) {
    const teff_index lane = chunk % lanes;
    memcpy(state.words, slot_of(job->lanes, lane), ring_bytes);
    if (chunk + 1 < span.last) expect_lanes(job->lanes, lane + 1, 1, ring_bytes);
    state.oldest = 0;
    for (teff_index unit = chunk * RING_CHUNK; unit < p->last; unit += row_units) {
      void *const place = job->kind <= FILL_U64 ? teff_impl_writer_place(w, unit, RING_CHUNK) : NULL;
      p->path->step_twister(job->engine, &state, p->width, place ? place : w->raw);
      if (!place) teff_impl_writer_put(w, unit, RING_CHUNK, w->raw);
      if (unit < resting && unit + row_units >= resting)
        memcpy(slot_of(job->next, lane), state.words + state.oldest, ring_bytes);
    }
  }
}

static void walk_sobol(const plan *p, writer *w, int part, int parts) {
  const fill_job *const job = p->job;
  const teff_impl_span span = share_batches(0, p->values, part, parts);
  const teff_index last = teff_impl_lesser(span.last, p->values);
  teff_index dimension = part ? span.first / job->count : 0, point = span.first - dimension * job->count;
  for (teff_index unit = span.first; unit < last;) {
    const uint32_t *const slot = slot_of(job->lanes, job->lanes.begin + dimension);
    const uint64_t index = 4 * job->quad + job->phase + (uint64_t)point;
    teff_index units = teff_impl_lesser(last - unit, job->count - point);
    if (units > SHORT_POINTS) units -= units % BATCH; /* which can go straight to the output */
    void *const place = sobol_makes(job->engine, job->kind) ? teff_impl_writer_place(w, unit, (size_t)units) : NULL;
    if (place) {
      p->path->sobol_points(job->engine, job->kind, slot, index, (size_t)units, place);
    } else {
      units = teff_impl_lesser(units, p->piece);
      p->path->sobol_points(job->engine, FILL_NONE, slot, index, (size_t)units, w->raw);
      teff_impl_writer_put(w, unit, (size_t)units, w->raw);
    }
    unit += units;
    point += units;
    if (point == job->count) {
      point = 0;
      ++dimension;
    }
  }
}

static bool has_moving_lanes(teff_engine engine) {
  return !teff_impl_is_counter_based(engine) && !teff_impl_is_sobol(engine);
}

static void run_part(const plan *p, int part, int parts) {
  const teff_engine engine = p->job->engine;
  writer w;
  teff_impl_writer_start(&w, p->job, p->path, p->values);
  if (engine == TEFF_PHILOX4X32_10_CURAND)
    walk_across(p, &w, part, parts);
  else if (teff_impl_is_counter_based(engine))
    walk_along(p, &w, part, parts);
  else if (teff_impl_is_sobol(engine))
    walk_sobol(p, &w, part, parts);
  else if (engine == TEFF_MTGP32)
    walk_mtgp32(p, &w, part, parts);
  else if (teff_impl_is_twister(engine))
    walk_twister(p, &w, part, parts);
  else
    walk_groups(p, &w, part, parts);
  teff_impl_writer_finish(&w);
}

static int parts_each(const plan *p, int threads) {
  const teff_engine engine = p->job->engine;
  teff_index parts = p->values / PART_VALUES;
  if (has_moving_lanes(engine) && !order_has_rings(engine))
    parts = teff_impl_lesser(parts, order_lanes(engine) / GROUP_LANES);
  return (int)teff_impl_lesser(parts / threads, MOST_PARTS);
}

/* A thread does its own parts, whose pages it touched first, and then helps the others. Threads that share a core run
   at little more than half the speed of the rest. */
static void run_thread(const plan *p, int taken[MOST_OWNERS]) {
  const int thread = omp_get_thread_num(), threads = omp_get_num_threads(), each = parts_each(p, threads);
  if (threads == 1 || each < 2) {
    run_part(p, thread, threads);
    return;
  }
  const int owners = threads < MOST_OWNERS ? threads : MOST_OWNERS;
  for (int i = 0; i < owners; ++i) {
    const int owner = (thread + i) % owners;
    while (__atomic_load_n(&taken[owner], __ATOMIC_RELAXED) < each) {
      const int part = __atomic_fetch_add(&taken[owner], 1, __ATOMIC_RELAXED);
      if (part < each) run_part(p, owner * each + part, owners * each);
    }
  }
}

/* Roughly, for one value with AVX-512. A short fill also fetches each lane's state for the sake of a few outputs. */
static teff_index value_work(const fill_job *job) {
  const bool quasi = teff_impl_is_sobol(job->engine);
  const teff_index bytes = value_bytes(job->kind);
  const teff_index outputs = quasi ? 1 : has_moving_lanes(job->engine) ? 3 * bytes : bytes;
  if (inverts_poisson(job)) return outputs + 32;
  if (is_gaussian(job->kind)) return outputs + (bytes == 4 ? 6 : quasi ? 32 : 10);
  return outputs + (job->kind == FILL_POISSON || job->kind == FILL_DISCRETE ? 8 : 0);
}

static bool is_small(const plan *p) {
  const fill_job *const job = p->job;
  const teff_index moved = has_moving_lanes(job->engine) ? resting_unit(job) - job->ahead : 0;
  return p->values < THREADED_WORK && p->values * value_work(job) + moved < THREADED_WORK;
}

teff_status teff_impl_generator_run(const fill_job *job) {
  const cpu_path *path = NULL;
  const teff_status status = teff_impl_choose_path("teff_generate", &path);
  if (status) return status;
  const plan p = make_plan(job, path);
  if (!p.values && !(has_moving_lanes(job->engine) && job->rows)) return TEFF_OK;
  TEFF_IMPL_IF_CHECKED(teff_impl_hand_over("a generator's fill", job->out, job->stream));
  if (is_small(&p)) {
    TEFF_IMPL_AS_DEVICE { run_part(&p, 0, 1); }
  } else {
    int taken[MOST_OWNERS] = {0};
#pragma omp parallel
    TEFF_IMPL_AS_DEVICE { run_thread(&p, taken); }
  }
  return TEFF_OK;
}
