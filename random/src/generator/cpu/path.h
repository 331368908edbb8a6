/* What a CPU path supplies. Its engines put raw outputs into a buffer that stays in the first cache, unit after unit,
   and its conversions turn those into values. Each path is the same source, path.inc, over its own thin layer. */
#ifndef TEFF_RANDOM_GENERATOR_CPU_PATH_H
#define TEFF_RANDOM_GENERATOR_CPU_PATH_H

#include "../job.h"

enum {
  LINE_BYTES = 64,
  BATCH = 64,          /* paths make units in multiples of this, so that no loop has a remainder */
  PIECE_BYTES = 8192,  /* the most that one call makes, as raw outputs or as values */
  MARGIN_BYTES = 1024, /* engines may write this far beyond what they were asked for */
  GROUP_LANES = 512,
  GROUP_STRIDE = GROUP_LANES + 16, /* a load must wait for any recent store that is a multiple of 4 kB away */
  RING_CHUNK = 256,
  TWISTER_ROOM = 4096 /* words for new terms, so that a ring is seldom moved back */
};

/* Buffers hold words of either width in turn, and 64-bit ones may start at any 32-bit word. */
typedef uint16_t word16 __attribute__((may_alias));
typedef uint32_t word32 __attribute__((may_alias));
typedef uint64_t word64 __attribute__((may_alias, aligned(4)));

/* Neighbouring lanes of xorwow, an MRG or lfsr113, word by word. */
typedef struct {
  _Alignas(LINE_BYTES) uint32_t words[6][GROUP_STRIDE];
} lane_group;

/* One lane of mtgp32. Its ring lies flat, with room for the terms of a chunk after it. */
typedef struct {
  uint32_t terms[TEFF_IMPL_MTGP32_RING + 4 * RING_CHUNK];
  const uint32_t *slot;
} mtgp32_lane;

/* The same for a Mersenne Twister, whose ring starts at `oldest`. */
typedef struct {
  _Alignas(LINE_BYTES) uint32_t words[TEFF_IMPL_TWISTER_WORDS + TWISTER_ROOM];
  size_t oldest;
} twister_lane;

/* Values that are still to be copied to whole lines of `out`. Philox copies some after each of its batches, so that
   waiting for memory and computing the next piece overlap. */
typedef struct {
  char *to;
  const char *from;
  size_t lines;
  bool streaming;     /* whether the stores pass the caches by */
  const char *wanted; /* lines to fetch meanwhile, which the next piece will be converted into, or NULL */
} backlog;

typedef struct {
  /* The outputs from 4 * quad on of subsequence 0 of a counter-based engine. */
  void (*count_along)(teff_engine engine, uint64_t seed, uint64_t quad, size_t quads, void *raw, backlog *owed);
  /* Philox's `width` blocks from `quad` on, for each of `lanes` subsequences from `lane` on. */
  void (*count_across)(uint64_t seed, uint64_t quad, uint32_t width, uint32_t lane, size_t lanes, void *raw,
                       backlog *owed);
  /* Between a group and the slots of a pool, which have 4 or 6 words. */
  void (*load_group)(lane_group *group, const uint32_t *slots, int words, size_t lanes);
  void (*store_group)(uint32_t *slots, const lane_group *group, int words, size_t lanes);
  /* The next `width` outputs of each of the first `lanes` lanes. */
  void (*step_group)(teff_engine engine, lane_group *group, uint32_t width, size_t lanes, void *raw, void *spare);
  /* The lane's next chunk. */
  void (*step_mtgp32)(mtgp32_lane *lane, uint32_t width, void *raw, void *spare);
  void (*step_twister)(teff_engine engine, twister_lane *lane, uint32_t width, void *raw);
  /* The points from `index` on of the Sobol dimension in `slot`, to the end of a batch. They are raw if `kind` is
     FILL_NONE, and any other must be one that sobol_makes. */
  void (*sobol_points)(teff_engine engine, fill_kind kind, const uint32_t *slot, uint64_t index, size_t points,
                       void *to);
  /* Returns the values of `units` units from `first` on, in one of the two buffers or in `out`. It may overwrite both
     buffers. `out` is NULL unless the units are whole batches. */
  const void *(*convert)(const fill_job *job, teff_index first, size_t units, void *raw, void *spare, void *out);
  void (*clear_backlog)(backlog *owed);
  /* Follows the last streaming store. NULL if the path has none. */
  void (*stream_fence)(void);
} cpu_path;

extern const cpu_path teff_impl_path_portable, teff_impl_path_avx2, teff_impl_path_avx512, teff_impl_path_neon;

/* The path that TEFF_SIMD names, or else the fastest that this processor has. */
teff_status teff_impl_choose_path(const char *call, const cpu_path **path);

/* For kernels, which TEFF_SIMD does not affect. */
const cpu_path *teff_impl_fastest_path(void);

/* Whether Sobol's points can be converted as they are made. */
static inline bool sobol_makes(teff_engine engine, fill_kind kind) {
  if (teff_impl_raw_bits(engine) == 64) return kind == FILL_U64;
  return kind == FILL_U32 || kind == FILL_UNIFORM_F32 || kind == FILL_UNIFORM_F64;
}

static inline size_t whole_batches(size_t units) { return (units + BATCH - 1) / BATCH * BATCH; }

#endif
