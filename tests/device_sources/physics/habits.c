#include "habits.h"

#include <stdarg.h>

struct totals totals;

double fit(int i, double refit) {
  static double even[2], odd[2];
  static double *const sets[] = {even, odd};
  if (refit != 0) sets[i % 2][1] = refit;
  return sets[i % 2][1];
}

void clear_words(int *words, int count) {
  for (int n = 0; n < count; n++) words[n] = 0;
}

const char *const symbols[] = {"H", "Xe"};

double initial(int i) { return symbols[i % 2][0]; }

void *grab(unsigned bytes) {
  static _Alignas(16) char pool[4096];
  static unsigned used;
  return pool + (used += bytes) - bytes;
}

void keep(double **where, int count, ...) {
  va_list list;
  va_start(list, count);
  for (int n = 0; n < count; n++) where[n] = va_arg(list, double *);
  va_end(list);
}
