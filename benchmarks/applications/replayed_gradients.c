/* Conjugate gradients as a graph that repeats until a kernel says stop, beside hand-written code that waits for each
   sum. Both run a fixed number of iterations from a fresh start, and could stop after any of them. */
#include "cube.h"

#include <stdio.h>

enum { CHECKED_ITERATIONS = 5 };

/* These stay in device memory. */
typedef struct {
  double rr, pq, next_rr, beta;
  double enough; /* the r . r at which to stop, which no row reaches */
  int stop;
} scalars;

typedef struct {
  cube c;
  scalars *s;
  double enough;
  teff_graph *graph;
  teff_index iterations;
} replay;

/* The outer layers of q and r are zero, so this can run over whole arrays. */
TEFF_KERNEL void reduce_whole_residual(teff_index n, double *rr, double *restrict r, const scalars *restrict s,
                                       const double *restrict q) {
  const double residual = r[n] - s->rr / s->pq * q[n];
  r[n] = residual;
  *rr += residual * residual;
}

TEFF_KERNEL void advance_by(teff_index n, double *x, const scalars *s, const double *p) {
  x[n] += s->rr / s->pq * p[n];
}

TEFF_KERNEL void turn_by(teff_index n, double *p, const scalars *s, const double *r) { p[n] = r[n] + s->beta * p[n]; }

TEFF_KERNEL void judge(scalars *s) {
  s->beta = s->next_rr / s->rr;
  s->stop = s->next_rr <= s->enough;
}

/* On a GPU, the first item of each loop sets the scalars that no item of that loop reads, which saves a launch. */
TEFF_KERNEL void advance_and_judge(teff_index n, double *x, scalars *s, const double *p) {
  advance_by(n, x, s, p);
  if (n == 0) judge(s);
}

TEFF_KERNEL void turn_and_roll(teff_index n, double *p, scalars *s, const double *r) {
  turn_by(n, p, s, r);
  if (n == 0) s->rr = s->next_rr;
}

/* On a CPU that branch would keep the loops from vectorising, which costs more than a launch of one item. */
TEFF_KERNEL void judge_and_roll(teff_index only, scalars *s) {
  (void)only;
  judge(s);
  s->rr = s->next_rr;
}

static void launch_iteration(const cube *c, scalars *s, bool blocked) {
  const teff_range1 n = inner(c->x, 0), layers = teff_range(0, c->side / PLANES), all = whole(c->x);
  if (blocked)
    teff_parallel_reduce_3d_async(multiply_planes, teff_sum_f64, layers, n, n, &s->pq, c->q, c->p);
  else
    teff_parallel_reduce_3d_async(multiply_plainly, teff_sum_f64, n, n, n, &s->pq, c->q, c->p);
  teff_parallel_reduce_async(reduce_whole_residual, teff_sum_f64, all, &s->next_rr, c->r.data, s, c->q.data);
  if (bench_on_gpu()) {
    teff_parallel_for(advance_and_judge, all, c->x.data, s, c->p.data);
    teff_parallel_for(turn_and_roll, all, c->p.data, s, c->r.data);
  } else {
    teff_parallel_for(advance_by, all, c->x.data, s, c->p.data);
    teff_parallel_for(judge_and_roll, teff_range(0, 1), s);
    teff_parallel_for(turn_by, all, c->p.data, s, c->r.data);
  }
}

static void restart(void *context) {
  replay *const job = (replay *)context;
  start_afresh(&job->c);
  job->enough = 1e-20 * job->c.rr;
  const scalars first = {job->c.rr, 0, 0, 0, job->enough, 0};
  teff_copy(job->s, &first, sizeof first);
}

static void solve_replayed(void *context) {
  const replay *const job = (const replay *)context;
  teff_index done = 0;
  teff_graph_repeat(job->graph, NULL, &job->s->stop, job->iterations, &done);
  require_close("the count of iterations", 0, (double)done, (double)job->iterations, 0);
}

static void solve_by_hand(void *context) {
  replay *const job = (replay *)context;
  teff_index done = 0;
  for (; done < job->iterations && job->c.rr > job->enough; done++) hand_iteration(&job->c);
  require_close("the peer's count of iterations", 0, (double)done, (double)job->iterations, 0);
}

TEFF_KERNEL void add_square(teff_index n, double *sum, const double *x) { *sum += x[n] * x[n]; }

static double squared_length(field u) {
  double sum = 0;
  teff_fence();
  teff_parallel_reduce(add_square, teff_sum_f64, whole(u), &sum, u.data);
  return sum;
}

static void require_same_answer(replay job, bench_job hand) {
  job.iterations = CHECKED_ITERATIONS;
  restart(&job);
  solve_replayed(&job);
  scalars last;
  teff_copy(&last, job.s, sizeof last);
  const double xx = squared_length(job.c.x);
  restart(&job);
  hand(&job);
  require_close("r . r", 0, last.rr, job.c.rr, 1e-9);
  require_close("x . x", 0, xx, squared_length(job.c.x), 1e-9);
}

static void time_side(int side, bool blocked) {
  const int iterations = side < 256 ? 50 : 20;
  char name[64];
  snprintf(name, sizeof name, "CG replayed %d times, %d^3%s", iterations, side, blocked ? ", blocked" : "");
  if (!bench_selected(name)) return;
  replay job = {create_cube(side), TEFF_NEW(scalars, 1, TEFF_DEVICE), 0, NULL, iterations};
  teff_graph_begin(NULL);
  launch_iteration(&job.c, job.s, blocked);
  teff_graph_end(NULL, &job.graph);

  const bench_job hand = peers[0] ? solve_by_hand : NULL;
  if (hand) require_same_answer(job, hand);
  /* Each iteration of a small cube finds its data in the cache. */
  const double bytes = side < 256 ? 0 : iterations * bytes_per_iteration(&job.c), target = side == 32 ? 0.7 : 1.0;
  const bench_row row = {name, bench_on_gpu() ? "CUDA" : "OpenMP", solve_replayed, hand, bytes, target};
  bench_run_prepared(row, restart, &job);
  teff_graph_destroy(job.graph);
  teff_free(job.s);
  destroy_cube(&job.c);
}

void time_replayed_gradients(void) {
  for (int side = 32; side <= 256; side *= 2) {
    time_side(side, false);
    if (bench_on_gpu()) time_side(side, true);
  }
}
