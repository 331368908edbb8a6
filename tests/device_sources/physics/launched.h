/* Kernels that one file defines and another launches. */
#ifndef PHYSICS_LAUNCHED_H
#define PHYSICS_LAUNCHED_H

#include <teff/teff.h>

typedef struct {
  int64_t count;
  double largest;
} census;

void census_clear(census *c);
void census_join(census *into, const census *later);

/* The value of an item, in sums whose order shows. */
double term(teff_index i);

void number_1d(teff_index i, double *out);
void number_2d(teff_index i, teff_index j, double *out);
void number_3d(teff_index i, teff_index j, teff_index k, double *out);
void add_1d(teff_index i, double *sum);
void add_2d(teff_index i, teff_index j, int64_t *sum, int weight);
void add_3d(teff_index i, teff_index j, teff_index k, int64_t *sum, int weight);
void count_odd(teff_index i, census *c);
void add_exactly(teff_index i, teff_exact_f64 *sum);
void offsets(teff_index i, int64_t *sum, bool final, double *out);

/* Sets totals[t] to the sum of row t, and the row to its exclusive prefixes in reverse. */
void rework_row(teff_team team, teff_view2_f64 rows, double *totals);

void check_density(teff_index i, teff_index bad);
void bin(teff_index i, int64_t *histogram, teff_exact_f64 *sum);
void fill_diagonal(teff_index i, teff_view2_f64 matrix);
double draw(int i);
void draw_from_pool(teff_index i, teff_pool pool, double *out);

#endif
