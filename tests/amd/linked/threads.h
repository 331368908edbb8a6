/* A parallel region that each compiler builds. With two OpenMP runtimes, one region's threads all call themselves 0. */
#ifndef TEFF_TESTS_THREADS_H
#define TEFF_TESTS_THREADS_H

#include <omp.h>

static inline int sum_of_thread_numbers(int threads) {
  int sum = 0;
#pragma omp parallel num_threads(threads) reduction(+ : sum)
  sum += omp_get_thread_num();
  return sum;
}

int sum_in_kernel_file(int threads);

#endif
