#include "threads.h"

#include <stdio.h>

/* The address of the text needs position-independent code. */
int sum_in_kernel_file(int threads) {
  printf("%s", "the kernel file's threads, and then the host file's: ");
  return sum_of_thread_numbers(threads);
}
