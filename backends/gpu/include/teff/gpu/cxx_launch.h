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

template <class T> inline constexpr bool teff_impl_is_pointer = false;
template <class T> inline constexpr bool teff_impl_is_pointer<T *> = true;

/* Two files may each have a struct of the same name, as C allows. */
namespace {

/* Where a record has each argument. */
template <class... P> struct teff_impl_layout {
  teff_impl_gpu_parameter of[sizeof...(P) + 1] = {};
  size_t bytes = 0;

  constexpr teff_impl_layout() {
    [[maybe_unused]] teff_impl_gpu_parameter *next = of;
    ((*next++ = place(sizeof(P), alignof(P) < 8 ? 8 : alignof(P), teff_impl_is_pointer<P>)), ...);
  }

  constexpr teff_impl_gpu_parameter place(size_t size, size_t alignment, bool is_pointer) {
    bytes = (bytes + alignment - 1) / alignment * alignment + size;
    return {(uint16_t)(bytes - size), (uint16_t)size, is_pointer};
  }
};

template <class... P> struct teff_impl_parameters {
  static constexpr teff_impl_layout<P...> layout = {};
  static_assert(sizeof...(P) <= 64, "a launch takes at most 64 arguments");
  TEFF_IMPL_ARGUMENTS_FIT((0 + ... + TEFF_IMPL_ARGUMENT_BYTES(P)));
  TEFF_IMPL_PARAMETERS_ARE_BYTES((true && ... && TEFF_IMPL_IS_BYTES(P)));

  static teff_impl_gpu_kernel describe(teff_impl_kind kind, const void *entry, size_t value_bytes = 0,
                                       void (*join)(void *, const void *) = nullptr) {
    return {{kind, value_bytes, layout.bytes}, layout.of, join, entry, nullptr, nullptr, 0, nullptr};
  }

  template <class Run>
  static teff_status pack(Run then, teff_impl_launch launch, const teff_impl_gpu_kernel &kernel, void *result,
                          bool wait, const P &...p) {
    alignas(64) char packed[layout.bytes + 1];
    [[maybe_unused]] const teff_impl_gpu_parameter *next = layout.of;
    // NOLINTNEXTLINE(bugprone-undefined-memory-manipulation): only its assignment is not trivial
    (memcpy(packed + next++->offset, &p, sizeof p), ...);
    const teff_impl_record record = {launch, &kernel.common, packed, result, wait, nullptr};
    return then(&record);
  }

  static teff_status run(teff_impl_launch launch, const teff_impl_gpu_kernel &kernel, void *result, bool wait,
                         const P &...p) {
    return pack(teff_impl_run, launch, kernel, result, wait, p...);
  }
};

} // namespace

