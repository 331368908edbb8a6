/* Sorts of 2^26 random keys: any bits for integers, and uniform in (-1, 1] for floats. Drawing them is not timed. */
#include "bench.h"
#include "peer.h"

#include <teff/teff.h>

enum { COUNT = 1 << 26 };

#ifdef BENCH_PEER
static const bench_job peer = peer_sort;
#else
#define BENCH_PEER ""
static const bench_job peer = NULL;
#endif

TEFF_KERNEL void draw_key(teff_index i, void *keys, key_type type) {
  teff_philox4x32_10 rng;
  teff_rng_init(&rng, 1, (uint64_t)i, 0);
  switch (type) {
  case KEY_U32:
  case KEY_I32: ((uint32_t *)keys)[i] = teff_rng_u32(&rng); break;
  case KEY_F32: ((float *)keys)[i] = 2 * teff_rng_uniform_f32(&rng) - 1; break;
  case KEY_F64: ((double *)keys)[i] = 2 * teff_rng_uniform_f64(&rng) - 1; break;
  default: ((uint64_t *)keys)[i] = teff_rng_u64(&rng); break;
  }
}

static void draw(void *context) {
  const sort_job *const job = (const sort_job *)context;
  teff_parallel_for(draw_key, teff_range(0, job->count), job->keys, job->type);
}

static teff_status sort_any(const sort_job *job) {
  if (job->value_bytes == 4) return teff_sort_by_key((uint32_t *)job->keys, (uint32_t *)job->values, job->count);
  if (job->value_bytes == 8) return teff_sort_by_key((uint32_t *)job->keys, (uint64_t *)job->values, job->count);
  switch (job->type) {
  case KEY_U32: return teff_sort((uint32_t *)job->keys, job->count);
  case KEY_I32: return teff_sort((int32_t *)job->keys, job->count);
  case KEY_F32: return teff_sort((float *)job->keys, job->count);
  case KEY_U64: return teff_sort((uint64_t *)job->keys, job->count);
  case KEY_I64: return teff_sort((int64_t *)job->keys, job->count);
  default: return teff_sort((double *)job->keys, job->count);
  }
}

static void sort(void *job) { sort_any((const sort_job *)job); }

static void sort_afresh(void *job) {
  sort(job);
  teff_release_workspace();
}

static void compact(void *context) {
  const sort_job *const job = (const sort_job *)context;
  teff_index kept = 0;
  teff_compact((double *)job->spare_values, (double *)job->values, (bool *)job->temporary, job->count, &kept);
}

TEFF_KERNEL void flag_odd(teff_index i, bool *flags, const uint32_t *keys) { flags[i] = keys[i] % 2; }

static void run(const char *name, bench_job teff, sort_job job, key_type type, size_t value_bytes, double target) {
  job.type = type;
  job.value_bytes = value_bytes;
  const bench_row row = {name, BENCH_PEER, teff, value_bytes && !bench_on_gpu() ? NULL : peer, 0, target};
  bench_run_prepared(row, draw, &job);
}

int main(int argc, char **argv) {
  bench_start(argc, argv);
  uint64_t *const memory = TEFF_NEW(uint64_t, 5 * (teff_index)COUNT, TEFF_DEVICE);
  uint64_t *array[5];
  for (teff_index a = 0; a < 5; a++) array[a] = memory + a * COUNT;
  sort_job job = {KEY_U32, 0, COUNT, array[0], array[1], array[2], array[3], array[4], teff_stream_native(NULL)};
  const double target = bench_on_gpu() ? 1.05 : 0.5;

  run("sort u32", sort, job, KEY_U32, 0, target);
  run("sort i32", sort, job, KEY_I32, 0, target);
  run("sort f32", sort, job, KEY_F32, 0, target);
  run("sort u64", sort, job, KEY_U64, 0, target);
  run("sort i64", sort, job, KEY_I64, 0, target);
  run("sort f64", sort, job, KEY_F64, 0, target);
  run("by key u32, 4-byte values", sort, job, KEY_U32, 4, target);
  run("by key u32, 8-byte values", sort, job, KEY_U32, 8, target);
  run("first sort, which allocates", sort_afresh, job, KEY_U32, 0, 0);

  draw(&job);
  teff_parallel_for(flag_odd, teff_range(0, COUNT), (bool *)job.temporary, (const uint32_t *)job.keys);
  const bench_row row = {"compact half of the doubles", NULL, compact, NULL, (1 + 8 + 4) * (double)COUNT, 0};
  bench_run(row, &job);
  teff_free(memory);
  return 0;
}
