/* A sparse matrix-vector product with three levels beside Kokkos's, each in the fastest of the same shapes. */
#include "spmv.h"
#include "bench.h"
#include "optional_peers.h"

#include <teff/teff.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

TEFF_KERNEL void term(teff_index j, double *sum, const int32_t *column, const double *value, const double *x) {
  *sum += value[j] * x[column[j]];
}

TEFF_KERNEL void product(teff_team team, teff_index rows, teff_index team_rows, const int32_t *restrict starts,
                         const int32_t *restrict column, const double *restrict value, const double *restrict x,
                         double *restrict y) {
  const teff_index first = teff_team_index(team) * team_rows;
  TEFF_TEAM_FOR(team, i, first, first + team_rows < rows ? first + team_rows : rows) {
    double sum;
    teff_vector_reduce(team, term, teff_sum_f64, teff_range(starts[i], starts[i + 1]), &sum, column, value, x);
    if (teff_vector_leader(team)) y[i] = sum;
  }
}

TEFF_KERNEL void row_term(teff_index i, double *dot, teff_team team, const int32_t *restrict starts,
                          const int32_t *restrict column, const double *restrict value, const double *restrict x,
                          double *restrict y) {
  double sum;
  teff_vector_reduce(team, term, teff_sum_f64, teff_range(starts[i], starts[i + 1]), &sum, column, value, x);
  if (teff_vector_leader(team)) y[i] = sum;
  *dot += x[i] * sum;
}

TEFF_KERNEL void product_dot(teff_team team, double *dot, teff_index rows, teff_index team_rows, const int32_t *starts,
                             const int32_t *column, const double *value, const double *x, double *y) {
  const teff_index first = teff_team_index(team) * team_rows;
  const teff_range1 own = teff_range(first, first + team_rows < rows ? first + team_rows : rows);
  teff_team_reduce(team, row_term, teff_sum_f64, own, dot, team, starts, column, value, x, y);
}

static teff_range1 league_of(const spmv *p) {
  const teff_range1 teams = teff_range(0, (p->rows - 1) / p->teff.team_rows + 1);
  return teff_with_vector_length(teff_with_team_size(teams, p->teff.team_size), p->teff.vector_length);
}

static void run_spmv(void *context) {
  const spmv *const p = (const spmv *)context;
  teff_parallel_teams(product, league_of(p), p->rows, p->teff.team_rows, p->starts, p->column, p->value, p->x, p->y);
}

static void run_spmv_dot(void *context) {
  const spmv *const p = (const spmv *)context;
  teff_parallel_teams_reduce_async(product_dot, teff_sum_f64, league_of(p), p->dot, p->rows, p->teff.team_rows,
                                   p->starts, p->column, p->value, p->x, p->y);
}

/* Small whole numbers, so that every order gives the same sums. */
TEFF_KERNEL void set_values(teff_index i, double *value) { value[i] = (double)(i * 7919 % 19 - 9); }

/* A stencil on a cube, whose faces cut rows short: a cross of 7 points, or a block of 27 or 100. */
TEFF_KERNEL void set_row(teff_index i, int32_t *entries, bool final, teff_index side, int points, int32_t *starts,
                         int32_t *column) {
  const int width = points == 100 ? 5 : 3;
  for (int n = 0; n < (points == 100 ? 100 : 27); n++) {
    const int da = n / width / width - 1, db = n / width % width - width / 2, dc = n % width - width / 2;
    const teff_index a = i / side / side + da, b = i / side % side + db, c = i % side + dc;
    if (a < 0 || a >= side || b < 0 || b >= side || c < 0 || c >= side) continue;
    if (points == 7 && da * da + db * db + dc * dc > 1) continue;
    if (final) column[*entries] = (int32_t)((a * side + b) * side + c);
    *entries += 1;
  }
  if (final) starts[i + 1] = *entries;
}

TEFF_KERNEL void checksum_term(teff_index i, double *sum, double *y, double *dot) {
  *sum += y[i] * (double)(1 + i % 13) + (i == 0 ? *dot : 0);
  y[i] = 0;
  if (i == 0) *dot = 0;
}

static double checksum(bench_job job, spmv *p) {
  double sum = 0;
  job(p);
  teff_fence();
  teff_parallel_reduce(checksum_term, teff_sum_f64, teff_range(0, p->rows), &sum, p->y, p->dot);
  return sum;
}