/* The descriptor of a kernel of this file. */
#define TEFF_IMPL_DESCRIBED(...) teff_impl_in_this_file<0>(teff_impl_parameters<P...>::describe(__VA_ARGS__))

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
#define TEFF_IMPL_INDICES_4 teff_index, TEFF_IMPL_INDICES_3
#define TEFF_IMPL_INDICES_5 teff_index, TEFF_IMPL_INDICES_4
#define TEFF_IMPL_INDICES_6 teff_index, TEFF_IMPL_INDICES_5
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
  using teff_impl_parameters<P...>::run;
  template <int Rank, bool Left> using plain = teff_impl_shape<Rank, Left>;
  template <int Rank, bool Left> using unit = teff_impl_shape<Rank, Left, (teff_impl_is_view<P> || ...)>;

  /* `kernels` has one for each of those shapes. */
  template <int Rank, bool Left>
  static teff_status run_box(const char *call, const char *name, teff_impl_ranges<Rank> &ranges,
                             const teff_impl_gpu_kernel *kernels, void *result, bool wait, const P &...p) {
    TEFF_IMPL_ARGUMENTS_FIT_RANK(Rank, (0 + ... + TEFF_IMPL_ARGUMENT_BYTES(P)));
    ranges.range->left = Left;
    return run({call, name, Rank, ranges.range}, kernels[(teff_impl_has_unit_stride<Left>(p) && ...)], result, wait,
               p...);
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
    return run_box<Rank, Left>(call, name, ranges, kernels, nullptr, false, p...);
  }

  template <int Rank, bool Left, class T, auto Identity, auto Join>
  static teff_status reduce(const char *call, const char *name, bool wait, teff_impl_ranges<Rank> ranges, T *result,
                            P... p) {
    static const teff_impl_gpu_kernel kernels[] = {
        TEFF_IMPL_DESCRIBED(
            TEFF_IMPL_KIND_REDUCE,
            TEFF_IMPL_ENTRY(teff_impl_reduce_kernel<plain<Rank, Left>, Kernel, T, Identity, Join, P...>), sizeof(T),
            Join),
        TEFF_IMPL_DESCRIBED(TEFF_IMPL_KIND_REDUCE,
                            TEFF_IMPL_ENTRY(teff_impl_reduce_kernel<unit<Rank, Left>, Kernel, T, Identity, Join, P...>),
                            sizeof(T), Join)};
    return run_box<Rank, Left>(call, name, ranges, kernels, result, wait, p...);
  }

  template <int Rank, bool Left, class T, auto Identity, auto Join>
  static teff_status exact(const char *call, const char *name, bool wait, teff_impl_ranges<Rank> ranges, T *result,
                           P... p) {
    static const teff_impl_gpu_kernel kernels[] = {
        TEFF_IMPL_DESCRIBED(TEFF_IMPL_KIND_EXACT,
                            TEFF_IMPL_ENTRY(teff_impl_exact_kernel<plain<Rank, Left>, Kernel, P...>), sizeof(T)),
        TEFF_IMPL_DESCRIBED(TEFF_IMPL_KIND_EXACT,
                            TEFF_IMPL_ENTRY(teff_impl_exact_kernel<unit<Rank, Left>, Kernel, P...>), sizeof(T))};
    return run_box<Rank, Left>(call, name, ranges, kernels, result, wait, p...);
  }

  template <teff_impl_kind Kind, class T, auto Identity, auto Join>
  static teff_status array(const char *call, const char *name, bool wait, teff_impl_ranges<2> ranges,
                           teff_impl_offsets offsets, T *results, P... p) {
    static const teff_impl_gpu_kernel kernel = TEFF_IMPL_DESCRIBED(
        Kind,
        TEFF_IMPL_ENTRY(teff_impl_array_kernel<Kind == TEFF_IMPL_KIND_ARRAY_SCAN, Kernel, T, Identity, Join, P...>),
        sizeof(T));
    const auto then = [offsets](const teff_impl_record *record) { return teff_impl_run_array(record, offsets); };
    return teff_impl_parameters<P...>::pack(then, {call, name, 2, ranges.range}, kernel, results, wait, p...);
  }

  template <class T, auto Identity, auto Join>
  static teff_status scan(const char *call, const char *name, bool wait, teff_range1 range, T *total, P... p) {
    static const teff_impl_gpu_kernel kernel = TEFF_IMPL_DESCRIBED(
        TEFF_IMPL_KIND_SCAN, TEFF_IMPL_ENTRY(teff_impl_scan_kernel<Kernel, T, Identity, Join, P...>), sizeof(T));
    return run({call, name, 1, &range}, kernel, total, wait, p...);
  }
};

#define TEFF_IMPL_LAUNCHER(kernel, ...) teff_impl_launcher<&kernel, TEFF_IMPL_PARAMETERS(kernel, __VA_ARGS__)>
#define TEFF_IMPL_OPS(kernel, reducer, rank) \
  TEFF_IMPL_FOLDED(kernel, reducer, rank), &TEFF_IMPL_IDENTITY(reducer), &TEFF_IMPL_JOIN(reducer)

#define TEFF_IMPL_FOR(call, name, rank, left, kernel, ranges, ...)                                               \
  (TEFF_IMPL_LAUNCHER(kernel, TEFF_IMPL_INDICES_##rank)::loop<rank, left>(call, name, {{TEFF_IMPL_LIST ranges}}, \
                                                                          __VA_ARGS__))

// clang-format off
#define TEFF_IMPL_REDUCE(call, name, rank, left, kernel, reducer, wait, ranges, ...)                                   \
  (TEFF_IMPL_LAUNCHER(kernel, TEFF_IMPL_INDICES_##rank, TEFF_IMPL_FOLDED(kernel, reducer, rank) *)                     \
       ::TEFF_IMPL_IF_EXACT(reducer, exact, reduce)<rank, left, TEFF_IMPL_OPS(kernel, reducer, rank)>                  \
       (call, name, wait, {{TEFF_IMPL_LIST ranges}}, __VA_ARGS__))

#define TEFF_IMPL_SCAN(call, name, kernel, reducer, wait, range, ...)                                                  \
  (TEFF_IMPL_LAUNCHER(kernel, teff_index, TEFF_IMPL_FOLDED(kernel, reducer, 1) *, bool)                                \
       ::scan<TEFF_IMPL_OPS(kernel, reducer, 1)>(call, name, wait, range, __VA_ARGS__))

#define TEFF_IMPL_FINAL_ARRAY
#define TEFF_IMPL_FINAL_ARRAY_SCAN , bool
#define TEFF_IMPL_ARRAY(call, name, kind, left, kernel, reducer, wait, ranges, ...)                                    \
  (TEFF_IMPL_LAUNCHER(kernel, TEFF_IMPL_INDICES_2, TEFF_IMPL_FOLDED(kernel, reducer, 2) * TEFF_IMPL_FINAL_##kind)      \
       ::array<TEFF_IMPL_KIND_##kind, TEFF_IMPL_OPS(kernel, reducer, 2)>                                               \
       (call, name, wait, {{TEFF_IMPL_LIST ranges}}, __VA_ARGS__))
// clang-format on

#endif
