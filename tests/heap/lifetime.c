/* A host-only program with the managed heap, from before Teff starts until after it has ended. With an argument it
   never calls Teff, and so needs no GPU. */
#define _XOPEN_SOURCE 700
#include <teff/teff.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

static struct cell {
  struct cell *next;
  int value;
} * cells;

static void *kept;

static void free_cells(void) {
  int sum = 0;
  for (struct cell *next; cells; cells = next) sum += cells->value, next = cells->next, free(cells);
  printf("the cells held %d\n", sum);
}

static __attribute__((constructor)) void begin(void) { kept = malloc(100); }

static __attribute__((destructor)) void end(void) {
  free(kept);
  char *const volatile late = calloc(1 << 24, 1);
  printf("a late block holds %d\n", late[99]);
  free(late);
}

/* Stands in for a GPU's driver, whose faults the profile counts. */
static long faults = 100;

int getrusage(int who, struct rusage *usage) { // NOLINT(readability-inconsistent-declaration-parameter-name)
  (void)who;
  *usage = (struct rusage){.ru_majflt = faults, .ru_stime.tv_usec = 500 * faults};
  return 0;
}

static double *new_array(const char *name, teff_index count) {
  double *const array = TEFF_NEW(double, count, TEFF_MANAGED);
  teff_label(array, "%s", name);
  return array;
}

static void use_teff(void) {
  const teff_index n = 1000;
  double *const x = memset(malloc(1024 * sizeof *x), 0, 1024 * sizeof *x); /* which gcc would make a calloc */
  teff_label(x, "early");
  teff_init(0);
  double *const density = new_array("density", n), *const energy = new_array("energy", 2 * n);
  teff_fill(x, 1.5, n);
  faults += 6;
  teff_fill(x, 2.5, 1);
  teff_fill(x, 3.5, 1);

  teff_prefetch(x, n * sizeof *x, TEFF_DEVICE, NULL);
  teff_prefetch_heap(TEFF_HOST, NULL);

  teff_free(density);
  teff_free(energy);
  teff_finalize();
  printf("x holds %g and %g\n", x[0], x[n - 1]);
  free(x);
}

int main(int argc, char **argv) {
  (void)argv;
  atexit(free_cells);
  for (int value = 1; value <= 100; value++) {
    struct cell *const added = malloc(sizeof *added);
    *added = (struct cell){cells, value};
    cells = added;
  }
  if (argc == 1) use_teff();
  return 0;
}
