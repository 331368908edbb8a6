/* Built twice, as two plugins that know nothing of each other. */
#include <teff/teff.h>

TEFF_KERNEL void number(teff_index i, double *x) { x[i] = (double)i; }
TEFF_KERNEL void add(teff_index i, double *sum, const double *x) { *sum += x[i]; }
TEFF_KERNEL void complain(teff_index i) { teff_kernel_fail("in a plugin", i); }

/* Does not wait. */
void produce(void **array, void **stream);
void produce(void **array, void **stream) {
  *array = TEFF_NEW(double, 1000, TEFF_DEVICE);
  teff_stream *made;
  teff_stream_create(&made);
  teff_parallel_for(number, teff_on(teff_range(0, 1000), made), (double *)*array);
  *stream = made;
}

double consume(void *array, void *stream);
double consume(void *array, void *stream) {
  double sum;
  teff_parallel_reduce(add, teff_sum_f64, teff_on(teff_range(0, 1000), (teff_stream *)stream), &sum, (double *)array);
  teff_stream_destroy((teff_stream *)stream);
  teff_free(array);
  return sum;
}

void fail(void);
void fail(void) { teff_parallel_for(complain, teff_range(3, 4)); }
