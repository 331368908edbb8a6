/* Inserting and finding 10^7 keys, beside Kokkos's UnorderedMap of the same capacity. */
#include "bench.h"
#include "optional_peers.h"
#include "peers.h"

#include <teff/teff.h>

enum { COUNT = 10000000 };

typedef struct {
  teff_map map;
  int64_t *keys;
  teff_index *found;
} problem;

TEFF_KERNEL void draw_key(teff_index i, int64_t *keys, teff_index first, teff_index distinct) {
  uint64_t x = (uint64_t)(first + i % distinct) * 0x9E3779B97F4A7C15u;
  x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9u;
  keys[i] = (int64_t)(x ^ x >> 27);
}

TEFF_KERNEL void insert_key(teff_index i, teff_map map, const int64_t *keys) { teff_map_insert(map, keys[i], i); }

TEFF_KERNEL void find_key(teff_index i, teff_map map, const int64_t *keys, teff_index *found) {
  found[i] = teff_map_find(map, keys[i]);
}

TEFF_KERNEL void count_right(teff_index i, int64_t *right, const teff_index *found) { *right += found[i] == i; }

static void insert(void *context) {
  const problem *p = (const problem *)context;
  teff_parallel_for(insert_key, teff_range(0, COUNT), p->map, p->keys);
}

static void find(void *context) {
  const problem *p = (const problem *)context;
  teff_parallel_for(find_key, teff_range(0, COUNT), p->map, p->keys, p->found);
}

static void clear_both(void *context) {
  teff_map_clear(((const problem *)context)->map);
  WITH_KOKKOS(kokkos_clear());
}

#ifdef BENCH_KOKKOS
static void peer_insert(void *context) { kokkos_insert(((const problem *)context)->keys, COUNT); }

static void peer_find(void *context) {
  const problem *p = (const problem *)context;
  kokkos_find(p->keys, p->found, COUNT);
}
#endif

/* Ends the run unless a map finds every key, so that neither side can skip its work. */
static void fill_and_check(problem *p, bench_job insert_all, bench_job find_all) {
  int64_t right = 0;
  if (!insert_all) return;
  teff_fill(p->found, -1, COUNT);
  teff_fence();
  insert_all(p);
  find_all(p);
  teff_fence();
  teff_parallel_reduce(count_right, teff_sum_i64, teff_range(0, COUNT), &right, p->found);
  bench_require(right == COUNT, "a map found only %lld keys", (long long)right);
}

static void draw_keys(const problem *p, teff_index first, teff_index distinct) {
  teff_parallel_for(draw_key, teff_range(0, COUNT), p->keys, first, distinct);
  teff_fence();
}

int main(int argc, char **argv) {
  bench_start(argc, argv);
  problem p = {{0, NULL, 0, 0}, TEFF_NEW(int64_t, COUNT, TEFF_DEVICE), TEFF_NEW(teff_index, COUNT, TEFF_DEVICE)};
  teff_map_create(&p.map, COUNT);
  WITH_KOKKOS(kokkos_start(COUNT));
  const bench_job their_insert = IN_KOKKOS(peer_insert), their_find = IN_KOKKOS(peer_find);
  const bench_row rows[] = {{"finding 10^7 keys", "Kokkos", find, their_find, 0, 0.8},
                            {"finding 10^7 absent keys", "Kokkos", find, their_find, 0, 0},
                            {"inserting 10^7 keys", "Kokkos", insert, their_insert, 0, 0.8},
                            {"inserting 10^6 keys 10 times", "Kokkos", insert, their_insert, 0, 0}};
  draw_keys(&p, 0, COUNT);
  fill_and_check(&p, insert, find);
  fill_and_check(&p, their_insert, their_find);
  bench_run(rows[0], &p);
  draw_keys(&p, COUNT, COUNT);
  bench_run(rows[1], &p);
  bench_run_prepared(rows[2], clear_both, &p);
  draw_keys(&p, 0, COUNT / 10);
  bench_run_prepared(rows[3], clear_both, &p);
  WITH_KOKKOS(kokkos_stop());
  teff_map_destroy(&p.map);
  teff_free(p.keys);
  teff_free(p.found);
  return 0;
}
