/* The GPU loops around the kernels of device sources. The device compiler writes a file that includes this and names
   each site, and joins the result with the sources' own code before either is optimised. */
#ifndef TEFF_GPU_SITES_H
#define TEFF_GPU_SITES_H

#include <teff/backend/vendor.h>
#include <teff/core/team.h>
#include <teff/gpu/log.h>
#include <teff/gpu/services.h>

template <size_t Bytes> struct teff_impl_word { typedef uint64_t type; };
template <> struct teff_impl_word<4> { typedef uint32_t type; };
template <> struct teff_impl_word<2> { typedef uint16_t type; };
template <> struct teff_impl_word<1> { typedef uint8_t type; };

/* Stands for a type that only the C side knows. The optimiser would give each byte of an array of them a register. */
template <size_t Bytes, size_t Alignment> struct alignas(Alignment) teff_impl_opaque {
  typedef typename teff_impl_word<Alignment>::type word;
  word words[Bytes ? Bytes / sizeof(word) : 1];
};

/* Gives an item the parameters that each kind of loop passes. */
template <auto Item, class T, class A> struct teff_impl_item_as {
  static __device__ __forceinline__ void fold_1(teff_index i, void *acc, const A &a) { Item(&i, acc, 0, &a); }
  static __device__ __forceinline__ void scan(teff_index i, void *acc, bool final, const A &a) {
    Item(&i, acc, final, &a);
  }
  static __device__ __forceinline__ void scan_2(teff_index i, teff_index j, void *acc, bool final, const A &a) {
    const teff_index at[] = {i, j};
    Item(at, acc, final, &a);
  }
  static __device__ __forceinline__ void fold_2(teff_index i, teff_index j, void *acc, const A &a) {
    scan_2(i, j, acc, false, a);
  }
  static __device__ __forceinline__ void contributor(teff_team team, void *acc, const A &a) {
    Item((const teff_index *)&team, acc, 0, &a);
  }
  static __device__ __forceinline__ void member(teff_team team, const A &a) { contributor(team, nullptr, a); }
};

/* The same in a box, whose indices come fastest first, as the item puts them in its own order. */
template <auto Item, class A, class... I> struct teff_impl_boxed_item {
  static __device__ __forceinline__ void fold(I... indices, void *acc, const A &a) {
    const teff_index at[] = {indices...};
    Item(at, acc, 0, &a);
  }
  static __device__ __forceinline__ void loop(I... indices, const A &a) { fold(indices..., nullptr, a); }
};

// clang-format off
#define TEFF_IMPL_DECLARE_SITE(s, value_bytes, value_alignment, argument_bytes, argument_alignment)                    \
  extern "C" __device__ void s##item(const teff_index *, void *, int, const void *);                                   \
  extern "C" __device__ void s##identity(void *);                                                                      \
  extern "C" __device__ void s##join(void *, const void *);                                                            \
  typedef teff_impl_opaque<value_bytes, value_alignment> s##T;                                                         \
  typedef teff_impl_opaque<argument_bytes, argument_alignment> s##A;                                                   \
  typedef teff_impl_item_as<&s##item, s##T, s##A> s##as;
#define TEFF_IMPL_SITE_OPS(s) s##T, &s##identity, &s##join, s##A

/* A __global__ function is compiled for the device if host code names it. */
#define TEFF_IMPL_EMIT(s, ...) extern "C" const void *s##emit() { return TEFF_IMPL_ENTRY(__VA_ARGS__); }

#define TEFF_IMPL_BOXED(s, rank, part)                                                                                 \
  teff_impl_shape<rank, true>,                                                                                         \
      &teff_impl_boxed_item<&s##item, s##A, TEFF_IMPL_AXES(rank, 0, TEFF_IMPL_TYPE_INDEX)>::part
#define TEFF_IMPL_LOOP_SITE(s, rank) TEFF_IMPL_EMIT(s, teff_impl_for_kernel<TEFF_IMPL_BOXED(s, rank, loop), s##A>)
#define TEFF_IMPL_REDUCE_SITE(s, rank)                                                                                 \
  TEFF_IMPL_EMIT(s, teff_impl_reduce_kernel<TEFF_IMPL_BOXED(s, rank, fold), TEFF_IMPL_SITE_OPS(s)>)
