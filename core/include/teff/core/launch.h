/* Loops, reductions and scans. Each is an expression of type teff_status; docs/reference/kernels.md has the rules. */
#ifndef TEFF_CORE_LAUNCH_H
#define TEFF_CORE_LAUNCH_H

#include <teff/core/range.h>
#include <teff/core/record.h>
#include <teff/core/reducer.h>

#ifdef TEFF_IMPL_HIDES_MACROS
#pragma GCC system_header
#endif

/* teff_parallel_for(kernel, range, args...) calls kernel(i, args...) for each index.
   The forms of 2 to 6 dimensions take a range and pass an index for each, and the last index runs fastest. */
#define teff_parallel_for(kernel, ...) TEFF_IMPL_FOR_STEP("teff_parallel_for", #kernel, 1, (kernel), (), __VA_ARGS__)
#define teff_parallel_for_2d(kernel, i, ...) \
  TEFF_IMPL_FOR_STEP("teff_parallel_for_2d", #kernel, 2, (kernel), (TEFF_IMPL_RANGES_1(i), ), __VA_ARGS__)
#define teff_parallel_for_3d(kernel, i, j, ...) \
  TEFF_IMPL_FOR_STEP("teff_parallel_for_3d", #kernel, 3, (kernel), (TEFF_IMPL_RANGES_2(i, j), ), __VA_ARGS__)
#define teff_parallel_for_4d(kernel, i, j, k, ...) \
  TEFF_IMPL_FOR_STEP("teff_parallel_for_4d", #kernel, 4, (kernel), (TEFF_IMPL_RANGES_3(i, j, k), ), __VA_ARGS__)
#define teff_parallel_for_5d(kernel, i, j, k, l, ...) \
  TEFF_IMPL_FOR_STEP("teff_parallel_for_5d", #kernel, 5, (kernel), (TEFF_IMPL_RANGES_4(i, j, k, l), ), __VA_ARGS__)
#define teff_parallel_for_6d(kernel, i, j, k, l, m, ...) \
  TEFF_IMPL_FOR_STEP("teff_parallel_for_6d", #kernel, 6, (kernel), (TEFF_IMPL_RANGES_5(i, j, k, l, m), ), __VA_ARGS__)

/* teff_parallel_reduce(kernel, reducer, range, &result, args...) calls kernel(i, acc, args...) for each index, and
   returns with the result ready. */
#define teff_parallel_reduce(kernel, reducer, i, ...)                                                         \
  TEFF_IMPL_REDUCE_STEP("teff_parallel_reduce", #kernel, 1, (kernel), reducer, true, (TEFF_IMPL_RANGES_1(i)), \
                        __VA_ARGS__)
#define teff_parallel_reduce_2d(kernel, reducer, i, j, ...)                                                         \
  TEFF_IMPL_REDUCE_STEP("teff_parallel_reduce_2d", #kernel, 2, (kernel), reducer, true, (TEFF_IMPL_RANGES_2(i, j)), \
                        __VA_ARGS__)
#define teff_parallel_reduce_3d(kernel, reducer, i, j, k, ...)                                                         \
  TEFF_IMPL_REDUCE_STEP("teff_parallel_reduce_3d", #kernel, 3, (kernel), reducer, true, (TEFF_IMPL_RANGES_3(i, j, k)), \
                        __VA_ARGS__)
#define teff_parallel_reduce_4d(kernel, reducer, i, j, k, l, ...)                       \
  TEFF_IMPL_REDUCE_STEP("teff_parallel_reduce_4d", #kernel, 4, (kernel), reducer, true, \
                        (TEFF_IMPL_RANGES_4(i, j, k, l)), __VA_ARGS__)
#define teff_parallel_reduce_5d(kernel, reducer, i, j, k, l, m, ...)                    \
  TEFF_IMPL_REDUCE_STEP("teff_parallel_reduce_5d", #kernel, 5, (kernel), reducer, true, \
                        (TEFF_IMPL_RANGES_5(i, j, k, l, m)), __VA_ARGS__)
#define teff_parallel_reduce_6d(kernel, reducer, i, j, k, l, m, n, ...)                 \
  TEFF_IMPL_REDUCE_STEP("teff_parallel_reduce_6d", #kernel, 6, (kernel), reducer, true, \
                        (TEFF_IMPL_RANGES_6(i, j, k, l, m, n)), __VA_ARGS__)

/* These write the result to device memory, and do not wait. */
#define teff_parallel_reduce_async(kernel, reducer, i, ...)                                                          \
  TEFF_IMPL_REDUCE_STEP("teff_parallel_reduce_async", #kernel, 1, (kernel), reducer, false, (TEFF_IMPL_RANGES_1(i)), \
                        __VA_ARGS__)
#define teff_parallel_reduce_2d_async(kernel, reducer, i, j, ...)                              \
  TEFF_IMPL_REDUCE_STEP("teff_parallel_reduce_2d_async", #kernel, 2, (kernel), reducer, false, \
                        (TEFF_IMPL_RANGES_2(i, j)), __VA_ARGS__)
#define teff_parallel_reduce_3d_async(kernel, reducer, i, j, k, ...)                           \
  TEFF_IMPL_REDUCE_STEP("teff_parallel_reduce_3d_async", #kernel, 3, (kernel), reducer, false, \
                        (TEFF_IMPL_RANGES_3(i, j, k)), __VA_ARGS__)
#define teff_parallel_reduce_4d_async(kernel, reducer, i, j, k, l, ...)                        \
  TEFF_IMPL_REDUCE_STEP("teff_parallel_reduce_4d_async", #kernel, 4, (kernel), reducer, false, \
                        (TEFF_IMPL_RANGES_4(i, j, k, l)), __VA_ARGS__)
#define teff_parallel_reduce_5d_async(kernel, reducer, i, j, k, l, m, ...)                     \
  TEFF_IMPL_REDUCE_STEP("teff_parallel_reduce_5d_async", #kernel, 5, (kernel), reducer, false, \
                        (TEFF_IMPL_RANGES_5(i, j, k, l, m)), __VA_ARGS__)
#define teff_parallel_reduce_6d_async(kernel, reducer, i, j, k, l, m, n, ...)                  \
  TEFF_IMPL_REDUCE_STEP("teff_parallel_reduce_6d_async", #kernel, 6, (kernel), reducer, false, \
                        (TEFF_IMPL_RANGES_6(i, j, k, l, m, n)), __VA_ARGS__)

/* In place of the kernel in any of those, it makes the first index run fastest, as in TEFF_LAYOUT_LEFT. */
#define teff_left(kernel) kernel, 1

/* teff_parallel_scan(kernel, reducer, range, &total, args...) calls kernel(i, acc, final, args...). When `final`, *acc
   arrives holding the exclusive prefix. `total` may be NULL, and then the call does not wait. */
#define teff_parallel_scan(kernel, reducer, i, ...) \
  TEFF_IMPL_LINE_STEP(TEFF_IMPL_KIND_SCAN, "teff_parallel_scan", #kernel, kernel, reducer, true, i, __VA_ARGS__)
#define teff_parallel_scan_async(kernel, reducer, i, ...) \
  TEFF_IMPL_LINE_STEP(TEFF_IMPL_KIND_SCAN, "teff_parallel_scan_async", #kernel, kernel, reducer, false, i, __VA_ARGS__)

/* The backend's launch, and then the end of its step. */
#define TEFF_IMPL_FOR_STEP(call, name, rank, kernel, ...) \
  teff_impl_step_done(TEFF_IMPL_WITH(TEFF_IMPL_FOR, call, name, rank, TEFF_IMPL_ORDERED kernel, __VA_ARGS__))
#define TEFF_IMPL_REDUCE_STEP(call, name, rank, kernel, reducer, wait, ranges, ...)                                   \
  teff_impl_reduction_done(                                                                                           \
      TEFF_IMPL_WITH(TEFF_IMPL_FOLD, TEFF_IMPL_IF_EXACT(reducer, TEFF_IMPL_KIND_EXACT, TEFF_IMPL_KIND_REDUCE), call,  \
                     name, rank, TEFF_IMPL_ORDERED kernel, reducer, wait, ranges, TEFF_IMPL_NO_OFFSETS, __VA_ARGS__), \
      TEFF_IMPL_REDUCER_NAME(reducer), sizeof(TEFF_IMPL_VALUE_TYPE(reducer)))

/* A scan or a league. */
#define TEFF_IMPL_LINE_STEP(kind, call, name, kernel, reducer, wait, range, ...)                                    \
  teff_impl_reduction_done((TEFF_IMPL_FITS_A_BLOCK(TEFF_IMPL_VALUE_TYPE(reducer)),                                  \
                            TEFF_IMPL_FOLD(kind, call, name, 1, 0, kernel, reducer, wait, (TEFF_IMPL_RANGE(range)), \
                                           TEFF_IMPL_NO_OFFSETS, __VA_ARGS__)),                                     \
                           TEFF_IMPL_REDUCER_NAME(reducer), sizeof(TEFF_IMPL_VALUE_TYPE(reducer)))

/* Ranges end up in an initialiser, which would take a bare number for a range's first field. */
TEFF_IMPL_INLINE teff_range1 teff_impl_must_be_a_range(teff_range1 range) { return range; }
#define TEFF_IMPL_RANGE(i) teff_impl_must_be_a_range(i)
#define TEFF_IMPL_RANGES_1(i) TEFF_IMPL_RANGE(i)
#define TEFF_IMPL_RANGES_2(i, j) TEFF_IMPL_RANGES_1(i), TEFF_IMPL_RANGE(j)
#define TEFF_IMPL_RANGES_3(i, j, k) TEFF_IMPL_RANGES_2(i, j), TEFF_IMPL_RANGE(k)
#define TEFF_IMPL_RANGES_4(i, j, k, l) TEFF_IMPL_RANGES_3(i, j, k), TEFF_IMPL_RANGE(l)
#define TEFF_IMPL_RANGES_5(i, j, k, l, m) TEFF_IMPL_RANGES_4(i, j, k, l), TEFF_IMPL_RANGE(m)
#define TEFF_IMPL_RANGES_6(i, j, k, l, m, n) TEFF_IMPL_RANGES_5(i, j, k, l, m), TEFF_IMPL_RANGE(n)

/* Two arguments for the macro that TEFF_IMPL_WITH calls: whether the kernel was given to teff_left, and the kernel. */
#define TEFF_IMPL_ORDERED(...) TEFF_IMPL_ORDERED_(__VA_ARGS__, 0, )
#define TEFF_IMPL_ORDERED_(kernel, left, ...) left, kernel
#define TEFF_IMPL_WITH(macro, ...) macro(__VA_ARGS__)

#define TEFF_IMPL_LIST(...) __VA_ARGS__

/* GPUs take 4096 bytes of arguments, of which Teff keeps 96. Each argument counts as a multiple of 8 bytes, so that
   converting it cannot change the sum from one backend to another. */
#define TEFF_IMPL_ARGUMENT_BYTES(T) ((sizeof(T) + 7) / 8 * 8)
#define TEFF_IMPL_ARGUMENTS_FIT(rank, bytes)                                                \
  TEFF_IMPL_STATIC_ASSERT((bytes) <= 4000, "a launch's arguments take at most 4000 bytes"); \
  TEFF_IMPL_STATIC_ASSERT((rank) <= 3 || (bytes) <= 3900,                                   \
                          "in over 3 dimensions, a launch's arguments take at most 3900 bytes")

/* C++ has types that would not survive the copy to a GPU. Assignment does not count, as HIP's vectors define it. */
#define TEFF_IMPL_IS_BYTES(T) (__is_trivially_constructible(T, const T &) && !__is_same(T, T &))
#define TEFF_IMPL_PARAMETERS_ARE_BYTES(condition) \
  TEFF_IMPL_STATIC_ASSERT(condition, "a kernel's parameters are trivially copyable, and no references")

/* teff_target_kernels and teff_target_device_sources define TEFF_IMPL_KERNEL_FILE. */
#ifdef TEFF_IMPL_KERNEL_FILE
#include <teff/backend/launch.h>
#else
#define TEFF_IMPL_HOST_ONLY                                                                            \
  __extension__({                                                                                      \
    TEFF_IMPL_STATIC_ASSERT(0, "a launch needs a kernel file: list this file in teff_target_kernels"); \
    TEFF_OK;                                                                                           \
  })
#define TEFF_IMPL_FOR(...) TEFF_IMPL_HOST_ONLY
#define TEFF_IMPL_TEAMS(...) TEFF_IMPL_HOST_ONLY
#define TEFF_IMPL_FOLD(...) TEFF_IMPL_HOST_ONLY
#endif

#endif
