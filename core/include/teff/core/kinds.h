/* The kinds of launch, and what each one's kernel takes before its arguments. */
#ifndef TEFF_CORE_KINDS_H
#define TEFF_CORE_KINDS_H

#include <teff/base/compiler.h>

typedef enum {
  TEFF_IMPL_KIND_LOOP,
  TEFF_IMPL_KIND_REDUCE,
  TEFF_IMPL_KIND_EXACT,
  TEFF_IMPL_KIND_SCAN,
  TEFF_IMPL_KIND_ARRAY, /* a reduction for each index of the second range */
  TEFF_IMPL_KIND_ARRAY_SCAN,
  TEFF_IMPL_KIND_TEAMS,
  TEFF_IMPL_KIND_LEAGUE,                     /* teams whose values are reduced */
  TEFF_IMPL_KIND_VIEW = TEFF_IMPL_KIND_ARRAY /* teff_view_reduce in C, whose kernel takes its reducer as constants */
} teff_impl_kind;

TEFF_IMPL_INLINE bool teff_impl_is_array(teff_impl_kind kind) {
  return kind == TEFF_IMPL_KIND_ARRAY || kind == TEFF_IMPL_KIND_ARRAY_SCAN;
}

#ifdef TEFF_IMPL_HIDES_MACROS
#pragma GCC system_header
#endif

/* `as` starts the names of four macros, which give an index, a team, an accumulator and whether a call is final. */
#define TEFF_IMPL_KIND_LOOP_TAKES(rank, left, reducer, as) TEFF_IMPL_AXES(rank, left, as##_INDEX)
#define TEFF_IMPL_KIND_REDUCE_TAKES(rank, left, reducer, as) TEFF_IMPL_AXES(rank, left, as##_INDEX), as##_ACC(reducer)
#define TEFF_IMPL_KIND_EXACT_TAKES TEFF_IMPL_KIND_REDUCE_TAKES
#define TEFF_IMPL_KIND_SCAN_TAKES(rank, left, reducer, as) as##_INDEX(0), as##_ACC(reducer), as##_FINAL
#define TEFF_IMPL_KIND_ARRAY_TAKES(rank, left, reducer, as) as##_INDEX(0), as##_INDEX(1), as##_ACC(reducer)
#define TEFF_IMPL_KIND_ARRAY_SCAN_TAKES(rank, left, reducer, as) \
  as##_INDEX(0), as##_INDEX(1), as##_ACC(reducer), as##_FINAL
#define TEFF_IMPL_KIND_TEAMS_TAKES(rank, left, reducer, as) as##_TEAM
#define TEFF_IMPL_KIND_LEAGUE_TAKES(rank, left, reducer, as) as##_TEAM, as##_ACC(reducer)
#define TEFF_IMPL_KIND_VIEW_TAKES(rank, left, reducer, as) \
  as##_INDEX(0), as##_INDEX(1), as##_ACC(reducer), TEFF_IMPL_JOIN(reducer), (teff_index)sizeof(teff_impl_T)

/* A kernel's indices, as f(axis) for each, where axis 0 is the fastest. */
#define TEFF_IMPL_AXES(rank, left, f) TEFF_IMPL_AXES_##left##_##rank(f)
#define TEFF_IMPL_AXES_0_1(f) f(0)
#define TEFF_IMPL_AXES_0_2(f) f(1), TEFF_IMPL_AXES_0_1(f)
#define TEFF_IMPL_AXES_0_3(f) f(2), TEFF_IMPL_AXES_0_2(f)
#define TEFF_IMPL_AXES_0_4(f) f(3), TEFF_IMPL_AXES_0_3(f)
#define TEFF_IMPL_AXES_0_5(f) f(4), TEFF_IMPL_AXES_0_4(f)
#define TEFF_IMPL_AXES_0_6(f) f(5), TEFF_IMPL_AXES_0_5(f)
#define TEFF_IMPL_AXES_1_1(f) f(0)
#define TEFF_IMPL_AXES_1_2(f) TEFF_IMPL_AXES_1_1(f), f(1)
#define TEFF_IMPL_AXES_1_3(f) TEFF_IMPL_AXES_1_2(f), f(2)
#define TEFF_IMPL_AXES_1_4(f) TEFF_IMPL_AXES_1_3(f), f(3)
#define TEFF_IMPL_AXES_1_5(f) TEFF_IMPL_AXES_1_4(f), f(4)
#define TEFF_IMPL_AXES_1_6(f) TEFF_IMPL_AXES_1_5(f), f(5)

#endif
