#define _GNU_SOURCE
#include "barrier.h"

#include <omp.h>
#include <sched.h>
#include <stdlib.h>
#include <strings.h>
#include <time.h>

/* A wait spins for some tens of microseconds, then offers its core for a few milliseconds, and then naps. */
enum { SPINS = 2000, PASSIVE_SPINS = 20, YIELDS = 5000, NAP_NANOSECONDS = 50000 };

int teff_impl_barrier_spins(int threads) {
  const char *const policy = getenv("OMP_WAIT_POLICY");
  return threads > omp_get_num_procs() || (policy && strcasecmp(policy, "passive") == 0) ? PASSIVE_SPINS : SPINS;
}

static void relax(void) {
#if defined(__x86_64__)
  __builtin_ia32_pause();
#elif defined(__aarch64__)
  __asm__ volatile("isb");
#endif
}

static void await(const teff_impl_flag *flag, uint64_t count, int spins) {
  for (int64_t tries = 0; atomic_load_explicit(&flag->count, memory_order_acquire) < count; tries++)
    if (tries < spins)
      relax();
    else if (tries < spins + YIELDS)
      sched_yield();
    else
      nanosleep(&(const struct timespec){0, NAP_NANOSECONDS}, NULL);
}

void teff_impl_barrier_arrive(teff_impl_barrier *barrier) {
  teff_impl_flag *const flags = barrier->flags;
  const uint64_t count = ++barrier->count;
  if (barrier->thread > 0) {
    atomic_store_explicit(&flags[barrier->thread].count, count, memory_order_release);
    return;
  }
  for (int n = 1; n < barrier->threads; n++) __builtin_prefetch(&flags[n]);
  for (int n = 1; n < barrier->threads; n++) {
    if (atomic_load_explicit(&flags[n].count, memory_order_acquire) >= count) continue;
    await(&flags[n], count, barrier->spins);
    /* The others have probably arrived meanwhile, and their lines can come together. */
    for (int later = n + 1; later < barrier->threads; later++) __builtin_prefetch(&flags[later]);
  }
}

void teff_impl_barrier_leave(const teff_impl_barrier *barrier) {
  if (barrier->thread == 0)
    atomic_store_explicit(&barrier->flags[0].count, barrier->count, memory_order_release);
  else
    await(&barrier->flags[0], barrier->count, barrier->spins);
}
