/* Scatter-add: many items add into shared cells, with the same bits in any order. docs/reference/sums.md has the
   rules. */
#ifndef TEFF_ALGORITHMS_SCATTER_H
#define TEFF_ALGORITHMS_SCATTER_H

#include <teff/algorithms/scatter_cpu.h>
#include <teff/algorithms/scatter_gpu.h>
#include <teff/core/stream.h>

TEFF_IMPL_BEGIN_C

/* Makes `cells` sums of 0 on the default stream's device. On failure the handle is all zero bytes. */
teff_status teff_scatter_create(teff_scatter *scatter, teff_index cells);

/* Waits for all work, frees the sums and zeroes the handle. A zeroed handle is left alone. */
teff_status teff_scatter_destroy(teff_scatter *scatter);

/* For tests: with this many copies of the windows, a power of two on a GPU. With 0 it chooses. */
teff_status teff_impl_scatter_create(teff_scatter *scatter, teff_index cells, uint32_t copies);

teff_status teff_impl_scatter_contribute(const char *call, teff_scatter scatter, void *array, size_t item_bytes,
                                         teff_stream *stream);

TEFF_IMPL_END_C

/* Adds x to a cell's sum, without rounding. A cell outside [0, cells) fails the kernel. */
TEFF_KERNEL __attribute__((always_inline)) void teff_scatter_add(teff_scatter scatter, teff_index cell, double x) {
  teff_impl_scatter_add(scatter, cell, x);
}

/* Rounds each sum to the nearest double, adds it to its element of a device array of doubles or floats, and sets the
   sum to 0. If an add has failed, the array is left as it was. May return before the work is done. */
#define teff_scatter_contribute(scatter, array) \
  teff_impl_scatter_contribute("teff_scatter_contribute", scatter, array, TEFF_IMPL_REAL_BYTES(array), NULL)
#define teff_scatter_contribute_async(scatter, array, stream) \
  teff_impl_scatter_contribute("teff_scatter_contribute_async", scatter, array, TEFF_IMPL_REAL_BYTES(array), stream)

/* An array of any other type does not compile. */
#ifdef __cplusplus
#define TEFF_IMPL_REAL_BYTES(array) sizeof(teff_impl_real_element(array))
extern "C++" double teff_impl_real_element(double *);
extern "C++" float teff_impl_real_element(float *);
#else
#define TEFF_IMPL_REAL_BYTES(array) _Generic(array, double * : sizeof(double), float * : sizeof(float))
#endif

#endif
