/* The parts of a time step that is made of small kernels: replayed graphs, and temporaries. */
#include "jobs.h"

#include <bench.h>

int main(int argc, char **argv) {
  if (!bench_on_gpu()) measure_footprints();
  bench_start(argc, argv);
  time_steps();
  time_temporaries();
  if (!bench_on_gpu()) report_footprints();
}
