/* Kernels over physics/pieces.c, in whatever kind of target holds the two. */
#ifndef TEFF_TESTS_DEVICE_SOURCES_JOINED_H
#define TEFF_TESTS_DEVICE_SOURCES_JOINED_H

#include <teff/core.h>

typedef enum { PLAIN_SUMS, COMPLEX_PRODUCTS, ROUNDED_PAIRS, GROWTHS, FORMULAS } formula;

/* Each array has two elements for each item. */
teff_status apply(formula f, teff_index items, double *out, const double *a, const double *b);

bool inlines_across_files(void);

#endif
