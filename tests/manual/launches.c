/* The fragments of the pages on launches, memory, views, teams, streams and algorithms. */
#include "suite.h"

static const teff_index n = 100;

TEFF_KERNEL void triad(teff_index i, double *a, const double *b, const double *c) { a[i] = b[i] + 0.4 * c[i]; }

TEST(a_loop) {
  double *a = ramp(n), *b = ramp(n), *c = ramp(n);
  teff_parallel_for(triad, teff_range(0, n), a, b, c);
  assert_ok(teff_fence());
  ck_assert(a[10] == 14);
  FREE(a, b, c);
}

TEFF_KERNEL void hottest(teff_index i, teff_loc_f64 *acc, const double *t) { teff_maxloc_f64_update(acc, t[i], i); }

TEST(a_reduction) {
  double *t = ramp(n);
  t[7] = 500;
  teff_loc_f64 peak;
  teff_parallel_reduce(hottest, teff_maxloc_f64, teff_range(0, n), &peak, t);
  ck_assert(peak.value == 500 && peak.index == 7);
  FREE(t);
}

typedef struct {
  double sum, squares;
} tally;

TEFF_FUNCTION void tally_clear(tally *t) { t->sum = t->squares = 0; }
TEFF_FUNCTION void tally_add(tally *into, const tally *later) {
  into->sum += later->sum;
  into->squares += later->squares;
}
TEFF_REDUCER(tally_sum, tally, tally_clear, tally_add);

TEFF_KERNEL void add_index(teff_index i, tally *t) {
  t->sum += (double)i;
  t->squares += (double)(i * i);
}

TEST(a_reducer_of_your_own) {
  tally t;
  assert_ok(teff_parallel_reduce(add_index, tally_sum, teff_range(0, n), &t));
  ck_assert(t.sum == 4950 && t.squares == 328350);
}

TEFF_KERNEL void offsets(teff_index i, int64_t *acc, bool final, const int32_t *count, int64_t *first) {
  if (final) first[i] = *acc;
  *acc += count[i];
}

TEST(a_scan) {
  int32_t *count = SHARED(int32_t, n);
  int64_t *first = SHARED(int64_t, n), total = 0;
  teff_fill(count, 3, n);
  teff_parallel_scan(offsets, teff_sum_i64, teff_range(0, n), &total, count, first);
  ck_assert(total == 300 && first[99] == 297);
  FREE(count, first);
}

TEST(memory) {
  double host[100] = {0};
  double *x = TEFF_NEW(double, n, TEFF_DEVICE);
  teff_fill(x, 1.5, n);
  teff_copy(host, x, n * sizeof *x);
  teff_free(x);
  ck_assert(host[99] == 1.5);
}

TEFF_KERNEL void count(teff_index i, const int32_t *bin, int64_t *histogram) { teff_atomic_add(&histogram[bin[i]], 1); }

TEST(atomics) {
  int32_t *bin = SHARED(int32_t, n);
  int64_t *histogram = SHARED(int64_t, 2);
  bin[5] = bin[6] = 1;
  teff_parallel_for(count, teff_range(0, n), bin, histogram);
  assert_ok(teff_fence());
  ck_assert(histogram[0] == 98 && histogram[1] == 2);
  FREE(bin, histogram);
}

TEST(a_read_only_view) {
  teff_view2_f64 u;
  assert_ok(teff_view_create(&u, "u", TEFF_DEVICE, TEFF_LAYOUT_RIGHT, 4, 5));
  TEFF_VIEW_TYPE(input2, const double, 2);
  input2 in;
  teff_subview(&in, u, teff_all(), teff_all());
  ck_assert(in.data == u.data && in.extent[0] == 4 && in.extent[1] == 5);
  teff_view_destroy(&u);
}

TEFF_KERNEL void term(teff_index j, double *sum, const double *row, const double *x) { *sum += row[j] * x[j]; }

