/* One fill, as the generator hands it to the code that does the work: cpu/ on OpenMP, and gpu/ elsewhere.

   A *unit* is the least that is made at once: `width` raw outputs of one subsequence give `values` values, which lie
   side by side. The vendors deal units out to *lanes*, which are the subsequences from 0 up, a *chunk* at a time. A
   *row* is one chunk from each lane. So unit u, counted from the start of a row, comes from

     lane      u / chunk % lanes
     outputs   width * (u / (chunk * lanes) * chunk + u % chunk) and on, counted from the row's first.

   mtgp32 alone spreads a unit out: within its chunk, unit j takes the outputs j, j + 256, j + 512 and j + 768.
   Sobol has no rows. Each dimension gets `count` values, one from each point, after those of the dimension before. */
#ifndef TEFF_RANDOM_GENERATOR_JOB_H
#define TEFF_RANDOM_GENERATOR_JOB_H

#include <teff/random/discrete.h>
#include <teff/random/pool.h>

/* Checkpoints store these numbers, so they never change. */
typedef enum {
  FILL_NONE = 0,
  FILL_U8 = 1,
  FILL_U16 = 2,
  FILL_U32 = 3,
  FILL_U64 = 4,
  FILL_UNIFORM_F16 = 5,
  FILL_UNIFORM_F32 = 6,
  FILL_UNIFORM_F64 = 7,
  FILL_NORMAL_F32 = 8,
  FILL_NORMAL_F64 = 9,
  FILL_LOGNORMAL_F32 = 10,
  FILL_LOGNORMAL_F64 = 11,
  FILL_POISSON = 12,
  FILL_DISCRETE = 13,
  FILL_POISSON_BY_STEPS /* only a GPU's kernels tell this from FILL_POISSON, and not with Sobol */
} fill_kind;

/* Walker's aliases for 32-bit words, with 2^bits entries laid out as teff_discrete's are. Whole words round the
   probabilities, so the first few of each column are set aside: they draw from what the others leave of each value. */
typedef struct {
  const uint32_t *entries;
  uint32_t first;
  int bits;
  uint32_t aside;       /* how many words of a column, times 2^bits */
  uint32_t least, most; /* the values that those can give */
  const uint64_t *rest; /* their distribution function, in any unit */
  /* Inversion has these instead, as aliases would lose the words' order: see poisson_column. A value is the upper half
     of the word plus its column's entry. */
  const uint64_t *steps;
} poisson_table;

typedef struct {
  double mean, deviation;
  poisson_table poisson;
  teff_discrete discrete;
} fill_parameters;

/* Lanes that have no ring go ahead in multiples of this. */
enum { AHEAD_LANES = 64 };

typedef struct {
  teff_engine engine;
  fill_kind kind;
  uint64_t seed;
  void *out;
  teff_index count;
  /* The row starts at output 4 * quad + phase of each lane, which is Sobol's first point too. The phase is below 4, and
     is 0 where a chunk has several units. */
  uint64_t quad;
  uint32_t phase;
  teff_index first; /* how many of that row's values come before `out` */
  /* An engine that is neither counter-based nor Sobol has its lanes in `lanes`, at the start of that row. If `rows` is
     not 0, the job puts every lane in `next`, that many rows further on. The two may be the same pool. `rows` is
     (first + count) over a row's values, rounded down; `count` may be 0, and `first` a whole row, only to move lanes.
     Sobol has a stream for each dimension in `lanes`, which stays at point 0. */
  teff_pool lanes, next;
  teff_index rows;
  /* A CPU moves lanes on as it uses them. Those of the row's first `ahead` units are at the next row already, and the
     job leaves those of `next_ahead` so. Both are 0 if the pools differ. */
  teff_index ahead, next_ahead;
  fill_parameters parameters; /* the tables are device memory */
  teff_stream *stream;
} fill_job;

TEFF_IMPL_INLINE uint32_t order_lanes(teff_engine engine) {
  switch (engine) {
  case TEFF_PHILOX4X32_10_CURAND: return 65536;
  case TEFF_XORWOW_CURAND: return 4096;
  case TEFF_MRG32K3A_CURAND: return 81920;
  case TEFF_MTGP32: return 512;
  case TEFF_MT19937:
  case TEFF_MT19937_64: return 1024;
  default: return teff_impl_is_counter_based(engine) || teff_impl_is_sobol(engine) ? 1 : 131072;
  }
}

/* Whether a lane is a long ring of terms. It cannot jump, and a GPU gives it a team. */
TEFF_IMPL_INLINE bool order_has_rings(teff_engine engine) {
  return engine == TEFF_MTGP32 || teff_impl_is_twister(engine);
}

TEFF_IMPL_INLINE uint32_t order_chunk(teff_engine engine) {
  return order_has_rings(engine) ? 256 : engine == TEFF_PHILOX4X32_10_CURAND ? 4 : 1;
}

/* Whether the lanes are too few to fill a GPU, which then shares a lane's rows among threads. `next` is apart from
   `lanes` for these. */
TEFF_IMPL_INLINE bool order_is_narrow(teff_engine engine) { return engine == TEFF_XORWOW_CURAND; }

TEFF_IMPL_INLINE uint32_t value_bytes(fill_kind kind) {
  switch (kind) {
  case FILL_U8: return 1;
  case FILL_U16:
  case FILL_UNIFORM_F16: return 2;
  case FILL_U64:
  case FILL_UNIFORM_F64:
  case FILL_NORMAL_F64:
  case FILL_LOGNORMAL_F64: return 8;
  default: return 4;
  }
}

TEFF_IMPL_INLINE bool is_gaussian(fill_kind kind) { return kind >= FILL_NORMAL_F32 && kind <= FILL_LOGNORMAL_F64; }

static inline bool has_table(poisson_table table) { return table.entries || table.steps; }

/* Whether each output goes through poisson_inverse. */
static inline bool inverts_poisson(const fill_job *job) {
  return job->kind == FILL_POISSON && !has_table(job->parameters.poisson);
}

/* 1, 2 or 4. */
TEFF_IMPL_INLINE uint32_t unit_width(teff_engine engine, fill_kind kind) {
  if (teff_impl_is_sobol(engine)) return 1;
  const bool narrow = teff_impl_raw_bits(engine) < 64, two_a_double = narrow && !teff_impl_is_mrg(engine);
  if (is_gaussian(kind)) return two_a_double && value_bytes(kind) == 8 ? 4 : 2;
  if (kind == FILL_U64 || kind == FILL_DISCRETE) return narrow ? 2 : 1;
  return kind == FILL_UNIFORM_F64 && two_a_double ? 2 : 1;
}

/* 1, 2, 4 or 8. */
TEFF_IMPL_INLINE uint32_t unit_values(teff_engine engine, fill_kind kind) {
  if (teff_impl_is_sobol(engine)) return 1;
  if (is_gaussian(kind)) return 2;
  const bool split = kind <= FILL_U32 || kind == FILL_UNIFORM_F16;
  return split ? (teff_impl_raw_bits(engine) == 64 ? 8 : 4) / value_bytes(kind) : 1;
}

TEFF_IMPL_INLINE uint32_t unit_bytes(teff_engine engine, fill_kind kind) {
  return unit_values(engine, kind) * value_bytes(kind);
}

TEFF_IMPL_BEGIN_C

/* The job's arguments are checked, Teff is running and the stream is live. It need not wait. */
teff_status teff_impl_generator_run(const fill_job *job);

/* The name that teff_generator_simd gives. */
teff_status teff_impl_generator_path(const char *call, const char **name);

TEFF_IMPL_END_C

#endif
