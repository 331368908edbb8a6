/* Many reductions or scans in one launch, one for each index j of a second range. docs/reference/array-reductions.md
   has the rules. Each is an expression of type teff_status. */
#ifndef TEFF_CORE_ARRAY_LAUNCH_H
#define TEFF_CORE_ARRAY_LAUNCH_H

#include <teff/core/launch.h>

#ifdef TEFF_IMPL_HIDES_MACROS
#pragma GCC system_header
#endif

/* teff_parallel_reduce_array(kernel, reducer, items, elements, results, args...) calls kernel(i, j, acc, args...) for
   each item and element, and returns with results[j] ready in host memory. The kernel may be given to teff_left. */
#define teff_parallel_reduce_array(kernel, reducer, items, elements, ...)                                           \
  TEFF_IMPL_ARRAY_STEP("teff_parallel_reduce_array", #kernel, TEFF_IMPL_KIND_ARRAY, (kernel), reducer, true, items, \
                       elements, TEFF_IMPL_NO_OFFSETS, __VA_ARGS__)

/* This writes the results to device memory, and does not wait. */
#define teff_parallel_reduce_array_async(kernel, reducer, items, elements, ...)                                     \
  TEFF_IMPL_ARRAY_STEP("teff_parallel_reduce_array_async", #kernel, TEFF_IMPL_KIND_ARRAY, (kernel), reducer, false, \
                       items, elements, TEFF_IMPL_NO_OFFSETS, __VA_ARGS__)

/* teff_parallel_reduce_segments(kernel, reducer, items, segments, offsets, results, args...) does the same for the
   items from offsets[j] up to offsets[j + 1] of each segment j. Both arrays are in device memory, and it does not wait.
 */
#define teff_parallel_reduce_segments(kernel, reducer, items, segments, offsets, ...)                               \
  TEFF_IMPL_ARRAY_STEP("teff_parallel_reduce_segments", #kernel, TEFF_IMPL_KIND_ARRAY, (kernel, 1), reducer, false, \
                       items, segments, TEFF_IMPL_OFFSETS(offsets), __VA_ARGS__)

/* teff_parallel_scan_segments(kernel, reducer, items, segments, offsets, totals, args...) calls
   kernel(i, j, acc, final, args...) as a scan of each segment would. `totals` may be NULL. */
#define teff_parallel_scan_segments(kernel, reducer, items, segments, offsets, ...)                                    \
  TEFF_IMPL_ARRAY_STEP("teff_parallel_scan_segments", #kernel, TEFF_IMPL_KIND_ARRAY_SCAN, (kernel, 1), reducer, false, \
                       items, segments, TEFF_IMPL_OFFSETS(offsets), __VA_ARGS__)

/* Results in device memory reach a trace as any array does. */
#define TEFF_IMPL_ARRAY_STEP(call, name, kind, kernel, reducer, wait, items, elements, ...)                       \
  teff_impl_reduction_done(TEFF_IMPL_WITH(TEFF_IMPL_FOLD, kind, call, name, 2, TEFF_IMPL_ORDERED kernel, reducer, \
                                          wait, (TEFF_IMPL_RANGES_2(items, elements)), __VA_ARGS__),              \
                           (wait) ? TEFF_IMPL_REDUCER_NAME(reducer) : NULL, sizeof(TEFF_IMPL_VALUE_TYPE(reducer)))

/* The `% 2` admits integers alone. */
#define TEFF_IMPL_OFFSETS(offsets) teff_impl_offsets_at(offsets, sizeof(*(offsets)) + 0 * sizeof(*(offsets) % 2))

#endif
