/* Triads of narrow elements, each written for one index, beside the platform's copy of as many bytes. */
#include "bench.h"

#include <teff/teff.h>

#include <stdio.h>

typedef struct {
  char *a, *b, *c;
  size_t bytes;
} arrays;

#define TRIAD(name, T)                                                                                       \
  TEFF_KERNEL void name##_triad(teff_index i, T *a, const T *b, const T *c) { a[i] = (T)(b[i] + 3 * c[i]); } \
  static void name(void *context) {                                                                          \
    const arrays *const x = (const arrays *)context;                                                         \
    teff_parallel_for(name##_triad, teff_range(0, (teff_index)(x->bytes / sizeof(T))), (T *)x->a, (T *)x->b, \
                      (T *)x->c);                                                                            \
  }

TRIAD(bytes, uint8_t)
TRIAD(shorts, uint16_t)
TRIAD(floats, float)

/* A triad moves three arrays, and a copy two. */
static void copy(void *context) {
  const arrays *const x = (const arrays *)context;
  teff_copy(x->a, x->b, x->bytes / 2 * 3);
}

int main(int argc, char **argv) {
  bench_start(argc, argv);
  const size_t size = (size_t)1 << (bench_on_gpu() ? 30 : 27);
  const teff_index room = (teff_index)size / 2 * 3;
  arrays x = {TEFF_NEW(char, room, TEFF_DEVICE), TEFF_NEW(char, room, TEFF_DEVICE), TEFF_NEW(char, room, TEFF_DEVICE),
              size};
  const bench_job triads[] = {bytes, shorts, floats};
  for (int n = 0; n < 3; n++) {
    char name[32];
    snprintf(name, sizeof name, "triad of %d-byte elements", 1 << n);
    const bench_row row = {name, "a copy", triads[n], copy, 3 * (double)size, bench_on_gpu() ? 1.11 : 0};
    bench_run(row, &x);
  }
  teff_free(x.a);
  teff_free(x.b);
  teff_free(x.c);
  return 0;
}
