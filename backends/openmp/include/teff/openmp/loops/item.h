/* How the loops call a kernel.

   This folder has the functions that lie between a launch and its kernel, and no others. A debugger can then be told to
   skip the rest of Teff's headers. */
#ifndef TEFF_OPENMP_LOOPS_ITEM_H
#define TEFF_OPENMP_LOOPS_ITEM_H

#include <teff/openmp/kernel.h>
#include <teff/openmp/schedule.h>

/* A launch's innermost loop: it calls the kernel for `count` items from the indices in `at`, the fastest first. `slots`
   leads to their values, as each kind of launch has it. The outer loops are given a constant, which inlines. */
#if defined(__BLOCKS__) && !defined(__cplusplus)
__extension__ typedef void (^teff_impl_body)(const teff_index *at, teff_index count, void *slots, bool final,
                                             const void *arguments);
#else
typedef void (*teff_impl_body)(const teff_index *at, teff_index count, void *slots, bool final, const void *arguments);
#endif

/* For a function that calls one. A block cannot ask to be inlined, so its caller does. gcc would flatten the
   kernel too. */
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

/* Calls the kernel for a run's first `count` items. */
TEFF_IMPL_CALLER void teff_impl_do_run(teff_impl_body body, const void *arguments, const teff_impl_item_run *run,
                                       teff_index count, void *slots, bool final) {
  const teff_index at[] = {run->first, run->outer[0], run->outer[1], run->outer[2], run->outer[3], run->outer[4]};
  body(at, count, slots, final, arguments);
}

/* The same for items from `first`, whose second index is `second`. */
TEFF_IMPL_CALLER void teff_impl_do_items(teff_impl_body body, const void *arguments, teff_index first,
                                         teff_index second, teff_index count, void *slots, bool final) {
  const teff_index at[] = {first, second};
  body(at, count, slots, final, arguments);
}

#endif
