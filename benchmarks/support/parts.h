/* What the files behind bench.h share. */
#ifndef TEFF_BENCHMARKS_PARTS_H
#define TEFF_BENCHMARKS_PARTS_H

#include "bench.h"

#include <teff/core/device.h>

TEFF_IMPL_BEGIN_C

enum { BENCH_MAX_JOBS = 1 + BENCH_MAX_PEERS };

/* Jobs that take turns for about `seconds`. Those that are NULL are left out. */
typedef struct {
  bench_job jobs[BENCH_MAX_JOBS], prepare;
  void *context;
  double seconds, targets[BENCH_MAX_JOBS];
} bench_race;

/* Gives the first job's median seconds per call, and for each other the time that gives their median ratio. */
void bench_measure(const bench_race *race, double seconds[BENCH_MAX_JOBS]);

typedef struct {
  double bytes_per_second, operations_per_second;
  double launch_seconds, round_trip_seconds; /* of a kernel that does nothing */
  double peak_bytes_per_second;
} bench_limits;

/* All but the peak. */
bench_limits bench_measure_limits(void);

/* The memory's clock times its width, in bytes a second, or 0 if the device does not tell. */
double bench_peak_bandwidth(void);

/* The least time that a demand could take, and the name of what sets it, which is NULL if nothing is known. */
typedef struct {
  double seconds;
  const char *cause;
} bench_bound;

bench_bound bench_bound_of(bench_demand demand, const bench_limits *limits, uint64_t cache_bytes);

/* These write to the standard output, and lines of JSON to the file, unless its name is NULL. */
void bench_write_heading(const char *json_path, const teff_device_properties *device, const bench_limits *limits);
void bench_write_row(const bench_contest *contest, const double seconds[BENCH_MAX_JOBS], bench_bound bound);

TEFF_IMPL_END_C

#endif
