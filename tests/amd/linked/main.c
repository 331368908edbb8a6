#include "threads.h"

#include <stdio.h>

int main(void) {
  omp_set_dynamic(0);
  const int first = sum_in_kernel_file(4);
  printf("%d %d\n", first, sum_of_thread_numbers(4));
  return 0;
}
