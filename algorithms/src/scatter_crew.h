/* What the threads of a CPU share in a teff_scatter. It follows the state, and <teff/algorithms/scatter_cpu.h> says
   how it is used. */
#ifndef TEFF_ALGORITHMS_SCATTER_CREW_H
#define TEFF_ALGORITHMS_SCATTER_CREW_H

#include <teff/algorithms/scatter_cpu.h>

enum { SCATTER_REGIONS = 256, SCATTER_QUEUED = 64 };

typedef struct {
  teff_index cell;
  double x;
} scatter_term;

/* One thread's. */
typedef struct {
  uint8_t lengths[SCATTER_REGIONS];
  scatter_term terms[SCATTER_REGIONS][SCATTER_QUEUED + 4]; /* padded, or the queues would share few cache sets */
} scatter_queues;

typedef struct {
  TEFF_IMPL_ALIGNAS(64) uint32_t held;
} scatter_lock;

/* If the scatter has one copy of the windows, `threads` scatter_queues follow. Otherwise it has `threads` more. */
typedef struct {
  teff_impl_scatter_tables tables;
  uint32_t threads, claims;
  uint64_t open_planes;
  scatter_lock opening, regions[SCATTER_REGIONS];
} scatter_crew;

static inline scatter_crew *crew_of(const teff_scatter *s) { return (scatter_crew *)(void *)(s->impl_state + 1); }

static inline uint32_t crew_size(const scatter_crew *crew) {
  return crew->claims < crew->threads ? crew->claims : crew->threads;
}

/* Adds what is left in every thread's queue for the region. No add is running. */
void teff_impl_scatter_drain(const teff_scatter *s, teff_index region);

#endif
