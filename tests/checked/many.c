/* Many arrays at once. The cost is counted in system calls and mappings, and the last array must still be guarded. */
#define _GNU_SOURCE
#include "faults.h"

#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

static long protections;

/* These stand in for the C library's. */
int mprotect(void *addr, size_t len, int prot) {
  __atomic_fetch_add(&protections, 1, __ATOMIC_RELAXED);
  return (int)syscall(SYS_mprotect, addr, len, prot);
}

int pkey_mprotect(void *addr, size_t len, int prot, int pkey) {
  __atomic_fetch_add(&protections, 1, __ATOMIC_RELAXED);
  return (int)syscall(SYS_pkey_mprotect, addr, len, prot, pkey);
}

static void require(const char *what, long count, long most) {
  if (count <= most) return;
  printf("%s: %ld, and not at most %ld\n", what, count, most);
  exit(1);
}

static long mappings(void) {
  FILE *const file = fopen("/proc/self/maps", "r");
  long lines = 0;
  for (int c; (c = getc(file)) != EOF;) lines += c == '\n';
  fclose(file);
  return lines;
}

TEFF_KERNEL void mark(teff_index i, double *x) { x[i] = 1; }
TEFF_KERNEL void mark_rows(teff_index i, int64_t *count, double **rows) { *count += (int64_t)++ * rows[i]; }

static double **make_arrays(long count) {
  double **const x = TEFF_NEW(double *, count, TEFF_PINNED);
  for (long n = 0; n < count; n++) {
    x[n] = TEFF_NEW(double, 10, n % 3 == 1 ? TEFF_MANAGED : TEFF_DEVICE);
    require("arrays refused", !x[n], 0);
    require("calls to make the arrays", protections, 4 * (n + 1) + 100);
  }
  return x;
}

static void many_arrays(bool wrong) {
  const long count = wrong ? 1000 : 100000;
  double **const x = make_arrays(count), first = 0;

  protections = 0;
  teff_parallel_for(mark, teff_range(0, 10), x[count - 1]);
  teff_copy(&first, x[count - 1], sizeof first);
  require("calls for a launch and a copy", protections, 20);
  if (first != 1) abort();
  if (wrong) x[count - 1][2] = 0;

  /* Holes would part the mappings. */
  for (long n = 0; n < count; n += 2) teff_free(x[n]);
  require("mappings", mappings(), 20000);
  for (long n = 1; n < count; n += 2) teff_free(x[n]);
  require("calls to free the arrays", protections, 5 * count);
  require("mappings at the end", mappings(), 1000);
}

/* One launch reaches more arrays than can be open at once without a key. */
static void many_reached(bool wrong) {
  enum { COUNT = 9000 };
  double **const x = make_arrays(COUNT);
  int64_t count = 0;
  teff_parallel_reduce(mark_rows, teff_sum_i64, teff_range(0, COUNT), &count, x);
  if (count != COUNT || *x[1] != 1) abort();
  if (wrong) x[0][2] = 0;
}

const program *programs_of_many(void) {
  static const program list[] = {PROGRAM(many_arrays), PROGRAM(many_reached), {NULL, NULL}};
  return list;
}
