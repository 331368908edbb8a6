/* What the checked build adds to a launch's macro. */
#ifndef TEFF_OPENMP_CHECKED_H
#define TEFF_OPENMP_CHECKED_H

#include <teff/core/arguments.h>
#include <teff/core/checked.h>

/* TEFF_IMPL_IF_PLANNED(result, wait, head, args...) guards the statement that runs a launch, and TEFF_IMPL_IN_KERNEL
   goes before the body of its parallel region. */
// clang-format off
#ifndef TEFF_CHECKED
#define TEFF_IMPL_IF_PLANNED(...) if (!teff_impl_status)
#define TEFF_IMPL_IN_KERNEL
#define TEFF_IMPL_PEEL_ITEM(...)
#else
#define TEFF_IMPL_IF_PLANNED(result, wait, ...)                                                                        \
  const teff_impl_argument teff_impl_given[] = {TEFF_IMPL_EACH(TEFF_IMPL_GIVEN_ONE, __VA_ARGS__) {NULL, 0, false}};    \
  const teff_impl_checked_launch teff_impl_checked = {                                                                 \
      &teff_impl_this, teff_impl_given, sizeof teff_impl_given / sizeof *teff_impl_given - 1, result, wait};           \
  if (!teff_impl_status) teff_impl_status = teff_impl_check_launch(&teff_impl_checked);                                \
  for (bool teff_impl_due = !teff_impl_status; teff_impl_due;                                                          \
       teff_impl_due = false, teff_impl_status = teff_impl_end_checked_launch(&teff_impl_checked, teff_impl_status))
#define TEFF_IMPL_GIVEN_ONE(n, a)                                                                                      \
  {&teff_impl_arg##n, sizeof(__typeof__(teff_impl_arg##n)),                                                            \
   __builtin_classify_type(teff_impl_arg##n) == __builtin_classify_type((void *)0)},
#define TEFF_IMPL_IN_KERNEL TEFF_IMPL_AS_KERNEL(&teff_impl_this)

/* A rehearsal changes the captured arguments, so here they are not const. */
#undef TEFF_IMPL_HOLD
#ifdef __cplusplus
#define TEFF_IMPL_HOLD(n, name, a) decltype(teff_impl_parameter<n>(teff_impl_K())) name = (a)
#else
#define TEFF_IMPL_HOLD(n, name, a) __auto_type name = ((void)0, (a))
#endif

/* Takes the first item off a row and runs it. That settles the tests of views' outer indices, which the compiler then
   drops from the loop over the rest. */
#define TEFF_IMPL_PEEL_ITEM(rank, kernel, ...)                                                                         \
  if (rank > 1) {                                                                                                      \
    const teff_index teff_impl_n = 0;                                                                                  \
    TEFF_IMPL_CALL(kernel, (TEFF_IMPL_INDICES_##rank), __VA_ARGS__)                                                    \
    teff_impl_me.run.first++, teff_impl_me.run.count--;                                                                \
  }
#endif
// clang-format on

#endif
