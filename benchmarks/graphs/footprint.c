/* The memory that a loop of allocations holds on a CPU. Each loop runs in a process of its own, so that none inherits
   another's heap. */
#define _POSIX_C_SOURCE 200809L
#include "jobs.h"

#include <bench.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ROUNDS = 32, SMALL_COUNT = 1024 };

static struct {
  const char *name;
  const allocator *with;
  teff_index megabytes;
  double held, held_by_hand;
} rows[] = {{"memory held, temporary of 1 MB", &with_temporaries, 1, 0, 0},
            {"memory held, TEFF_NEW of 8 MB", &with_arrays, 8, 0, 0}};

static void require(bool condition, const char *what) {
  bench_require(condition, "measuring the memory held: %s failed", what);
}

/* This file counts pages, where statm's figure can be megabytes out. Code does not count, as a child maps it lazily. */
static double resident_megabytes(FILE *smaps) {
  static const char key[] = "Anonymous:";
  double kilobytes = 0;
  rewind(smaps);
  for (char line[256]; fgets(line, sizeof line, smaps);)
    if (strncmp(line, key, strlen(key)) == 0) kilobytes += strtod(line + strlen(key), NULL);
  return kilobytes / 1024;
}

/* The most that the process grows by, once both Teff and OpenMP have started. */
static double growth(const allocator *with, teff_index count) {
  FILE *const smaps = fopen("/proc/self/smaps", "r");
  require(smaps != NULL, "opening /proc/self/smaps");
  double *const small = with_arrays.take(SMALL_COUNT);
  with_arrays.write(small, SMALL_COUNT);
  by_hand.write(small, SMALL_COUNT);
  const double before = resident_megabytes(smaps);
  double most = before;
  for (int round = 0; round < ROUNDS; round++) {
    double *const x = with->take(count);
    with->write(x, count);
    most = fmax(most, resident_megabytes(smaps));
    with->give(x);
  }
  with_arrays.give(small);
  fclose(smaps);
  return most - before;
}

static double growth_of_child(const allocator *with, teff_index megabytes) {
  int ends[2];
  require(pipe(ends) == 0, "pipe");
  const pid_t child = fork();
  require(child >= 0, "fork");
  double result = 0;
  if (child == 0) {
    result = growth(with, megabytes * DOUBLES_PER_MB);
    _exit(write(ends[1], &result, sizeof result) != sizeof result);
  }
  close(ends[1]);
  require(read(ends[0], &result, sizeof result) == sizeof result, "the child");
  close(ends[0]);
  waitpid(child, NULL, 0);
  return result;
}

void measure_footprints(void) {
  for (size_t r = 0; r < sizeof rows / sizeof *rows; r++) {
    rows[r].held = growth_of_child(rows[r].with, rows[r].megabytes);
    rows[r].held_by_hand = growth_of_child(&by_hand, rows[r].megabytes);
  }
}

void report_footprints(void) {
  for (size_t r = 0; r < sizeof rows / sizeof *rows; r++) {
    char unit[64];
    snprintf(unit, sizeof unit, "of malloc's: %.2f MB beside %.2f MB", rows[r].held, rows[r].held_by_hand);
    if (bench_selected(rows[r].name)) bench_figure(rows[r].name, rows[r].held / rows[r].held_by_hand, unit, 1.1);
  }
}
