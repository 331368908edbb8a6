/* Allocating, writing and freeing an array in a loop. */
#include "jobs.h"
#include "peers.h"

#include <bench.h>
#include <optional_peers.h>
#include <teff/teff.h>

TEFF_KERNEL void number(teff_index i, double *x) { x[i] = (double)i; }

static void write_all(double *x, teff_index count) { teff_parallel_for(number, teff_range(0, count), x); }

static double *take_temporary(teff_index count) { return TEFF_NEW_UNINIT_ASYNC(double, count, NULL); }
static void give_temporary(double *x) { teff_free_async(x, NULL); }

static double *take_array(teff_index count) { return TEFF_NEW(double, count, TEFF_DEVICE); }
static void give_array(double *x) { teff_free(x); }

allocator with_temporaries = {take_temporary, write_all, give_temporary};
allocator with_arrays = {take_array, write_all, give_array};
allocator by_hand = {BY_HAND(peer_take), BY_HAND(peer_write), BY_HAND(peer_give)};

static void use_once(const allocator *with) {
  double *const x = with->take(DOUBLES_PER_MB);
  with->write(x, DOUBLES_PER_MB);
  with->give(x);
}

static void use_temporary(void *unused) {
  (void)unused;
  use_once(&with_temporaries);
}

static void use_by_hand(void *unused) {
  (void)unused;
  use_once(&by_hand);
}

void time_temporaries(void) {
  const char *const peer = bench_on_gpu() ? "cudaMallocAsync" : "malloc";
  const bench_row row = {"temporary of 1 MB", peer, use_temporary, by_hand.take ? use_by_hand : NULL, 0, 1.1};
  bench_run(row, NULL);
}
