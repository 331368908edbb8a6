/* The GPU launches. Each template reads the kernel's parameters from its type and takes the same, so that arguments are
   converted and checked as in a call. */
#ifndef TEFF_BACKEND_LAUNCH_H
#define TEFF_BACKEND_LAUNCH_H

#include <teff/gpu/checked.h>
#include <teff/gpu/exact.h>
#include <teff/gpu/failure.h>
#include <teff/gpu/loop.h>
#include <teff/gpu/reduce.h>
#include <teff/gpu/scan.h>

template <class... P> struct teff_impl_parameters {
  static_assert(sizeof...(P) <= 64, "a launch takes at most 64 arguments");
  TEFF_IMPL_ARGUMENTS_FIT((0 + ... + TEFF_IMPL_ARGUMENT_BYTES(P)));
  TEFF_IMPL_PARAMETERS_ARE_BYTES((true && ... && TEFF_IMPL_IS_BYTES(P)));
};

/* The parameters that follow the leading ones, which Teff passes. */
template <class... Leading> struct teff_impl_kernel_starts_with {
  template <class... P> static TEFF_IMPL_HOST_DEVICE teff_impl_parameters<P...> then(void (*)(Leading..., P...));
  template <class... Wrong> static TEFF_IMPL_HOST_DEVICE auto then(Wrong...) {
    static_assert(sizeof...(Wrong) == 0, "a kernel returns void, and its parameters start with a teff_index for each "
                                         "range, then a pointer to the reducer's type, and in a scan a bool");
  }
};

#define TEFF_IMPL_INDICES_1 teff_index
#define TEFF_IMPL_INDICES_2 teff_index, teff_index
#define TEFF_IMPL_INDICES_3 teff_index, teff_index, teff_index
#define TEFF_IMPL_PARAMETERS(kernel, ...) decltype(teff_impl_kernel_starts_with<__VA_ARGS__>::then(&kernel))

