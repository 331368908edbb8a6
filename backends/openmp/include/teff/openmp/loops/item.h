/* How the loops call a kernel.

   This folder has the functions that lie between a launch and its kernel, and no others. A debugger can then be told to
   skip the rest of Teff's headers. */
#ifndef TEFF_OPENMP_LOOPS_ITEM_H
#define TEFF_OPENMP_LOOPS_ITEM_H

#include <teff/openmp/kernel.h>
#include <teff/openmp/schedule.h>

/* One call of the kernel. `at` has the indices, the fastest first. The loops are given a constant, which inlines. */
#if defined(__BLOCKS__) && !defined(__cplusplus)
__extension__ typedef void (^teff_impl_body)(const teff_index *at, void *acc, bool final, const void *arguments);
#else
typedef void (*teff_impl_body)(const teff_index *at, void *acc, bool final, const void *arguments);
#endif

/* For a function that calls one. A block cannot ask to be inlined, so its caller does. gcc would flatten the kernel
 * too.
 */
#ifdef __clang__
#define TEFF_IMPL_CALLER TEFF_IMPL_INLINE __attribute__((flatten))
#else
#define TEFF_IMPL_CALLER TEFF_IMPL_INLINE
#endif

/* No promise of independence, although items are independent: they still share an inlined kernel's local arrays, and
   a team's tallies. Under `omp simd` or `GCC ivdep` SIMD lanes overwrite each other there. The compilers test for
   overlap at run time instead. A linker could not be kept from warning of each loop that it fails to vectorise. */
#if defined(__clang__) && !defined(TEFF_IMPL_LINK_TIME)
#define TEFF_IMPL_VECTORIZE _Pragma("clang loop vectorize(enable)")
#else
#define TEFF_IMPL_VECTORIZE
#endif

/* Calls the kernel for a run's n-th item. */
TEFF_IMPL_CALLER void teff_impl_do_item(teff_impl_body body, const void *arguments, const teff_impl_item_run *run,
                                        teff_index n, void *acc, bool final) {
  const teff_index at[] = {run->first + n, run->outer[0], run->outer[1], run->outer[2], run->outer[3], run->outer[4]};
  body(at, acc, final, arguments);
}

#endif
