/* The barrier between a graph's nodes. Thread 0 gathers the others and then releases them, and may work alone in
   between. Each has a cache line to itself, so that takes two transfers, where OpenMP's barrier takes one for each
   thread and then a system call. */
#ifndef TEFF_OPENMP_BARRIER_H
#define TEFF_OPENMP_BARRIER_H

#include <stdatomic.h>
#include <stdint.h>

/* Only ever rises. */
typedef struct {
  _Alignas(128) _Atomic uint64_t count;
} teff_impl_flag;

/* One thread's view. Thread 0's flag is the one that releases. */
typedef struct {
  teff_impl_flag *flags;
  int thread, threads, spins;
  uint64_t count;
} teff_impl_barrier;

/* How long a team of this size should spin before it gives up its cores. */
int teff_impl_barrier_spins(int threads);

/* Thread 0 returns from the first once all have arrived, and the others from the second once it has left. */
void teff_impl_barrier_arrive(teff_impl_barrier *barrier);
void teff_impl_barrier_leave(const teff_impl_barrier *barrier);

#endif