/* What a kernel folds: the reducer's type, or its twin if `acc` points to that. */
template <class T, class Twin, class... Indices> struct teff_impl_folded {
  template <class... P> static TEFF_IMPL_HOST_DEVICE Twin by(void (*)(Indices..., Twin *, P...));
  template <class... Other> static TEFF_IMPL_HOST_DEVICE T by(Other...);
};
#define TEFF_IMPL_FOLDED(kernel, reducer, rank)                                          \
  decltype(teff_impl_folded<TEFF_IMPL_VALUE_TYPE(reducer), TEFF_IMPL_TWIN_TYPE(reducer), \
                            TEFF_IMPL_INDICES_##rank>::by(&kernel))

template <int Rank> struct teff_impl_ranges { teff_range1 range[Rank]; };

template <auto Kernel, class Parameters> struct teff_impl_launcher;

template <auto Kernel, class... P>
struct teff_impl_launcher<Kernel, teff_impl_parameters<P...>> : teff_impl_parameters<P...> {
  static constexpr bool takes_views = (teff_impl_is_view<P> || ...);

  /* The last range comes on its own, as the macro cannot part it from the arguments. */
  template <int Rank>
  static teff_status loop(const char *call, const char *name, teff_impl_ranges<Rank> ranges, teff_range1 last, P... p) {
    ranges.range[Rank - 1] = last;
    void *arguments[] = {nullptr, &p...};
    const teff_impl_gpu_call job = {{call, name, Rank, ranges.range},
                                    teff_impl_this_file<0>(),
                                    teff_impl_choose_for_kernel<Rank, Kernel, P...>(p...),
                                    arguments};
    return teff_impl_gpu_for(TEFF_IMPL_GPU_CALL(job, nullptr, false, p...));
  }

  template <int Rank, class T, auto Identity, auto Join>
  static teff_status reduce(const char *call, const char *name, bool wait, teff_impl_ranges<Rank> ranges, T *result,
                            P... p) {
    void *arguments[] = {nullptr, &p...};
    const void *const entry =
        (teff_impl_has_unit_stride(p) && ...)
            ? TEFF_IMPL_ENTRY(teff_impl_reduce_kernel<Rank, takes_views, Kernel, T, Identity, Join, P...>)
            : TEFF_IMPL_ENTRY(teff_impl_reduce_kernel<Rank, false, Kernel, T, Identity, Join, P...>);
    const teff_impl_gpu_call job = {{call, name, Rank, ranges.range}, teff_impl_this_file<0>(), entry, arguments};
    return teff_impl_gpu_reduce(TEFF_IMPL_GPU_CALL(job, result, wait, p...), sizeof(T), Join, wait, result);
  }

  template <int Rank, class T, auto Identity, auto Join>
  static teff_status exact(const char *call, const char *name, bool wait, teff_impl_ranges<Rank> ranges, T *result,
                           P... p) {
    void *arguments[] = {nullptr, &p...};
    const void *const entry = (teff_impl_has_unit_stride(p) && ...)
                                  ? TEFF_IMPL_ENTRY(teff_impl_exact_kernel<Rank, takes_views, Kernel, P...>)
                                  : TEFF_IMPL_ENTRY(teff_impl_exact_kernel<Rank, false, Kernel, P...>);
    const teff_impl_gpu_call job = {{call, name, Rank, ranges.range}, teff_impl_this_file<0>(), entry, arguments};
    return teff_impl_gpu_exact(TEFF_IMPL_GPU_CALL(job, result, wait, p...), wait, result);
  }

  template <class T, auto Identity, auto Join>
  static teff_status scan(const char *call, const char *name, bool wait, teff_range1 range, T *total, P... p) {
    void *arguments[] = {nullptr, &p...};
    const teff_impl_gpu_call job = {{call, name, 1, &range},
                                    teff_impl_this_file<0>(),
                                    TEFF_IMPL_ENTRY(teff_impl_scan_kernel<Kernel, T, Identity, Join, P...>),
                                    arguments};
    return teff_impl_gpu_scan(TEFF_IMPL_GPU_CALL(job, total, wait, p...), sizeof(T), wait, total);
  }
};

#define TEFF_IMPL_LAUNCHER(kernel, ...) teff_impl_launcher<&kernel, TEFF_IMPL_PARAMETERS(kernel, __VA_ARGS__)>
#define TEFF_IMPL_OPS(kernel, reducer, rank) \
  TEFF_IMPL_FOLDED(kernel, reducer, rank), &TEFF_IMPL_IDENTITY(reducer), &TEFF_IMPL_JOIN(reducer)

#define TEFF_IMPL_FOR(call, name, rank, kernel, ranges, ...) \
  (TEFF_IMPL_LAUNCHER(kernel, TEFF_IMPL_INDICES_##rank)::loop<rank>(call, name, {{TEFF_IMPL_LIST ranges}}, __VA_ARGS__))

// clang-format off
#define TEFF_IMPL_REDUCE(call, name, rank, kernel, reducer, wait, ranges, ...)                                         \
  (TEFF_IMPL_LAUNCHER(kernel, TEFF_IMPL_INDICES_##rank, TEFF_IMPL_FOLDED(kernel, reducer, rank) *)                     \
       ::TEFF_IMPL_IF_EXACT(reducer, exact, reduce)<rank, TEFF_IMPL_OPS(kernel, reducer, rank)>                        \
       (call, name, wait, {{TEFF_IMPL_LIST ranges}}, __VA_ARGS__))

#define TEFF_IMPL_SCAN(call, name, kernel, reducer, wait, range, ...)                                                  \
  (TEFF_IMPL_LAUNCHER(kernel, teff_index, TEFF_IMPL_FOLDED(kernel, reducer, 1) *, bool)                                \
       ::scan<TEFF_IMPL_OPS(kernel, reducer, 1)>(call, name, wait, range, __VA_ARGS__))
// clang-format on

#endif
