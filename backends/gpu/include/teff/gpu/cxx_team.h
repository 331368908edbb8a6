/* A kernel file's team launch, reduction and scan. As in the other launches, each takes the kernel's own parameters. */
#ifndef TEFF_GPU_CXX_TEAM_H
#define TEFF_GPU_CXX_TEAM_H

#include <teff/core/launch.h>
#include <teff/gpu/team_reduce.h>
#include <teff/gpu/team_scan.h>

template <auto Kernel, class Parameters> struct teff_impl_team_caller;

template <auto Kernel, class... P>
struct teff_impl_team_caller<Kernel, teff_impl_parameters<P...>> : teff_impl_parameters<P...> {
  static teff_status launch(const char *call, const char *name, teff_range1 range, P... p) {
    static const teff_impl_gpu_kernel kernel =
        TEFF_IMPL_DESCRIBED(TEFF_IMPL_KIND_TEAMS, TEFF_IMPL_ENTRY(teff_impl_teams_kernel<Kernel, P...>));
    return teff_impl_parameters<P...>::run({call, name, 1, &range}, kernel, nullptr, false, p...);
  }

  template <class T, auto Identity, auto Join>
  static __device__ __forceinline__ void reduce(teff_team team, teff_impl_team_items items, T *result, P... p) {
    teff_impl_team_reduction<Kernel, T, Identity, Join, P...>::run(team, items, result, p...);
  }

  template <class T, auto Identity, auto Join>
  static __device__ __forceinline__ void scan(teff_team team, teff_impl_team_items items, T *total, P... p) {
    teff_impl_team_scan<Kernel, T, Identity, Join, P...>(team, items, total, p...);
  }
};

#define TEFF_IMPL_TEAM_CALLER(kernel, ...) teff_impl_team_caller<&kernel, TEFF_IMPL_PARAMETERS(kernel, __VA_ARGS__)>

// clang-format off
#define TEFF_IMPL_TEAMS(call, name, kernel, ...)                                                                       \
  (TEFF_IMPL_TEAM_CALLER(kernel, teff_team)::launch(call, name, __VA_ARGS__))

#define TEFF_IMPL_TEAM_REDUCE(team, kernel, reducer, items, ...)                                                       \
  (TEFF_IMPL_TEAM_CALLER(kernel, teff_index, TEFF_IMPL_FOLDED(kernel, reducer, 1) *)                                   \
       ::reduce<TEFF_IMPL_OPS(kernel, reducer, 1)>(team, items, __VA_ARGS__))

#define TEFF_IMPL_TEAM_SCAN(team, kernel, reducer, items, ...)                                                         \
  (TEFF_IMPL_TEAM_CALLER(kernel, teff_index, TEFF_IMPL_FOLDED(kernel, reducer, 1) *, bool)                             \
       ::scan<TEFF_IMPL_OPS(kernel, reducer, 1)>(team, items, __VA_ARGS__))
// clang-format on

#endif