TEFF_KERNEL void matvec(teff_team team, teff_index n, const double *a, const double *x, double *y) {
  const teff_index i = teff_team_index(team);
  double sum;
  teff_team_reduce(team, term, teff_sum_f64, teff_range(0, n), &sum, a + i * n, x);
  if (teff_team_leader(team)) y[i] = sum;
}

TEFF_KERNEL void reverse_row(teff_team team, teff_index n, double *a) {
  double *const row = a + teff_team_index(team) * n, *const copy = (double *)teff_team_scratch(team);
  TEFF_TEAM_FOR(team, j, 0, n) copy[j] = row[j];
  teff_team_barrier(team);
  TEFF_TEAM_FOR(team, j, 0, n) row[j] = copy[n - 1 - j];
}

TEST(teams) {
  const teff_index rows = 2;
  double *a = ramp(rows * n), *x = ramp(n), *y = ramp(rows);
  teff_parallel_teams(matvec, teff_range(0, rows), n, a, x, y);
  teff_parallel_teams(reverse_row, teff_with_scratch(teff_range(0, rows), n * sizeof(double)), n, a);
  assert_ok(teff_fence());
  ck_assert(y[0] == 328350 && y[1] == 328350 + 100 * 4950);
  ck_assert(a[0] == 99 && a[199] == 100);
  FREE(a, x, y);
}

TEFF_KERNEL void entry(teff_index j, double *sum, const int32_t *column, const double *value, const double *x) {
  *sum += value[j] * x[column[j]];
}

TEFF_KERNEL void spmv(teff_team team, teff_index rows, const int32_t *starts, const int32_t *column,
                      const double *value, const double *x, double *y) {
  const teff_index first = 64 * teff_team_index(team);
  TEFF_TEAM_FOR(team, i, first, first + 64 < rows ? first + 64 : rows) {
    double sum;
    teff_vector_reduce(team, entry, teff_sum_f64, teff_range(starts[i], starts[i + 1]), &sum, column, value, x);
    if (teff_vector_leader(team)) y[i] = sum;
  }
}

TEFF_KERNEL void form(teff_team team, double *acc, teff_index n, const double *a, const double *x, const double *y) {
  const teff_index i = teff_team_index(team);
  double sum;
  teff_team_reduce(team, term, teff_sum_f64, teff_range(0, n), &sum, a + i * n, x);
  *acc += y[i] * sum;
}

TEST(vectors_and_leagues) {
  const teff_index rows = 2;
  const int32_t pattern[] = {0, 1, 3, 7, 2, 5};
  int32_t *starts = (int32_t *)upload(pattern, sizeof pattern), *column = starts + 3;
  double *a = ramp(rows * n), *value = a, *x = ramp(n), *y = ramp(rows);
  const teff_range1 teams = teff_with_team_size(teff_range(0, (rows + 63) / 64), 32);
  teff_parallel_teams(spmv, teff_with_vector_length(teams, 4), rows, starts, column, value, x, y);

  double yax;
  teff_parallel_teams_reduce(form, teff_sum_f64, teff_range(0, rows), &yax, n, a, x, y);
  ck_assert(y[0] == 0 && y[1] == 12 && yax == 12 * (328350 + 100 * 4950));
  FREE(a, x, y, starts);
}

TEFF_KERNEL void relax(teff_index i, double *x) { x[i] /= 2; }

TEST(streams) {
  const size_t bytes = n * sizeof(double);
  double *current = ramp(n), *next = SHARED(double, n), *pinned = TEFF_NEW(double, n, TEFF_PINNED);
  pinned[99] = 6;
  teff_stream *copies, *kernels;
  teff_stream_create(&copies);
  teff_stream_create(&kernels);

  teff_copy_async(next, pinned, bytes, copies);
  teff_parallel_for(relax, teff_on(teff_range(0, n), kernels), current);

  teff_stream_wait(kernels, copies);
  teff_parallel_for(relax, teff_on(teff_range(0, n), kernels), next);
  teff_stream_fence(kernels);

  teff_stream_destroy(copies);
  teff_stream_destroy(kernels);
  ck_assert(current[98] == 49 && next[99] == 3);
  FREE(current, next, pinned);
}

