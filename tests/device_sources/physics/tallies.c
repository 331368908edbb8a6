#include "tallies.h"

void tally_c11(struct tallies *t, int i) {
  t->hits++;
  atomic_fetch_add_explicit(&t->sum, i * 0x100000000LL, memory_order_relaxed);
  atomic_fetch_or(&t->seen, 1u << i % 20);
  int largest = atomic_load(&t->largest);
  while (largest < i && !atomic_compare_exchange_weak(&t->largest, &largest, i)) continue;
}

int tally_openmp(struct tallies *t, int i) {
  int ticket;
#pragma omp atomic
  t->energy += i / 4.0;
#pragma omp atomic update
  t->weight -= 0.5f;
#pragma omp atomic capture
  ticket = t->tickets++;
  return ticket;
}
