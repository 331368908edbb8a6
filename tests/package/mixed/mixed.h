#ifndef MIXED_H
#define MIXED_H

#include <teff/teff.h>

typedef double law(double);

extern double scale;

void set_weight(double value);
double square(double x);
double scaled(double x);

double sum_of_table(void);
double count(teff_index n);
double apply(law *function, teff_index n);

#endif