#define TEFF_IMPL_EXACT_SITE(s, rank) TEFF_IMPL_EMIT(s, teff_impl_exact_kernel<TEFF_IMPL_BOXED(s, rank, fold), s##A>)
#define TEFF_IMPL_SCAN_SITE(s, rank) TEFF_IMPL_EMIT(s, teff_impl_scan_kernel<&s##as::scan, TEFF_IMPL_SITE_OPS(s)>)
#define TEFF_IMPL_ARRAY_SITE(s, rank)                                                                                  \
  TEFF_IMPL_EMIT(s, teff_impl_array_kernel<false, &s##as::fold_2, TEFF_IMPL_SITE_OPS(s)>)
#define TEFF_IMPL_ARRAY_SCAN_SITE(s, rank)                                                                             \
  TEFF_IMPL_EMIT(s, teff_impl_array_kernel<true, &s##as::scan_2, TEFF_IMPL_SITE_OPS(s)>)
#define TEFF_IMPL_TEAMS_SITE(s, rank) TEFF_IMPL_EMIT(s, teff_impl_teams_kernel<&s##as::member, s##A>)
#define TEFF_IMPL_LEAGUE_SITE(s, rank)                                                                                 \
  TEFF_IMPL_EMIT(s, teff_impl_league_kernel<&s##as::contributor, TEFF_IMPL_SITE_OPS(s)>)

#define TEFF_IMPL_EXPORT extern "C" __device__ __attribute__((always_inline))

#define TEFF_IMPL_TEAM_SITE(s, ...)                                                                                    \
  TEFF_IMPL_EXPORT void s##call(const teff_team *team, const teff_impl_team_items *items, s##T *out, const s##A *a) {  \
    __VA_ARGS__(*team, *items, out, *a);                                                                               \
  }
#define TEFF_IMPL_TEAM_REDUCE_SITE(s, rank)                                                                            \
  TEFF_IMPL_TEAM_SITE(s, teff_impl_team_reduction<&s##as::fold_1, TEFF_IMPL_SITE_OPS(s)>::run)
#define TEFF_IMPL_TEAM_SCAN_SITE(s, rank)                                                                              \
  TEFF_IMPL_TEAM_SITE(s, teff_impl_team_scan<&s##as::scan, TEFF_IMPL_SITE_OPS(s)>)
#define TEFF_IMPL_VECTOR_REDUCE_SITE(s, rank)                                                                          \
  TEFF_IMPL_TEAM_SITE(s, teff_impl_vector_reduction<&s##as::fold_1, TEFF_IMPL_SITE_OPS(s)>::run)
#define TEFF_IMPL_VECTOR_SCAN_SITE(s, rank)                                                                            \
  TEFF_IMPL_TEAM_SITE(s, teff_impl_vector_scan<&s##as::scan, TEFF_IMPL_SITE_OPS(s)>)

/* What stands for an atomic instruction: `call` is over the cell `p` and the operands `v` and `w`. */
#define TEFF_IMPL_ATOMIC_SERVICE(name, T, call) TEFF_IMPL_EXPORT T name(T *p, T v, T w) { return call; }

TEFF_IMPL_EMIT(teff_impl_bind_, teff_impl_bind_kernel<0>)
// clang-format on

TEFF_IMPL_EXPORT void teff_impl_service_fence(void) { teff_memory_fence(); }

/* AMD's own instruction is not correctly rounded. */
TEFF_IMPL_EXPORT double teff_impl_service_sqrt_f64(double x) { return sqrt(x); }
TEFF_IMPL_EXPORT float teff_impl_service_sqrt_f32(float x) { return sqrtf(x); }

TEFF_IMPL_EXPORT void teff_impl_service_fail(const char *function, const char *text, uint64_t bits, int kind) {
  teff_impl_fail(function, text, teff_impl_fail_value{bits, (teff_impl_fail_value_kind)kind});
}

TEFF_IMPL_EXPORT void teff_impl_service_barrier(int threads) { teff_impl_threads_barrier(threads); }
TEFF_IMPL_EXPORT void teff_impl_service_lanes_barrier(int lanes) { teff_impl_vendor_part_barrier(lanes); }

TEFF_IMPL_EXPORT void teff_impl_service_broadcast(void *value, uint64_t bytes, int thread, int threads, int source) {
  teff_impl_threads_broadcast(value, bytes, thread, threads, source);
}

TEFF_IMPL_EXPORT void teff_impl_service_deposit(void *relay, double term) {
  teff_impl_exact_pass_on((teff_impl_exact_relay *)relay, term);
}

TEFF_IMPL_EXPORT char *teff_impl_service_log(uint64_t bytes) {
  const teff_impl_gpu_reporter to = teff_impl_file_reporter;
  const uint64_t start = teff_atomic_add(to.logged, bytes), room = TEFF_IMPL_LOG_BYTES - sizeof(teff_impl_phrase);
  if (start > room) return nullptr;
  *(volatile uint32_t *)&to.output->written = 1;
  if (start + bytes <= room) return (char *)to.output->phrases + start;
  *(volatile uint32_t *)&to.output->overflowed = 1;
  return nullptr;
}

#endif
