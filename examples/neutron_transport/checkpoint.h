/* The state of a run, and its file. */
#ifndef NEUTRON_CHECKPOINT_H
#define NEUTRON_CHECKPOINT_H

#include "slab.h"

typedef struct {
  int64_t neutrons, skipped, seed; /* the options that shape the results */
  int64_t generations;             /* finished so far */
  double source[BINS];             /* the last one's births, for each neutron that began it */
  double source_sum[BINS];         /* these are over the generations that count */
  double k_sum, k_squares;         /* of k - 1 */
} run_state;

/* Replaces the file in one step, so that a run that is killed leaves either the old state or the new. On failure it
   says why, and returns false. */
bool save_checkpoint(const char *path, const run_state *state);

/* Leaves the state alone if there is no such file. It refuses a file that is damaged, or is from other options. */
bool load_checkpoint(const char *path, run_state *state);

#endif
