/* What a simulated thread can ask of the scheduler. Threads take turns, and give way only inside these calls. */
#ifndef TEFF_SIMULATED_THREAD_H
#define TEFF_SIMULATED_THREAD_H

#include <teff/simulated/runtime.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
  sim_dims thread, block;
  int lane, lanes, device;
  uint32_t turn; /* the atomics and fences that are left before another thread runs; 0 in host code */
} sim_place;

/* Of the simulated thread that this host thread is running. */
extern __thread sim_place sim_here;
extern __thread sim_dims blockDim, gridDim; /* not macros, as simKernelNodeParams has members of these names */

/* Lets any other thread run. */
void sim_give_way(void);

/* The same in a spin-wait, which counts as no progress. */
void sim_pause(void);

/* Waits for the whole block, and tells whether any of it voted. All must come from the same `site`. */
bool sim_barrier(bool vote, const char *site);

/* Waits for the aligned `width` lanes that the caller is among. */
void sim_part_barrier(int width);

/* The word that lane `source` of the wavefront gives to the same shuffle of the aligned `width` lanes. It waits for
   that lane alone, so it orders no memory, and lanes drift as far apart as their data allow. */
uint32_t sim_shuffle(uint32_t word, int source, int width);

/* The block's own copy of the variable that `key` stands for, and the shared memory that the launch asked for. */
void *sim_shared_variable(const void *key, size_t bytes, size_t alignment);
char *sim_launch_shared(void);

#ifdef __cplusplus
}
#endif

#endif
