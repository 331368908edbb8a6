/* One thing for a device to do. It never changes, so queues and graphs share it. */
#ifndef TEFF_SIMULATED_WORK_H
#define TEFF_SIMULATED_WORK_H

#include "allocation.h"

typedef struct {
  sim_kernel *kernel;
  sim_dims grid, block;
  size_t shared_bytes;
} sim_launch;

static inline sim_kernel *sim_kernel_at(const void *entry) { return __extension__(sim_kernel *) entry; }

/* A launch if it has a kernel, else a copy if it has a source, else a memset. */
typedef struct {
  size_t holders;
  int device;
  sim_launch launch;
  void *to;
  const void *from;
  size_t bytes;
  int byte;
  sim_allocation *freed; /* released with the work, as a graph may use it until then */
  void *own[];           /* the arguments' addresses and values, or a staged copy's source */
} sim_work;

/* Each copies what the caller may change. The last two give NULL without memory. */
simError_t sim_make_launch(sim_work **work, sim_launch launch, void **arguments);
sim_work *sim_make_copy(int device, void *to, const void *from, size_t bytes, bool staged);
sim_work *sim_make_memset(int device, void *to, int byte, size_t bytes);

/* Both take NULL, which is nothing to do. */
sim_work *sim_hold(sim_work *work);
void sim_drop(sim_work *work);

/* A fault is kept for the next wait. */
void sim_do(sim_work *work);

#endif
