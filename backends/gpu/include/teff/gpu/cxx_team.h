/* A kernel file's reductions and scans within a team. As the launches do, each takes the kernel's own parameters. */
#ifndef TEFF_GPU_CXX_TEAM_H
#define TEFF_GPU_CXX_TEAM_H

#include <teff/core/launch.h>
#include <teff/gpu/team_vector.h>

template <auto Kernel, class Parameters> struct teff_impl_in_team;

template <auto Kernel, class... P> struct teff_impl_in_team<Kernel, teff_impl_parameters<P...>> {
  TEFF_IMPL_ARGUMENTS_FIT(1, teff_impl_parameters<P...>::bytes);

  template <teff_impl_kind Kind, int Level, class T, auto Identity, auto Join>
  static __device__ __forceinline__ void fold(teff_team team, teff_impl_team_items items, T *result, P... p) {
    if constexpr (Kind == TEFF_IMPL_KIND_REDUCE && Level == 0)
      teff_impl_team_reduction<Kernel, T, Identity, Join, P...>::run(team, items, result, p...);
    else if constexpr (Kind == TEFF_IMPL_KIND_REDUCE)
      teff_impl_vector_reduction<Kernel, T, Identity, Join, P...>::run(team, items, result, p...);
    else if constexpr (Level == 0)
      teff_impl_team_scan<Kernel, T, Identity, Join, P...>(team, items, result, p...);
    else
      teff_impl_vector_scan<Kernel, T, Identity, Join, P...>(team, items, result, p...);
  }
};

// clang-format off
#define TEFF_IMPL_IN_TEAM(kind, level, team, kernel, reducer, ...)                                                     \
  (teff_impl_in_team<&kernel, TEFF_IMPL_PARAMETERS(kind, 1, kernel, TEFF_IMPL_FOLDED(kind, 1, kernel, reducer))>       \
       ::fold<kind, level, TEFF_IMPL_FOLDED(kind, 1, kernel, reducer), &TEFF_IMPL_IDENTITY(reducer),                   \
              &TEFF_IMPL_JOIN(reducer)>(team, __VA_ARGS__))
// clang-format on

#endif
