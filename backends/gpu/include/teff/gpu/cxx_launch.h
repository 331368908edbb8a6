/* The launches of a kernel file. Each template reads the kernel's parameters from its type and takes the same, so that
   arguments are converted and checked as in a call. */
#ifndef TEFF_GPU_CXX_LAUNCH_H
#define TEFF_GPU_CXX_LAUNCH_H

#include <teff/gpu/array.h>
#include <teff/gpu/batched_loop.h>
#include <teff/gpu/exact.h>
#include <teff/gpu/failure.h>
#include <teff/gpu/loop.h>
#include <teff/gpu/reduce.h>
#include <teff/gpu/scan.h>
#include <teff/gpu/team_league.h>

template <class T> inline constexpr bool teff_impl_is_pointer = false;
template <class T> inline constexpr bool teff_impl_is_pointer<T *> = true;

/* Two files may each have a struct of the same name, as C allows. */
namespace {

/* Where a record has each argument. */
template <class... P> struct teff_impl_layout {
  teff_impl_field of[sizeof...(P) + 1] = {};
  size_t bytes = 0;

  constexpr teff_impl_layout() {
    [[maybe_unused]] teff_impl_field *next = of;
    ((*next++ = place(sizeof(P), alignof(P) < 8 ? 8 : alignof(P), teff_impl_is_pointer<P>)), ...);
  }

  constexpr teff_impl_field place(size_t size, size_t alignment, bool is_pointer) {
    bytes = (bytes + alignment - 1) / alignment * alignment + size;
    return {(uint16_t)(bytes - size), (uint16_t)size, is_pointer};
  }
};

template <class... P> struct teff_impl_parameters {
  static constexpr teff_impl_layout<P...> layout = {};
  static_assert(sizeof...(P) <= TEFF_IMPL_MOST_ARGUMENTS, "a launch takes at most 64 arguments");
  static constexpr size_t bytes = (0 + ... + TEFF_IMPL_ARGUMENT_BYTES(P));
  TEFF_IMPL_PARAMETERS_ARE_BYTES((true && ... && TEFF_IMPL_IS_BYTES(P)));

  static teff_impl_gpu_kernel describe(teff_impl_kind kind, const void *entry, size_t value_bytes = 0,
                                       void (*join)(void *, const void *) = nullptr) {
    return {{kind, value_bytes, layout.bytes, layout.of}, join, entry, nullptr, nullptr, 0, nullptr};
  }

  static teff_status run(teff_impl_record record, const P &...p) {
    alignas(64) char packed[layout.bytes + 1];
    [[maybe_unused]] const teff_impl_field *next = layout.of;
    // NOLINTNEXTLINE(bugprone-undefined-memory-manipulation): only its assignment is not trivial
    (memcpy(packed + next++->offset, &p, sizeof p), ...);
    record.arguments = packed;
    return teff_impl_set_off(&record);
  }
};

} // namespace

/* The descriptor of a kernel of this file. */
#define TEFF_IMPL_DESCRIBED(...) teff_impl_in_this_file<0>(parameters::describe(__VA_ARGS__))

/* The parameters that follow the leading ones, which Teff passes. */
template <class... Leading> struct teff_impl_kernel_starts_with {
  template <class... P> static TEFF_IMPL_HOST_DEVICE teff_impl_parameters<P...> then(void (*)(Leading..., P...));
  template <class... Wrong> static TEFF_IMPL_HOST_DEVICE auto then(Wrong...) {
    static_assert(sizeof...(Wrong) == 0, "a kernel returns void, and its parameters start with a teff_index for each "
                                         "range, then a pointer to the reducer's type, and in a scan a bool");
  }
};

/* What a kernel folds: the reducer's type, or its twin if `acc` points to that. */
template <class T, class Twin, class... Leading> struct teff_impl_folded {
  template <class... P> static TEFF_IMPL_HOST_DEVICE Twin by(void (*)(Leading..., P...));
  template <class... Other> static TEFF_IMPL_HOST_DEVICE T by(Other...);
};

template <int Rank> struct teff_impl_ranges { teff_range1 range[Rank]; };

template <auto Kernel, class Parameters> struct teff_impl_launcher;

