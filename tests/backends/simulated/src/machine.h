/* The state of the one grid that is running. A set of lanes, wavefronts or blocks is a mask of their numbers. */
#ifndef TEFF_SIMULATED_MACHINE_H
#define TEFF_SIMULATED_MACHINE_H

#include "device.h"
#include "fibre.h"

#include <teff/simulated/thread.h>

enum {
  MAX_LANES = 64,
  MAX_THREADS = 1024,
  MAX_WAVES = MAX_THREADS / 32,
  MAX_RESIDENT = 48, /* more than a scan looks back at in one step */
  SHARED_BYTES = SIM_MOST_SHARED_BYTES,
  UNASKED_SHARED_BYTES = 48 * 1024,
  MAX_VARIABLES = 8,
  KEPT_SHUFFLES = 64,
  WIDTHS = 7 /* 1 to 64 */
};

typedef struct sim_block sim_block;

/* The shuffles of one width. A part's lanes make as many of those, whatever its smaller parts do between them. */
typedef struct {
  uint32_t made[MAX_LANES];
  uint32_t words[KEPT_SHUFFLES][MAX_LANES];
} sim_shuffles;

typedef struct {
  sim_block *block;
  int number;
  uint64_t present, started, ready, at_part_barrier[WIDTHS];
  bool has_shuffled; /* whether the next two have to be checked and cleared */
  sim_shuffles shuffles[WIDTHS];
  uint64_t awaiting[MAX_LANES]; /* the lanes that wait for each one's next word */
  sim_fibre *fibre[MAX_LANES];
} sim_wave;

struct sim_block {
  sim_dims index;
  int slot;
  uint64_t ready;
  uint32_t finished, at_barrier;
  const char *barrier_site;
  bool votes, verdict;
  int variables;
  const void *key[MAX_VARIABLES];
  size_t offset[MAX_VARIABLES], shared_bytes;
  _Alignas(64) char shared[SHARED_BYTES];
  sim_wave wave[MAX_WAVES];
};

typedef struct {
  int lanes;
  uint64_t random;

  sim_kernel *kernel;
  void **arguments;
  size_t shared_bytes;
  uint32_t threads;
  int waves;
  sim_dims thread_index[MAX_THREADS];

  /* Blocks start in the order next_block + n * block_step, modulo their count. */
  uint64_t blocks, unstarted, unfinished, next_block, block_step;
  sim_block *resident[MAX_RESIDENT];
  uint64_t ready;

  sim_wave *wave;  /* the running thread's */
  uint32_t pauses; /* since a thread last finished or a barrier opened */
  bool failed;
} sim_machine;

extern sim_machine sim_gpu;

static inline uint64_t sim_first_bits(uint32_t count) { return count < 64 ? ((uint64_t)1 << count) - 1 : UINT64_MAX; }

static inline uint32_t sim_random(void) {
  sim_gpu.random = sim_gpu.random * 6364136223846793005u + 1442695040888963407u;
  return (uint32_t)(sim_gpu.random >> 32);
}

static inline void sim_make_ready(sim_wave *wave, uint64_t lanes) {
  wave->ready |= lanes;
  wave->block->ready |= (uint64_t)1 << wave->number;
  sim_gpu.ready |= (uint64_t)1 << wave->block->slot;
}

static inline int sim_thread_number(void) { return sim_gpu.wave->number * sim_gpu.lanes + sim_here.lane; }

/* How much shared memory a launch of the kernel may ask for. */
size_t sim_allowed_shared(sim_kernel *kernel);

/* Runs the grid that sim_gpu describes, from its resident blocks on. */
void sim_run_grid(void);

/* Runs other threads until the caller has been made ready and is chosen. Its own wavefront's come first, unless
   `anywhere`. */
void sim_wait(bool anywhere);

/* The same, starting with that lane of the caller's wavefront if it is ready. */
void sim_wait_for(int lane);

void sim_start_block(sim_block *block);

/* Accounts for the running thread's end, and replaces its block if it was the last. */
void sim_finish_thread(void);

/* From a simulated thread: drops the grid, and makes that a fault of its device. */
_Noreturn void sim_abandon(simError_t fault);

#endif
