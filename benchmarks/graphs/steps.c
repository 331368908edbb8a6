/* A step of 50 small kernels, as a graph and as plain launches. */
#include "jobs.h"
#include "peers.h"

#include <bench.h>
#include <optional_peers.h>
#include <teff/teff.h>

#include <math.h>
#include <stdio.h>

/* A call takes enough steps to be a batch by itself, so each contender runs as many between two waits. The check takes
   few, since the arrays converge. */
enum { TIMED_STEPS = 100, CHECKED_STEPS = 3 };

typedef struct {
  const char *name;
  void (*change)(chain *c); /* before each step, which is then recorded again; or NULL */
} variant;

typedef struct {
  chain c;
  variant what;
  int steps;
  teff_graph *graph;
} run;

TEFF_KERNEL void approach(teff_index i, double *restrict y, double weight, const double *restrict x) {
  y[i] += weight * (x[i] - y[i]);
}

static void launch_step(const chain *c) {
  for (int k = 0; k < KERNELS; k++)
    teff_parallel_for(approach, teff_range(0, c->count), c->arrays[(k + 1) % ARRAYS], c->weights[k],
                      c->arrays[k % ARRAYS]);
}

static void record_step(run *r) {
  teff_graph_begin_again(NULL, r->graph);
  launch_step(&r->c);
  teff_graph_end(NULL, &r->graph);
}

static void change_a_scalar(chain *c) { c->weights[KERNELS / 2] = 0.1 - c->weights[KERNELS / 2]; }

/* Every kernel takes one of these two. */
static void swap_buffers(chain *c) {
  double *const first = c->arrays[0];
  c->arrays[0] = c->arrays[2];
  c->arrays[2] = first;
}

static void replayed(void *context) {
  run *const r = (run *)context;
  for (int step = 0; step < r->steps; step++) {
    if (r->what.change) {
      r->what.change(&r->c);
      record_step(r);
    }
    teff_graph_launch(r->graph, NULL);
  }
}

static void take_steps(run *r, void (*take)(const chain *c)) {
  for (int step = 0; step < r->steps; step++) {
    if (r->what.change) r->what.change(&r->c);
    take(&r->c);
  }
}

static void launched(void *context) { take_steps((run *)context, launch_step); }

#if defined(TEFF_BACKEND_OPENMP) || defined(BENCH_CUDA)
static void launched_by_hand(void *context) { take_steps((run *)context, peer_step); }
#endif

#ifdef BENCH_CUDA
static void replayed_by_hand(void *context) {
  for (int step = 0; step < ((const run *)context)->steps; step++) peer_replay_step();
}
#endif

TEFF_KERNEL void pose(teff_index i, double *x, int array) { x[i] = 1 + array + (double)(i * (array + 1) % 97) / 97; }

/* Runs a job from the start, and returns all the arrays, in memory to free. Its changes are made to a copy. */
static double *result_of(bench_job job, run r) {
  const size_t bytes = (size_t)r.c.count * sizeof(double);
  double *const all = TEFF_NEW(double, r.c.count *ARRAYS, TEFF_HOST);
  for (int a = 0; a < ARRAYS; a++) teff_parallel_for(pose, teff_range(0, r.c.count), r.c.arrays[a], a);
  r.steps = CHECKED_STEPS;
  teff_fence();
  job(&r);
  teff_fence();
  for (int a = 0; a < ARRAYS; a++) teff_copy(all + a * r.c.count, r.c.arrays[a], bytes);
  return all;
}

/* A hand-written peer may contract, and so differ in the last bits. */
static void require_same_values(const bench_contest *contest, const run *r) {
  double *const ours = result_of(contest->teff, *r);
  for (const bench_peer *peer = contest->peers; peer < contest->peers + BENCH_MAX_PEERS; peer++) {
    if (!peer->job) continue;
    double *const theirs = result_of(peer->job, *r);
    const double tolerance = peer->job == launched ? 0 : 1e-12;
    for (teff_index i = 0; i < r->c.count * ARRAYS; i++)
      bench_require(fabs(ours[i] - theirs[i]) <= tolerance, "%s: a value is %.17g, and %.17g with %s", contest->name,
                    ours[i], theirs[i], peer->name);
    teff_free(theirs);
  }
  teff_free(ours);
}

static void time_variant(variant what, teff_index count) {
  char name[64];
  snprintf(name, sizeof name, "%d steps, %s, %d", TIMED_STEPS, what.name, (int)count);
  if (!bench_selected(name)) return;
  run r = {{count, {NULL}, {0}}, what, TIMED_STEPS, NULL};
  for (int a = 0; a < ARRAYS; a++) r.c.arrays[a] = TEFF_NEW(double, count, TEFF_DEVICE);
  for (int k = 0; k < KERNELS; k++) r.c.weights[k] = 0.01 + 0.001 * k;
  record_step(&r);
  WITH_CUDA(peer_capture_step(&r.c));

  const double target = bench_on_gpu() ? 0.5 : 0.6;
  const bench_peer plain = {bench_on_gpu() ? "CUDA launches" : "OpenMP loops", BY_HAND(launched_by_hand),
                            what.change ? 0 : target};
  const bench_job hand_graph = IN_CUDA(replayed_by_hand);
  const bench_peer graph = {"a CUDA graph", what.change ? NULL : hand_graph, 1.05};
  const bench_contest contest = {name, replayed, {plain, graph, {"Teff's launches", launched, 0}}, {0, 0}};
  require_same_values(&contest, &r);
  bench_run_contest(contest, &r);
  teff_graph_destroy(r.graph);
  for (int a = 0; a < ARRAYS; a++) teff_free(r.c.arrays[a]);
}

void time_steps(void) {
  const variant variants[] = {{"replayed", NULL}, {"new scalar", change_a_scalar}, {"swapped buffers", swap_buffers}};
  const teff_index counts[] = {1000, 16000, 100000};
  const variant by_default = {"on the default stream", NULL};
  if (bench_on_gpu()) time_variant(by_default, counts[0]);

  /* As the peers have. */
  teff_stream *own;
  teff_stream_create(&own);
  teff_stream_use(own);
  for (size_t v = 0; v < sizeof variants / sizeof *variants; v++)
    for (size_t c = 0; c < sizeof counts / sizeof *counts; c++) time_variant(variants[v], counts[c]);
  teff_stream_use(NULL);
  teff_stream_destroy(own);
}
