/* The inner loops of two applications, beside hand-written code. */
#include "jobs.h"

#include <bench.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

void require_close(const char *what, double a, double b, double tolerance) {
  if (fabs(a - b) <= tolerance * fabs(b)) return;
  fprintf(stderr, "%s is %.17g by one route, and %.17g by another\n", what, a, b);
  exit(1);
}

int main(int argc, char **argv) {
  bench_start(argc, argv);
  time_transport();
  time_gradients();
  time_replayed_gradients();
}
