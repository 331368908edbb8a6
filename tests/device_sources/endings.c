/* Error paths and printing in a device source. Each case needs a process of its own, and is chosen by the argument. */
#define _POSIX_C_SOURCE 200809L
#include "physics/guards.h"

#include <teff/teff.h>

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

enum { CELLS = 100, BAD_CELL = 37 };

TEFF_KERNEL void update(teff_index i, enum guard guard, double *density) {
  density[i] = guarded(guard, (int)i, density[i]);
}

TEFF_KERNEL void print(teff_index i) { print_conversions((int)i); }

static void report_abort(int number) { _exit(128 + number); }

int main(int argc, char **argv) {
  static const char *const names[GUARDS] = {"exit", "abort", "assert", "die", "warning"};
  enum guard guard = 0;
  while (guard < GUARDS && (argc < 2 || strcmp(argv[1], names[guard]) != 0)) guard++;
  if (guard == GUARDS) {
    teff_parallel_for(print, teff_range(7, 8));
    teff_fence();
    puts("waited");
    return 0;
  }

  signal(SIGABRT, report_abort);
  double *const density = TEFF_NEW(double, CELLS, TEFF_MANAGED);
  teff_set_error_handler(teff_return_on_error, NULL);
  for (int i = 0; i < CELLS; i++) density[i] = 1;
  teff_parallel_for(update, teff_range(0, CELLS), guard, density);
  if (teff_fence()) return 2;
  fprintf(stderr, "good cells became %g\n", density[BAD_CELL]);

  density[BAD_CELL] = -0.25;
  teff_parallel_for(update, teff_range(0, CELLS), guard, density);
  const teff_status status = teff_fence();
  fprintf(stderr, "the wait gave %s, and the cell is %g\n",
          status == TEFF_ERROR_KERNEL ? "a failure"
          : status                    ? "another error"
                                      : "success",
          density[BAD_CELL]);

  density[BAD_CELL] = 4;
  teff_parallel_for(update, teff_range(0, CELLS), guard, density);
  if (teff_fence()) return 2;
  fprintf(stderr, "then it became %g\n", density[BAD_CELL]);
  teff_free(density);
  return 0;
}
