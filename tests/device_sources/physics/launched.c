#include "launched.h"

void census_clear(census *c) { *c = (census){.largest = -1}; }

void census_join(census *into, const census *later) {
  into->count += later->count;
  if (later->largest > into->largest) into->largest = later->largest;
}

double term(teff_index i) { return 1 / ((double)i + 0.7); }

void number_1d(teff_index i, double *out) { out[i] = (double)i; }
void number_2d(teff_index i, teff_index j, double *out) { out[20 * i + j] += (double)(100 * i + j); }
void number_3d(teff_index i, teff_index j, teff_index k, double *out) {
  out[60 * i + 10 * j + k] += (double)(100 * i + 10 * j + k);
}

void add_1d(teff_index i, double *sum) { *sum += term(i); }
void add_2d(teff_index i, teff_index j, int64_t *sum, int weight) { *sum += weight * i + j; }
void add_3d(teff_index i, teff_index j, teff_index k, int64_t *sum, int weight) { *sum += weight * i * j + k; }

void count_odd(teff_index i, census *c) {
  if (i % 2) census_join(c, &(census){1, (double)i});
}

/* Each three items leave 1, which rounding would lose. */
void add_exactly(teff_index i, teff_exact_f64 *sum) { teff_exact_add(sum, (double[]){1e30, 1, -1e30}[i % 3]); }

void offsets(teff_index i, int64_t *sum, bool final, double *out) {
  if (final) out[i] = (double)*sum;
  *sum += i;
}

static void add_element(teff_index j, double *sum, const double *row) { *sum += row[j]; }

static void prefix(teff_index j, double *sum, bool final, const double *row, double *out) {
  if (final) out[j] = *sum;
  *sum += row[j];
}

void rework_row(teff_team team, teff_view2_f64 rows, double *totals) {
  const teff_index t = teff_team_index(team), n = rows.extent[1];
  double *const row = &TEFF_AT(rows, t, 0), *const prefixes = teff_team_scratch(team), sum, total;
  teff_team_reduce(team, add_element, teff_sum_f64, teff_range(0, n), &sum, row);
  teff_team_scan(team, prefix, teff_sum_f64, teff_range(0, n), &total, row, prefixes);
  teff_team_barrier(team);
  TEFF_TEAM_FOR(team, j, 0, n) row[j] = prefixes[n - 1 - j];
  if (teff_team_leader(team)) totals[t] = sum == total ? sum : -1;
}

void check_density(teff_index i, teff_index bad) {
  if (i == bad) teff_kernel_fail("negative density", -0.25);
}

void bin(teff_index i, int64_t *histogram, teff_exact_f64 *sum) {
  teff_atomic_add(&histogram[i % 3], i);
  teff_atomic_max(&histogram[3], i);
  teff_exact_atomic_add(sum, (double[]){1e30, 1, -1e30}[i % 3]);
}

void fill_diagonal(teff_index i, teff_view2_f64 matrix) {
  teff_view1_f64 row;
  if (teff_subview(&row, matrix, teff_one(i), teff_all()) == TEFF_OK) TEFF_AT(row, i) = (double)i + 1;
}

/* The second engine reads the library's jump tables. */
double draw(int i) {
  teff_philox4x32_10 counter;
  teff_xorwow shifts;
  teff_rng_init(&counter, 42, (uint64_t)i, 0);
  teff_rng_init(&shifts, 42, (uint64_t)i, 1000);
  return teff_rng_normal_f64(&counter) + teff_rng_uniform_f64(&shifts);
}

void draw_from_pool(teff_index i, teff_pool pool, double *out) {
  teff_xorwow g;
  teff_pool_get(pool, i, &g);
  out[i] = teff_rng_uniform_f64(&g);
  teff_pool_put(pool, i, &g);
}