template <auto Kernel, class... P> struct teff_impl_launcher<Kernel, teff_impl_parameters<P...>> {
  using parameters = teff_impl_parameters<P...>;
  template <int Rank, bool Left> using plain = teff_impl_shape<Rank, Left>;
  template <int Rank, bool Left> using unit = teff_impl_shape<Rank, Left, (teff_impl_is_view<P> || ...)>;

  /* `kernels` has one for each of those shapes. */
  template <int Rank, bool Left>
  static teff_status run(const char *call, const char *name, teff_impl_ranges<Rank> &ranges,
                         const teff_impl_gpu_kernel *kernels, void *result, bool wait, teff_impl_offsets offsets,
                         const P &...p) {
    TEFF_IMPL_ARGUMENTS_FIT(Rank, parameters::bytes);
    ranges.range->left = Left;
    const teff_impl_gpu_kernel &kernel = kernels[(teff_impl_has_unit_stride<Left>(p) && ...)];
    return parameters::run({{call, name, Rank, ranges.range}, &kernel.common, nullptr, result, wait, offsets}, p...);
  }

  /* The last range comes on its own, as the macro cannot part it from the arguments. */
  template <int Rank, bool Left>
  static teff_status loop(const char *call, const char *name, teff_impl_ranges<Rank> ranges, teff_range1 last, P... p) {
    static const teff_impl_gpu_kernel kernels[] = {
        TEFF_IMPL_DESCRIBED(TEFF_IMPL_KIND_LOOP,
                            TEFF_IMPL_ENTRY(teff_impl_for_kernel<plain<Rank, Left>, Kernel, P...>)),
        teff_impl_with_batches<Rank, Kernel, P...>(TEFF_IMPL_DESCRIBED(
            TEFF_IMPL_KIND_LOOP, TEFF_IMPL_ENTRY(teff_impl_for_kernel<unit<Rank, Left>, Kernel, P...>)))};
    ranges.range[Rank - 1] = last;
    return run<Rank, Left>(call, name, ranges, kernels, nullptr, false, {}, p...);
  }

  static teff_status teams(const char *call, const char *name, teff_range1 range, P... p) {
    TEFF_IMPL_ARGUMENTS_FIT(1, parameters::bytes);
    static const teff_impl_gpu_kernel kernel =
        TEFF_IMPL_DESCRIBED(TEFF_IMPL_KIND_TEAMS, TEFF_IMPL_ENTRY(teff_impl_teams_kernel<Kernel, P...>));
    return parameters::run({{call, name, 1, &range}, &kernel.common, nullptr, nullptr, false, {}}, p...);
  }

  template <teff_impl_kind Kind, class Shape, class T, auto Identity, auto Join> static const void *entry() {
    if constexpr (Kind == TEFF_IMPL_KIND_REDUCE)
      return TEFF_IMPL_ENTRY(teff_impl_reduce_kernel<Shape, Kernel, T, Identity, Join, P...>);
    else if constexpr (Kind == TEFF_IMPL_KIND_EXACT)
      return TEFF_IMPL_ENTRY(teff_impl_exact_kernel<Shape, Kernel, P...>);
    else if constexpr (Kind == TEFF_IMPL_KIND_SCAN)
      return TEFF_IMPL_ENTRY(teff_impl_scan_kernel<Kernel, T, Identity, Join, P...>);
    else if constexpr (Kind == TEFF_IMPL_KIND_LEAGUE)
      return TEFF_IMPL_ENTRY(teff_impl_league_kernel<Kernel, T, Identity, Join, P...>);
    else
      return TEFF_IMPL_ENTRY(
          teff_impl_array_kernel<Kind == TEFF_IMPL_KIND_ARRAY_SCAN, Kernel, T, Identity, Join, P...>);
  }

  template <teff_impl_kind Kind, int Rank, bool Left, class T, auto Identity, auto Join>
  static teff_status fold(const char *call, const char *name, bool wait, teff_impl_ranges<Rank> ranges,
                          teff_impl_offsets offsets, T *result, P... p) {
    static const teff_impl_gpu_kernel kernels[] = {
        TEFF_IMPL_DESCRIBED(Kind, entry<Kind, plain<Rank, Left>, T, Identity, Join>(), sizeof(T), Join),
        TEFF_IMPL_DESCRIBED(Kind, entry<Kind, unit<Rank, Left>, T, Identity, Join>(), sizeof(T), Join)};
    return run<Rank, Left>(call, name, ranges, kernels, result, wait, offsets, p...);
  }
};

#define TEFF_IMPL_TYPE_INDEX(axis) teff_index
#define TEFF_IMPL_TYPE_TEAM teff_team
#define TEFF_IMPL_TYPE_ACC(T) T *
#define TEFF_IMPL_TYPE_FINAL bool

// clang-format off
#define TEFF_IMPL_PARAMETERS(kind, rank, kernel, T)                                                                    \
  decltype(teff_impl_kernel_starts_with<kind##_TAKES(rank, 0, T, TEFF_IMPL_TYPE)>::then(&kernel))
#define TEFF_IMPL_FOLDED(kind, rank, kernel, reducer)                                                                  \
  decltype(teff_impl_folded<TEFF_IMPL_VALUE_TYPE(reducer), TEFF_IMPL_TWIN_TYPE(reducer),                               \
                            kind##_TAKES(rank, 0, TEFF_IMPL_TWIN_TYPE(reducer), TEFF_IMPL_TYPE)>::by(&kernel))
#define TEFF_IMPL_LAUNCHER(kind, rank, kernel, T)                                                                      \
  teff_impl_launcher<&kernel, TEFF_IMPL_PARAMETERS(kind, rank, kernel, T)>

#define TEFF_IMPL_FOR(call, name, rank, left, kernel, ranges, ...)                                                     \
  (TEFF_IMPL_LAUNCHER(TEFF_IMPL_KIND_LOOP, rank, kernel, void)                                                         \
       ::loop<rank, left>(call, name, {{TEFF_IMPL_LIST ranges}}, __VA_ARGS__))
#define TEFF_IMPL_TEAMS(call, name, kernel, ...)                                                                       \
  (TEFF_IMPL_LAUNCHER(TEFF_IMPL_KIND_TEAMS, 1, kernel, void)::teams(call, name, __VA_ARGS__))
#define TEFF_IMPL_FOLD(kind, call, name, rank, left, kernel, reducer, wait, ranges, ...)                               \
  (TEFF_IMPL_LAUNCHER(kind, rank, kernel, TEFF_IMPL_FOLDED(kind, rank, kernel, reducer))                               \
       ::fold<kind, rank, left, TEFF_IMPL_FOLDED(kind, rank, kernel, reducer), &TEFF_IMPL_IDENTITY(reducer),           \
              &TEFF_IMPL_JOIN(reducer)>(call, name, wait, {{TEFF_IMPL_LIST ranges}}, __VA_ARGS__))
// clang-format on

#endif
