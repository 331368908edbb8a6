/* What the checked build adds to a launch's macro. */
#ifndef TEFF_OPENMP_CHECKED_H
#define TEFF_OPENMP_CHECKED_H

#include <teff/core/checked.h>
#include <teff/core/packed.h>

// clang-format off
#ifndef TEFF_CHECKED
#define TEFF_IMPL_LIST_PARAMETERS(...)
#define TEFF_IMPL_PARAMETERS NULL
#define TEFF_IMPL_PEEL_ITEM(...)
#else
#define TEFF_IMPL_LIST_PARAMETERS(...)                                                                                 \
  static const teff_impl_cpu_parameter teff_impl_parameters[] = {                                                      \
      TEFF_IMPL_EACH(TEFF_IMPL_PARAMETER, __VA_ARGS__) {0, 0, false}};
#define TEFF_IMPL_PARAMETERS teff_impl_parameters

/* Takes the first item off a row and runs it. That settles the tests of views' outer indices, which the compiler then
   drops from the loop over the rest. */
#define TEFF_IMPL_PEEL_ITEM(rank, left, kernel, ...)                                                                   \
  if (rank > 1) {                                                                                                      \
    const teff_index teff_impl_n = 0;                                                                                  \
    TEFF_IMPL_ITEM(kernel, (TEFF_IMPL_INDICES(rank, left)), __VA_ARGS__)                                               \
    teff_impl_me.run.first++, teff_impl_me.run.count--;                                                                \
  }
#endif
// clang-format on

#endif
