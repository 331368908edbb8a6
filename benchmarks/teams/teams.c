/* Dense and sparse matrix-vector products with teams, beside the fastest of several hand-written ones. */
#include "bench.h"
#include "products.h"

#include <teff/teff.h>

#include <math.h>
#include <stdio.h>

enum { ROW_ENTRIES = 27 };

TEFF_KERNEL void dense_term(teff_index j, double *sum, const double *row, const double *x) { *sum += row[j] * x[j]; }

TEFF_KERNEL void dense(teff_team team, teff_index columns, const double *restrict value, const double *restrict x,
                       double *restrict y) {
  const teff_index i = teff_team_index(team);
  double sum;
  teff_team_reduce(team, dense_term, teff_sum_f64, teff_range(0, columns), &sum, value + i * columns, x);
  if (teff_team_leader(team)) y[i] = sum;
}

TEFF_KERNEL void sparse_term(teff_index j, double *sum, const int32_t *column, const double *value, const double *x) {
  *sum += value[j] * x[column[j]];
}

TEFF_KERNEL void sparse(teff_team team, const int32_t *restrict starts, const int32_t *restrict column,
                        const double *restrict value, const double *restrict x, double *restrict y) {
  const teff_index i = teff_team_index(team);
  double sum;
  teff_team_reduce(team, sparse_term, teff_sum_f64, teff_range(starts[i], starts[i + 1]), &sum, column, value, x);
  if (teff_team_leader(team)) y[i] = sum;
}

static void run_product(void *context) {
  const product *const p = (const product *)context;
  teff_range1 rows = teff_range(0, p->rows);
  if (p->team_size) rows = teff_with_team_size(rows, p->team_size);
  if (p->starts)
    teff_parallel_teams(sparse, rows, p->starts, p->column, p->value, p->x, p->y);
  else
    teff_parallel_teams(dense, rows, p->columns, p->value, p->x, p->y);
}

/* Whole numbers, so that every order gives the same sums. */
TEFF_KERNEL void set_values(teff_index i, double *value) { value[i] = (double)(i * 7919 % 1009 - 504); }

/* The 27-point stencil on a periodic cube. */
TEFF_KERNEL void set_pattern(teff_index i, teff_index side, int32_t *starts, int32_t *column) {
  starts[i + 1] = (int32_t)((i + 1) * ROW_ENTRIES);
  for (teff_index n = 0; n < ROW_ENTRIES; n++) {
    const teff_index a = i / side / side + n / 9, b = i / side + n / 3 % 3, c = i + n % 3;
    column[i * ROW_ENTRIES + n] =
        (int32_t)(((a + side - 1) % side * side + (b + side - 1) % side) * side + (c + side - 1) % side);
  }
}

#if defined(TEFF_BACKEND_OPENMP) || defined(BENCH_CUDA)
TEFF_KERNEL void checksum_term(teff_index i, double *sum, double *y) {
  *sum += y[i] * (double)(1 + i % 13);
  y[i] = 0;
}

static double checksum(bench_job job, product *p) {
  double sum = 0;
  job(p);
  teff_fence();
  teff_parallel_reduce(checksum_term, teff_sum_f64, teff_range(0, p->rows), &sum, p->y);
  return sum;
}

static double peer_seconds(product *p) {
  const double start = bench_seconds();
  for (int call = 0; call < 8; call++) peer_product(p);
  teff_fence();
  return bench_seconds() - start;
}

/* Also makes sure that each variant computes what Teff does. */
static bench_job fastest_peer(product *p) {
  const double expected = checksum(run_product, p);
  double least = INFINITY;
  int best = 0;
  for (p->variant = 0; p->variant < peer_variants(); p->variant++) {
    bench_require(checksum(peer_product, p) == expected, "variant %d of the peer disagrees with Teff", p->variant);
    const double seconds = peer_seconds(p);
    if (seconds < least) least = seconds, best = p->variant;
  }
  p->variant = best;
  return peer_product;
}
#else
static bench_job fastest_peer(product *p) {
  (void)p;
  return NULL;
}
#endif

/* The first of the team sizes is held to the target. The others, down to a 0, matter only on a GPU. */
static void compare(const char *matrix, product p, const int *team_sizes) {
  const teff_index entries = p.rows * (p.starts ? (teff_index)ROW_ENTRIES : p.columns);
  p.value = TEFF_NEW(double, entries, TEFF_DEVICE);
  p.x = TEFF_NEW(double, p.columns, TEFF_DEVICE);
  p.y = TEFF_NEW(double, p.rows, TEFF_DEVICE);
  teff_parallel_for(set_values, teff_range(0, entries), p.value);
  teff_parallel_for(set_values, teff_range(0, p.columns), p.x);

  char name[64], peer[64];
  const double bytes = (double)(8 * (entries + p.rows + p.columns) + (p.starts ? 4 * (entries + p.rows) : 0));
  bench_row row = {name, peer, run_product, fastest_peer(&p), bytes, bench_on_gpu() ? 1.1 : 1.3};
  snprintf(peer, sizeof peer, "by hand, variant %d", p.variant);
  do {
    p.team_size = *team_sizes++;
    snprintf(name, sizeof name, p.team_size ? "%s, teams of %d" : "%s", matrix, p.team_size);
    bench_run(row, &p);
    row.target = 0;
  } while (bench_on_gpu() && *team_sizes);
  teff_free(p.value);
  teff_free(p.x);
  teff_free(p.y);
}

int main(int argc, char **argv) {
  bench_start(argc, argv);
  static const int dense_sizes[] = {0, 32, 64, 128, 256, 0}, sparse_sizes[] = {4, 2, 8, 16, 32, 0};
  const product square = {.rows = 8192, .columns = 8192}, tall = {.rows = 65536, .columns = 1024};
  compare("dense 8192 x 8192", square, dense_sizes);
  compare("dense 65536 x 1024", tall, dense_sizes);

  const teff_index side = bench_on_gpu() ? 192 : 128, rows = side * side * side;
  product stencil = {.rows = rows, .columns = rows};
  stencil.starts = TEFF_NEW(int32_t, rows + 1, TEFF_DEVICE);
  stencil.column = TEFF_NEW(int32_t, rows * ROW_ENTRIES, TEFF_DEVICE);
  teff_parallel_for(set_pattern, teff_range(0, rows), side, stencil.starts, stencil.column);
  compare("sparse, 27 a row", stencil, sparse_sizes);
  teff_free(stencil.starts);
  teff_free(stencil.column);
  return 0;
}
