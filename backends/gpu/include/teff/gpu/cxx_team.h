/* A kernel file's team launches, reductions and scans. As in the other launches, each takes the kernel's own
 * parameters. */
#ifndef TEFF_GPU_CXX_TEAM_H
#define TEFF_GPU_CXX_TEAM_H

#include <teff/core/launch.h>
#include <teff/gpu/team_league.h>
#include <teff/gpu/team_vector.h>

template <auto Kernel, class Parameters> struct teff_impl_team_caller;

template <auto Kernel, class... P>
struct teff_impl_team_caller<Kernel, teff_impl_parameters<P...>> : teff_impl_parameters<P...> {
  static teff_status launch(const char *call, const char *name, teff_range1 range, P... p) {
    static const teff_impl_gpu_kernel kernel =
        TEFF_IMPL_DESCRIBED(TEFF_IMPL_KIND_TEAMS, TEFF_IMPL_ENTRY(teff_impl_teams_kernel<Kernel, P...>));
    return teff_impl_parameters<P...>::run({call, name, 1, &range}, kernel, nullptr, false, p...);
  }

  template <class T, auto Identity, auto Join>
  static teff_status league(const char *call, const char *name, bool wait, teff_range1 range, T *result, P... p) {
    static const teff_impl_gpu_kernel kernel = TEFF_IMPL_DESCRIBED(
        TEFF_IMPL_KIND_LEAGUE, TEFF_IMPL_ENTRY(teff_impl_league_kernel<Kernel, T, Identity, Join, P...>), sizeof(T));
    return teff_impl_parameters<P...>::run({call, name, 1, &range}, kernel, result, wait, p...);
  }

  template <class T, auto Identity, auto Join>
  static __device__ __forceinline__ void reduce(teff_team team, teff_impl_team_items items, T *result, P... p) {
    teff_impl_team_reduction<Kernel, T, Identity, Join, P...>::run(team, items, result, p...);
  }

  template <class T, auto Identity, auto Join>
  static __device__ __forceinline__ void scan(teff_team team, teff_impl_team_items items, T *total, P... p) {
    teff_impl_team_scan<Kernel, T, Identity, Join, P...>(team, items, total, p...);
  }

  template <class T, auto Identity, auto Join>
  static __device__ __forceinline__ void vector_reduce(teff_team team, teff_impl_team_items items, T *result, P... p) {
    teff_impl_vector_reduction<Kernel, T, Identity, Join, P...>::run(team, items, result, p...);
  }

  template <class T, auto Identity, auto Join>
  static __device__ __forceinline__ void vector_scan(teff_team team, teff_impl_team_items items, T *total, P... p) {
    teff_impl_vector_scan<Kernel, T, Identity, Join, P...>(team, items, total, p...);
  }
};

#define TEFF_IMPL_TEAM_CALLER(kernel, ...) teff_impl_team_caller<&kernel, TEFF_IMPL_PARAMETERS(kernel, __VA_ARGS__)>

// clang-format off
#define TEFF_IMPL_TEAMS(call, name, kernel, ...)                                                                       \
  (TEFF_IMPL_TEAM_CALLER(kernel, teff_team)::launch(call, name, __VA_ARGS__))

#define TEFF_IMPL_LEAGUE_VALUE(kernel, reducer)                                                                        \
  decltype(teff_impl_folded<TEFF_IMPL_VALUE_TYPE(reducer), TEFF_IMPL_TWIN_TYPE(reducer), teff_team>::by(&kernel))

#define TEFF_IMPL_LEAGUE(call, name, kernel, reducer, wait, range, ...)                                                \
  (TEFF_IMPL_TEAM_CALLER(kernel, teff_team, TEFF_IMPL_LEAGUE_VALUE(kernel, reducer) *)                                 \
       ::league<TEFF_IMPL_LEAGUE_VALUE(kernel, reducer), &TEFF_IMPL_IDENTITY(reducer), &TEFF_IMPL_JOIN(reducer)>       \
       (call, name, wait, range, __VA_ARGS__))

#define TEFF_IMPL_REDUCE_BY(method, team, kernel, reducer, items, ...)                                                 \
  (TEFF_IMPL_TEAM_CALLER(kernel, teff_index, TEFF_IMPL_FOLDED(kernel, reducer, 1) *)                                   \
       ::method<TEFF_IMPL_OPS(kernel, reducer, 1)>(team, items, __VA_ARGS__))

#define TEFF_IMPL_SCAN_BY(method, team, kernel, reducer, items, ...)                                                   \
  (TEFF_IMPL_TEAM_CALLER(kernel, teff_index, TEFF_IMPL_FOLDED(kernel, reducer, 1) *, bool)                             \
       ::method<TEFF_IMPL_OPS(kernel, reducer, 1)>(team, items, __VA_ARGS__))

#define TEFF_IMPL_TEAM_REDUCE(...) TEFF_IMPL_REDUCE_BY(reduce, __VA_ARGS__)
#define TEFF_IMPL_TEAM_SCAN(...) TEFF_IMPL_SCAN_BY(scan, __VA_ARGS__)
#define TEFF_IMPL_VECTOR_REDUCE(...) TEFF_IMPL_REDUCE_BY(vector_reduce, __VA_ARGS__)
#define TEFF_IMPL_VECTOR_SCAN(...) TEFF_IMPL_SCAN_BY(vector_scan, __VA_ARGS__)
// clang-format on

#endif
