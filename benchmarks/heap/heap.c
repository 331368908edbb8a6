/* The managed heap beside the C library's malloc. It calls the heap by its own names, so that one program has both, and
   so on plain OpenMP too, where a code keeps the C library's. */
#include "bench.h"

#include <teff/core/heap.h>
#include <teff/teff.h>

#include <stdlib.h>
#include <string.h>

enum { PAIRS = 10000, NODES = 100000, BUFFERS = 4, BUFFER_BYTES = 2 << 20, ITEMS = 1 << 25 };

typedef struct {
  void *(*volatile take)(size_t);
  void (*volatile give)(void *);
} allocator;

static const allocator heap = {teff_impl_heap_malloc, teff_impl_heap_free}, library = {malloc, free};

static void *take_managed(size_t bytes) { return TEFF_NEW(char, (teff_index)bytes, TEFF_MANAGED); }
static void give_managed(void *pointer) { teff_free(pointer); }
static const allocator managed = {take_managed, give_managed};

static void pairs(const allocator *with) {
  for (size_t n = 0; n < PAIRS; n++) with->give(with->take(16 + n % 8 * 24));
}

static void list(const allocator *with) {
  void **head = NULL;
  for (int n = 0; n < NODES; n++) {
    void **const node = (void **)with->take(48);
    *node = head;
    head = node;
  }
  for (void **next; head; head = next) next = (void **)*head, with->give(head);
}

/* As a halo exchange, which packs a part of each buffer. */
static void buffers(const allocator *with) {
  void *held[BUFFERS];
  for (int n = 0; n < BUFFERS; n++) held[n] = memset(with->take(BUFFER_BYTES), n, BUFFER_BYTES / 4);
  for (int n = 0; n < BUFFERS; n++) with->give(held[n]);
}

typedef struct {
  void (*work)(const allocator *);
  const allocator *peer;
} job;

static void with_heap(void *context) { ((const job *)context)->work(&heap); }
static void with_peer(void *context) { ((const job *)context)->work(((const job *)context)->peer); }

static void run(const char *name, const char *peer_name, job what, double target) {
  const bench_row row = {name, peer_name, with_heap, with_peer, 0, target};
  bench_run(row, &what);
}

TEFF_KERNEL void add_one(teff_index i, double *x) { x[i] += 1; }

static void write_on_host(void *x) { memset(x, 0, ITEMS * sizeof(double)); }
static void on_demand(void *x) { teff_parallel_for(add_one, teff_range(0, ITEMS), (double *)x); }

static void prefetched(void *x) {
  teff_prefetch(x, ITEMS * sizeof(double), TEFF_DEVICE, NULL);
  on_demand(x);
}

int main(int argc, char **argv) {
  bench_start(argc, argv);
  const job small = {pairs, &library}, linked = {list, &library};
  const job steps = {buffers, &library}, steps_by_teff = {buffers, &managed};
  run("10,000 small blocks, each freed at once", "malloc", small, 1.5);
  run("a list of 100,000 nodes, made and freed", "malloc", linked, 1.5);
  run("four buffers of 2 MiB for a step", "malloc", steps, 1.05);
  run("four buffers of 2 MiB for a step", "TEFF_NEW", steps_by_teff, 0);
  if (!bench_on_gpu()) return 0;
  void *const x = teff_impl_heap_malloc(ITEMS * sizeof(double));
  const bench_row row = {
      "a prefetch and a loop over 256 MiB from the host", "the loop alone", prefetched, on_demand, 0, 1};
  bench_run_prepared(row, write_on_host, x);
  teff_impl_heap_free(x);
  return 0;
}