static double least_seconds(bench_job job, spmv *p) {
  double least = INFINITY;
  for (int call = 0; call < 4; call++) {
    const double start = bench_seconds();
    job(p);
    teff_fence();
    least = fmin(least, bench_seconds() - start);
  }
  return least;
}

/* On a GPU: each vector length, with 128 or 256 threads, and 1 or 4 rows a member. False past the last. */
static bool nth_shape(int n, spmv_shape *shape) {
  const int lanes = 1 << n / 4, members = (128 << n % 2) / lanes;
  const spmv_shape on_gpu = {members, lanes, n & 2 ? 4 * members : members}, on_cpu = {1, 1, 256 << 4 * (n & 1)};
  *shape = bench_on_gpu() ? on_gpu : on_cpu;
  return n < (bench_on_gpu() ? 24 : 2);
}

/* Also makes sure that every shape computes the same. */
static void tune(const char *who, bench_job job, spmv *p, spmv_shape *shape, double expected) {
  double least = INFINITY;
  int best = 0;
  for (int n = 0; nth_shape(n, shape); n++) {
    bench_require(checksum(job, p) == expected, "%s disagrees with %d lanes", who, shape->vector_length);
    const double seconds = least_seconds(job, p);
    if (getenv("BENCH_SHAPES"))
      fprintf(stderr, "%s %dx%d, %d rows: %.0f us\n", who, shape->team_size, shape->vector_length, shape->team_rows,
              seconds * 1e6);
    if (seconds < least) least = seconds, best = n;
  }
  nth_shape(best, shape);
}

static void compare(const char *work, int points, spmv *p, bench_job teff, bench_job kokkos, double target) {
  nth_shape(0, &p->teff);
  const double expected = checksum(teff, p);
  tune("Teff", teff, p, &p->teff, expected);
  if (kokkos) tune("Kokkos", kokkos, p, &p->kokkos, expected);
  char name[64], peer[64];
  snprintf(name, sizeof name, "%s, %d a row, %d x %d lanes", work, points, p->teff.team_size, p->teff.vector_length);
  snprintf(peer, sizeof peer, "Kokkos, %d x %d lanes", p->kokkos.team_size, p->kokkos.vector_length);
  const bench_row row = {name, peer, teff, kokkos, (double)(12 * p->entries + 20 * p->rows), target};
  bench_run(row, p);
}

static void compare_stencil(int points) {
  const teff_index side = (teff_index)cbrt((bench_on_gpu() ? 2e8 : 5e7) / points), rows = side * side * side;
  spmv p = {.rows = rows};
  int32_t entries = 0;
  p.starts = TEFF_NEW(int32_t, rows + 1, TEFF_DEVICE);
  p.column = TEFF_NEW(int32_t, rows * points, TEFF_DEVICE);
  teff_parallel_scan(set_row, teff_sum_i32, teff_range(0, rows), &entries, side, points, p.starts, p.column);
  p.entries = entries;
  p.value = TEFF_NEW(double, p.entries, TEFF_DEVICE);
  p.x = TEFF_NEW(double, rows, TEFF_DEVICE);
  p.y = TEFF_NEW(double, rows, TEFF_DEVICE);
  p.dot = TEFF_NEW(double, 1, TEFF_DEVICE);
  teff_parallel_for(set_values, teff_range(0, p.entries), p.value);
  teff_parallel_for(set_values, teff_range(0, rows), p.x);

  compare("Ax", points, &p, run_spmv, IN_KOKKOS(kokkos_spmv), 1.0);
  if (points == 27) compare("Ax and x.Ax", points, &p, run_spmv_dot, IN_KOKKOS(kokkos_spmv_dot), 0);
  void *const arrays[] = {p.starts, p.column, p.value, p.x, p.y, p.dot};
  for (size_t n = 0; n < sizeof arrays / sizeof *arrays; n++) teff_free(arrays[n]);
}

int main(int argc, char **argv) {
  bench_start(argc, argv);
  WITH_KOKKOS(kokkos_prepare(NULL));
  compare_stencil(7);
  compare_stencil(27);
  compare_stencil(100);
  WITH_KOKKOS(kokkos_finish(NULL));
  return 0;
}
