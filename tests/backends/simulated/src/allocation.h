/* Who has which memory. All of it is the host's, and each device's lies in a range of addresses of its own. */
#ifndef TEFF_SIMULATED_ALLOCATION_H
#define TEFF_SIMULATED_ALLOCATION_H

#include "device.h"

/* A place is one of these, or a device's number. */
enum { PINNED = SIM_DEVICES, MANAGED, PLACES };

typedef struct sim_allocation {
  struct sim_allocation *next;
  char *start;
  size_t bytes;
  int place;
  uint64_t capture; /* the number of the one that allocated it, or 0 */
  bool leaving;     /* by a simFreeAsync */
} sim_allocation;

typedef struct {
  char *start;
  size_t bytes;
} sim_span;

/* Poisoned. NULL without memory. */
sim_allocation *sim_allocate(int place, size_t bytes);
void sim_release(sim_allocation *allocation);

/* NULL in pageable memory. */
sim_allocation *sim_allocation_around(const void *pointer);

/* The same, but NULL unless `pointer` is the start of memory that is yet to be freed. */
sim_allocation *sim_allocation_at(const void *pointer);

/* The addresses that a device has ever handed out. */
sim_span sim_device_span(int device);

#endif