TEST(several_gpus) {
  const int devices = teff_device_count() > 1 ? 2 : 1;
  teff_stream *streams[2];
  double *parts[2];
  for (int d = 0; d < devices; d++) {
    teff_stream_create_on(&streams[d], d);
    teff_stream_use(streams[d]);
    parts[d] = TEFF_NEW(double, n, TEFF_DEVICE);
    teff_parallel_for(relax, teff_range(0, n), parts[d]);
  }
  teff_stream_use(NULL);
  teff_fence();
  for (int d = 0; d < devices; d++) {
    ck_assert_int_eq(teff_stream_device(streams[d]), d);
    teff_stream_destroy(streams[d]);
    FREE(parts[d]);
  }
}

TEST(temporaries) {
  double *a = ramp(n), *b = ramp(n), *c = ramp(n);
  double *flux = TEFF_NEW_ASYNC(double, n, NULL);
  teff_parallel_for(triad, teff_range(0, n), flux, b, c);
  teff_parallel_for(triad, teff_range(0, n), a, flux, c);
  teff_free_async(flux, NULL);
  assert_ok(teff_fence());
  ck_assert(a[10] == 18);
  FREE(a, b, c);
}

TEFF_KERNEL void advance(teff_index i, double *u, const double *v, double dt) { u[i] += dt * v[i]; }
TEFF_KERNEL void improve(teff_index i, double *residual, double *u) { *residual += u[i] /= 2; }
TEFF_KERNEL void check(teff_index i, int *stop, const double *residual) { *stop = residual[i] < 1e-6; }

static void step(double *u, const double *v, double dt) { teff_parallel_for(advance, teff_range(0, n), u, v, dt); }

TEST(graphs) {
  double *u = ramp(n), *v = ramp(n), *residual = SHARED(double, 1), dt = 1;
  int *stop = SHARED(int, 1);
  const int steps = 2;
  teff_index times = 0;
  teff_graph *graph;
  teff_graph_begin(NULL);
  step(u, v, dt);
  teff_graph_end(NULL, &graph);

  for (int k = 0; k < steps; k++) teff_graph_launch(graph, NULL);
  teff_graph_destroy(graph);
  ck_assert(u[1] == 3);

  teff_graph *changing = NULL;
  for (int k = 0; k < steps; k++, dt *= 2) {
    teff_graph_begin_again(NULL, changing);
    step(k % 2 ? v : u, k % 2 ? u : v, dt);
    teff_graph_end(NULL, &changing);
    teff_graph_launch(changing, NULL);
  }
  teff_graph_destroy(changing);
  ck_assert(u[1] == 4 && v[1] == 9);

  teff_graph_begin(NULL);
  teff_parallel_reduce_async(improve, teff_sum_f64, teff_range(0, n), residual, u);
  teff_parallel_for(check, teff_range(0, 1), stop, residual);
  teff_graph_end(NULL, &graph);
  teff_graph_repeat(graph, NULL, stop, 1000, &times);
  teff_graph_destroy(graph);
  ck_assert_int_eq(times, 35); /* 19800 halved */
  FREE(u, v, residual, stop);
}

TEFF_KERNEL void update(teff_index i, double *norm, double a, const double *x, double *y) {
  y[i] += a * x[i];
  *norm += y[i] * y[i];
}

static double before_porting(double a, const double *x, double *y) {
  double norm = 0;
#pragma omp parallel for reduction(+ : norm)
  for (long i = 0; i < n; i++) {
    y[i] += a * x[i];
    norm += y[i] * y[i];
  }
  return norm;
}

TEST(porting_from_openmp) {
  const double a = 2;
  double *x = ramp(n), *y = ramp(n), *plain = ramp(n);
  double norm;
  teff_parallel_reduce(update, teff_sum_f64, teff_range(0, n), &norm, a, x, y);
  ck_assert(norm == 9 * 328350 && norm == before_porting(a, x, plain));
  FREE(x, y, plain);
}
