/* What C has and C++ lacks. Like all of this folder but launched.c, it knows nothing of Teff. */
#ifndef PHYSICS_LANGUAGE_H
#define PHYSICS_LANGUAGE_H

struct spectrum {
  int groups;
  double flux[];
};

typedef struct {
  double x, y, z;
} double3;

double void_pointers(int i);
double enums(int i);
double generic(int i);
double vla_pointers(int i);
double designators(int i);
double cxx_names(int i);
double const_tables(int i);
double recursion(int i);
double jumps(int i);
double memory_functions(int i);

double row_sum(int columns, double (*matrix)[columns], int row);
double total_flux(const struct spectrum *s);
double min(double a, double b);

/* No kernel reaches it. Gives the number of values that it wrote to a file and read back. */
int write_and_read(const double *values, int count);

#endif
