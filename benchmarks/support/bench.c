/* A benchmark's command line, and the steps of a row. */
#include "parts.h"

#include <teff/teff.h>

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] = "usage: %s [WORD...]\n"
                            "Runs the rows whose names contain one of the words, or all rows. It reads:\n"
                            "  BENCH_SECONDS  how long to time each row (default 0.5)\n"
                            "  BENCH_JSON     a file, to which each row adds a line of JSON\n"
                            "  BENCH_LIMITS   bytes/s, FMA/s, and the seconds of a launch and of a round trip,\n"
                            "                 which are otherwise measured first\n";

static char **filters;
static int filter_count;
static double row_seconds = 0.5;
static bench_limits limits;
static teff_device_properties device;

/* False if the variable is not set. */
static bool read_numbers(const char *variable, double *const *numbers, int count) {
  char *const text = getenv(variable), *rest = text;
  for (int n = 0; text && n < count; n++) {
    *numbers[n] = strtod(rest, &rest);
    if (*numbers[n] > 0 && (n < count - 1 || !*rest)) continue;
    fprintf(stderr, "%s is '%s'; it takes %d positive number%s\n", variable, text, count, count > 1 ? "s" : "");
    exit(2);
  }
  return text != NULL;
}

void bench_select(int count, char **words) {
  filters = words;
  filter_count = count;
}

void bench_start(int argc, char **argv) {
  if (argc > 1 && argv[1][0] == '-') {
    printf(usage, argv[0]);
    exit(strcmp(argv[1], "--help") == 0 ? 0 : 2);
  }
  bench_select(argc - 1, argv + 1);
  double *const seconds = &row_seconds;
  double *const rates[] = {&limits.bytes_per_second, &limits.operations_per_second, &limits.launch_seconds,
                           &limits.round_trip_seconds};
  read_numbers("BENCH_SECONDS", &seconds, 1);
  if (!read_numbers("BENCH_LIMITS", rates, 4)) limits = bench_measure_limits();
  teff_device_info(&device);
  limits.peak_bytes_per_second = bench_peak_bandwidth();
  bench_write_heading(getenv("BENCH_JSON"), &device, &limits);
}

void bench_require(bool condition, const char *format, ...) {
  if (condition) return;
  va_list arguments;
  va_start(arguments, format);
  vfprintf(stderr, format, arguments);
  va_end(arguments);
  fputc('\n', stderr);
  exit(1);
}

bool bench_on_gpu(void) { return strcmp(teff_backend_name(), "openmp") != 0; }

bool bench_fits(double bytes) { return 1.5 * bytes <= (double)device.memory_bytes; }

bool bench_selected(const char *name) {
  for (int f = 0; f < filter_count; f++)
    if (strstr(name, filters[f])) return true;
  return filter_count == 0;
}

static double run(const bench_contest *contest, bench_job prepare, void *context) {
  if (!bench_selected(contest->name)) return 0;
  bench_race race = {{contest->teff}, prepare, context, row_seconds, {0}};
  for (int p = 0; p < BENCH_MAX_PEERS; p++) {
    race.jobs[1 + p] = contest->peers[p].job;
    race.targets[1 + p] = contest->peers[p].target;
  }
  double seconds[BENCH_MAX_JOBS];
  bench_measure(&race, seconds);
  bench_write_row(contest, seconds, bench_bound_of(contest->demand, &limits, device.cache_bytes));
  return race.jobs[1] ? seconds[0] / seconds[1] : 0;
}

void bench_run_contest(bench_contest contest, void *context) { run(&contest, NULL, context); }

static double run_row(bench_row row, bench_job prepare, void *context) {
  const bench_contest contest = {row.name, row.teff, {{row.peer_name, row.peer, row.target}}, {row.bytes, 0}};
  return run(&contest, prepare, context);
}

void bench_run_prepared(bench_row row, bench_job prepare, void *context) { run_row(row, prepare, context); }

double bench_run(bench_row row, void *context) { return run_row(row, NULL, context); }

double bench_time(bench_job job, bench_job prepare, void *context) {
  const bench_race race = {{job}, prepare, context, row_seconds, {0}};
  double seconds[BENCH_MAX_JOBS];
  bench_measure(&race, seconds);
  return seconds[0];
}
