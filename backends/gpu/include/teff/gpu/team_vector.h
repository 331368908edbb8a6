/* teff_vector_reduce and teff_vector_scan on the GPU, where a member's threads act as a small team. */
#ifndef TEFF_GPU_TEAM_VECTOR_H
#define TEFF_GPU_TEAM_VECTOR_H

#include <teff/gpu/team_reduce.h>
#include <teff/gpu/team_scan.h>

/* The limit only lets the compiler drop the code for large teams. */
TEFF_KERNEL teff_team teff_impl_lanes_as_team(teff_team team) {
  const int lane = teff_impl_vector_lane(team);
  return teff_team{0, nullptr, nullptr, nullptr, lane, min(team.impl_lanes, (int)TEFF_IMPL_TEAM_PART), 1, lane};
}

template <auto Kernel, class T, auto Identity, auto Join, class... P> struct teff_impl_vector_reduction {
  using as_team = teff_impl_team_reduction<Kernel, T, Identity, Join, P...>;
  enum { FEW = TEFF_IMPL_VECTOR_FEW_LANES, MANY = TEFF_IMPL_VECTOR_MANY_LANES };

  /* As a team's, but with constant distances, which take no registers in the loop around it. */
  template <int Size> static __device__ __forceinline__ T halve(T node) {
    using Words = teff_impl_words<T>;
#pragma unroll
    for (int half = Size / 2; half; half /= 2) {
      Words words = Words::of(node);
#pragma unroll
      for (int w = 0; w < Words::count; w++) words.word[w] = teff_impl_vendor_part_swap(words.word[w], half, Size);
      const T later = words.value();
      Join(&node, &later);
    }
    return Size > 1 ? teff_impl_team_shuffle(node, 0, Size) : node;
  }

  /* Folds a thread's next `Count` items, as far as it has them. The loads of four overlap, and more would cost every
     path registers. */
  template <int Size, int Own, int Count, int Done = 0>
  static __device__ __forceinline__ void fold(T *lane, teff_index first, int rest, const P &...arguments) {
#pragma unroll
    for (int k = Done; k < (Count < Done + 4 ? Count : Done + 4); k++)
      if (k * Size < rest) Kernel(first + k * Size, &lane[k % Own], arguments...);
    if constexpr (Done + 4 < Count)
      if ((Done + 4) * Size < rest) fold<Size, Own, Count, Done + 4>(lane, first, rest, arguments...);
  }

  /* The fast way, if `Size` threads own the order's `Lanes` lanes. */
  template <int Size, int Lanes>
  static __device__ __forceinline__ bool side_by_side(teff_team threads, teff_impl_team_items items, T *result,
                                                      const P &...arguments) {
    constexpr int own = Lanes / Size, step = own < 4 ? 4 : own;
    if constexpr (as_team::small && own * sizeof(T) <= TEFF_IMPL_TEAM_REGISTER_BYTES) {
      if (threads.impl_size != Size) return false;
      T lane[own];
#pragma unroll
      for (int k = 0; k < own; k++) Identity(&lane[k]);
      const teff_index end = items.begin + items.count;
      if constexpr (Lanes == MANY) {
        teff_index rest = items.count - threads.impl_rank;
#pragma unroll 1
        for (; rest > Size * (step - 1); rest -= Size * step)
          fold<Size, own, step>(lane, end - rest, Size * step, arguments...);
        fold<Size, own, step - 1>(lane, end - rest, (int)rest, arguments...);
      } else {
#pragma unroll 1
        for (int rest = (int)items.count - threads.impl_rank; rest > 0; rest -= Size * step)
          fold<Size, own, step>(lane, end - rest, rest, arguments...);
      }
      *result = halve<Size>(as_team::template own_node<1, own>(lane));
      return true;
    } else {
      return false;
    }
  }

  /* With more threads than lanes, the first threads' root goes to all. */
  static __device__ __forceinline__ void reduce(teff_team threads, teff_impl_team_items items, T *result,
                                                const P &...arguments) {
    const bool many = teff_impl_vector_has_many_lanes(items.count);
    const int lanes = many ? MANY : FEW, length = threads.impl_size;
    if (threads.impl_rank >= lanes) items.count = 0;
    threads.impl_size = min(length, lanes);
    const bool done = many ? side_by_side<8, MANY>(threads, items, result, arguments...) ||
                                 side_by_side<16, MANY>(threads, items, result, arguments...) ||
                                 side_by_side<32, MANY>(threads, items, result, arguments...)
                           : side_by_side<1, FEW>(threads, items, result, arguments...) ||
                                 side_by_side<2, FEW>(threads, items, result, arguments...) ||
                                 side_by_side<4, FEW>(threads, items, result, arguments...) ||
                                 side_by_side<8, FEW>(threads, items, result, arguments...);
    if (!done)
      *result = as_team::halve(as_team::one_by_one(threads, items, lanes, arguments...), threads.impl_rank,
                               threads.impl_size);
    if (length > lanes) *result = teff_impl_team_shuffle(*result, 0, length);
  }

  static __device__ __forceinline__ void run(teff_team team, teff_impl_team_items items, T *result,
                                             const P &...arguments) {
    *team.impl_apart = true;
    reduce(teff_impl_lanes_as_team(team), items, result, arguments...);
    *team.impl_apart = false;
  }
};

template <auto Kernel, class T, auto Identity, auto Join, class... P>
TEFF_KERNEL void teff_impl_vector_scan(teff_team team, teff_impl_team_items items, T *total, const P &...arguments) {
  *team.impl_apart = true;
  teff_impl_team_scan<Kernel, T, Identity, Join, P...>(teff_impl_lanes_as_team(team), items, total, arguments...);
  *team.impl_apart = false;
}

#endif
