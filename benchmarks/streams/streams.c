/* A copy of 256 MiB from or to pinned memory, and a kernel tuned to take as long: on two streams, and on one. */
#include "bench.h"

#include <teff/teff.h>

enum { BYTES = 1 << 28, ITEMS = 1 << 22 };

typedef struct {
  teff_stream *first, *second;
  char *to, *from;
  float *x;
  int steps;
} overlap;

TEFF_KERNEL void iterate(teff_index i, float *x, int steps) {
  float value = x[i];
  for (int step = 0; step < steps; step++) value = value * value * 0.5f + 0.25f;
  x[i] = value;
}

static void copy(const overlap *job, teff_stream *stream) { teff_copy_async(job->to, job->from, BYTES, stream); }

static void compute(const overlap *job, teff_stream *stream) {
  teff_parallel_for(iterate, teff_on(teff_range(0, ITEMS), stream), job->x, job->steps);
}

/* Both fence, so that one call's copy cannot overlap the next call's kernel. */
static void side_by_side(void *context) {
  const overlap *const job = (const overlap *)context;
  copy(job, job->first);
  compute(job, job->second);
  teff_fence();
}

static void in_turn(void *context) {
  const overlap *const job = (const overlap *)context;
  copy(job, job->first);
  compute(job, job->first);
  teff_fence();
}

static double seconds_for(void (*step)(const overlap *, teff_stream *), const overlap *job) {
  step(job, job->first);
  teff_fence();
  const double start = bench_seconds();
  for (int call = 0; call < 4; call++) step(job, job->first);
  teff_fence();
  return (bench_seconds() - start) / 4;
}

static void run(const char *name, overlap job) {
  const double copy_seconds = seconds_for(copy, &job);
  for (int round = 0; round < 3; round++) job.steps = 1 + (int)(job.steps * copy_seconds / seconds_for(compute, &job));
  const bench_row row = {name, "one stream", side_by_side, in_turn, 0, 0.6};
  bench_run(row, &job);
}

int main(int argc, char **argv) {
  bench_start(argc, argv);
  char *const pinned = TEFF_NEW(char, BYTES, TEFF_PINNED), *const device = TEFF_NEW(char, BYTES, TEFF_DEVICE);
  overlap job = {NULL, NULL, device, pinned, TEFF_NEW(float, ITEMS, TEFF_DEVICE), 4000};
  teff_stream_create(&job.first);
  teff_stream_create(&job.second);
  run("upload beside a kernel", job);
  job.to = pinned;
  job.from = device;
  run("download beside a kernel", job);
  teff_stream_destroy(job.first);
  teff_stream_destroy(job.second);
  teff_free(job.x);
  teff_free(pinned);
  teff_free(device);
  return 0;
}
