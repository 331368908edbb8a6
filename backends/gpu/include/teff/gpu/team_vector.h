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
  static __device__ __forceinline__ T side_by_side(int rank, teff_impl_team_items items, const P &...arguments) {
    constexpr int own = Lanes / Size, step = own < 4 ? 4 : own;
    T lane[own];
#pragma unroll
    for (int k = 0; k < own; k++) Identity(&lane[k]);
    const teff_index end = items.begin + items.count;
    if constexpr (Lanes == MANY) {
      teff_index rest = items.count - rank;
#pragma unroll 1
      for (; rest > Size * (step - 1); rest -= Size * step)
        fold<Size, own, step>(lane, end - rest, Size * step, arguments...);
      fold<Size, own, step - 1>(lane, end - rest, (int)rest, arguments...);
    } else {
#pragma unroll 1
      for (int rest = (int)items.count - rank; rest > 0; rest -= Size * step)
        fold<Size, own, step>(lane, end - rest, rest, arguments...);
    }
    return as_team::template halve_all<Size>(as_team::template own_node<1, own>(lane));
  }

  /* Tries each pair of a size and a number of lanes. */
  template <int Size, int Lanes, int... Others>
  static __device__ __forceinline__ T fastest(teff_team threads, teff_impl_team_items items, int lanes,
                                              const P &...arguments) {
    if constexpr (as_team::small && Lanes / Size * sizeof(T) <= TEFF_IMPL_TEAM_REGISTER_BYTES)
      if (lanes == Lanes && threads.impl_size == Size)
        return side_by_side<Size, Lanes>(threads.impl_rank, items, arguments...);
    if constexpr (sizeof...(Others) > 0)
      return fastest<Others...>(threads, items, lanes, arguments...);
    else
      return as_team::halve(as_team::one_by_one(threads, items, lanes, arguments...), threads.impl_rank,
                            threads.impl_size);
  }

  /* With more threads than the order has lanes, the first threads' root goes to all. */
  static __device__ __forceinline__ void run(teff_team team, teff_impl_team_items items, T *result,
                                             const P &...arguments) {
    teff_team threads = teff_impl_lanes_as_team(team);
    const int lanes = teff_impl_vector_has_many_lanes(items.count) ? MANY : FEW, length = threads.impl_size;
    if (threads.impl_rank >= lanes) items.count = 0;
    threads.impl_size = min(length, lanes);
    *team.impl_apart = true;
    const T root =
        fastest<2, FEW, 4, FEW, 8, FEW, 1, FEW, 8, MANY, 16, MANY, 32, MANY>(threads, items, lanes, arguments...);
    *team.impl_apart = false;
    *result = length > lanes ? teff_impl_part_shuffle(root, 0, length) : root;
  }
};

template <auto Kernel, class T, auto Identity, auto Join, class... P>
TEFF_KERNEL void teff_impl_vector_scan(teff_team team, teff_impl_team_items items, T *total, const P &...arguments) {
  *team.impl_apart = true;
  teff_impl_team_scan<Kernel, T, Identity, Join, P...>(teff_impl_lanes_as_team(team), items, total, arguments...);
  *team.impl_apart = false;
}

#endif
