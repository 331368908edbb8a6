/* teff_team_reduce on the GPU. Member r owns the lanes that equal r modulo the team's size. Halving joins those first,
   so each member makes one node of the tree alone, and the members then halve their nodes together. */
#ifndef TEFF_GPU_TEAM_REDUCE_H
#define TEFF_GPU_TEAM_REDUCE_H

#include <teff/gpu/team.h>

/* The most that a member's lanes may take to be folded side by side. One kernel serves every team size, and has the
   registers of its hungriest path. */
enum { TEFF_IMPL_TEAM_REGISTER_BYTES = 64 };

template <auto Kernel, class T, auto Identity, auto Join, class... P> struct teff_impl_team_reduction {
  static constexpr bool small = sizeof(T) <= TEFF_IMPL_TEAM_SMALL_VALUE;

  /* Halves the nodes of a part of `width` members, and gives the root to each. */
  static __device__ __forceinline__ T halve(T node, int rank, int width) {
    constexpr int unroll = small ? 5 : 1;
#pragma unroll unroll
    for (int half = TEFF_IMPL_TEAM_PART / 2; half; half /= 2) {
      if (half >= width) continue;
      const T later = teff_impl_part_shuffle(node, rank + half, width);
      if ((rank & (width - 1)) < half) Join(&node, &later);
    }
    return teff_impl_part_shuffle(node, 0, width);
  }

  /* The same for a constant width, in which the distances take no registers. */
  template <int Size> static __device__ __forceinline__ T halve_all(T node) {
    using Words = teff_impl_words<T>;
#pragma unroll
    for (int half = Size / 2; half; half /= 2) {
      Words words = Words::of(node);
#pragma unroll
      for (int w = 0; w < Words::count; w++) words.word[w] = teff_impl_vendor_part_swap(words.word[w], half, Size);
      const T later = words.value();
      Join(&node, &later);
    }
    return Size > 1 ? teff_impl_part_shuffle(node, 0, Size) : node;
  }

  /* A member's items in one row, if it has them. The first is `rest` before the range's end. */
  template <int Size, int Own>
  static __device__ __forceinline__ void fold_row(T *lane, teff_index end, teff_index rest, const P &...arguments) {
#pragma unroll
    for (int k = 0; k < Own; k++)
      if (k * Size < (int)rest) Kernel(end - rest + k * Size, &lane[k], arguments...);
  }

  /* The loops count down to the end, which saves a sparse product registers and so fits more teams. */
  template <int Size, int Own>
  static __device__ __forceinline__ void fold_many(T *lane, teff_index end, teff_index rest, const P &...arguments) {
    /* Whole rows have no checks, so their loads overlap. */
#pragma unroll 1
    for (; rest > Size * (Own - 1); rest -= Size * Own)
#pragma unroll
      for (int k = 0; k < Own; k++) Kernel(end - rest + k * Size, &lane[k], arguments...);
    fold_row<Size, Own - 1>(lane, end, rest, arguments...);
  }

  template <int Size, int Own>
  static __device__ __forceinline__ void fold_few(T *lane, teff_index end, int rest, const P &...arguments) {
    /* A short range is one row. Ahead of the loop, its loads can use the registers that the lanes do not need yet. */
    if constexpr (Own > 2) {
      fold_row<Size, Own>(lane, end, rest, arguments...);
      rest -= Size * Own;
    }
#pragma unroll 1
    for (; rest > 0; rest -= Size * Own) fold_row<Size, Own>(lane, end, rest, arguments...);
  }

  /* The node over every `Step`-th lane. */
  template <int Step, int Own> static __device__ __forceinline__ T own_node(const T *lane) {
    if constexpr (Step == Own) {
      return *lane;
    } else {
      T node = own_node<2 * Step, Own>(lane);
      const T later = own_node<2 * Step, Own>(lane + Step);
      Join(&node, &later);
      return node;
    }
  }

  /* The fast way, if the team has `Size` members and the order `Lanes` lanes: all of a member's lanes in registers. */
  template <int Size, int Lanes>
  static __device__ __forceinline__ T side_by_side(int rank, teff_impl_team_items items, const P &...arguments) {
    constexpr int own = Lanes / Size;
    T lane[own];
#pragma unroll
    for (int k = 0; k < own; k++) Identity(&lane[k]);
    const teff_index end = items.begin + items.count, rest = items.count - rank;
    if constexpr (Lanes == TEFF_IMPL_TEAM_MANY_LANES)
      fold_many<Size, own>(lane, end, rest, arguments...);
    else
      fold_few<Size, own>(lane, end, (int)rest, arguments...);
    return halve_all<Size>(own_node<1, own>(lane));
  }

  /* A member's node, from one lane after another. In bit-reversed order, the lanes that halving joins are neighbours,
     and a node waits in `pending` for its sibling. */
  static __device__ __forceinline__ T one_by_one(teff_team team, teff_impl_team_items items, int lanes,
                                                 const P &...arguments) {
    const int log2_lanes = (int)__ffs(lanes) - 1;
    teff_impl_team_stack<T, small ? 8 : 5> pending;
    T node;
    for (int lane = team.impl_rank;;) {
      Identity(&node);
      const teff_index rows = (items.count - lane + lanes - 1) >> log2_lanes;
      constexpr int unroll = small ? 4 : 1;
#pragma unroll unroll
      for (teff_index row = 0; row < rows; row++) Kernel(items.begin + lane + row * lanes, &node, arguments...);
      int level = 0, half = lanes / 2;
#pragma unroll 1
      for (; half >= team.impl_size && (lane & half); lane -= half, half /= 2)
        teff_impl_team_prepend<Join>(pending.at[level++], &node);
      if (half < team.impl_size) return node;
      pending.at[level] = node;
      lane += half;
    }
  }

  /* The node over the posted values that equal `slot` modulo `Step`. */
  template <int Step> static __device__ __forceinline__ T gather(int slot, int posted) {
    if constexpr (Step < TEFF_IMPL_TEAM_MANY_LANES) {
      if (Step < posted) {
        T node = gather<2 * Step>(slot, posted);
        const T later = gather<2 * Step>(slot + Step, posted);
        Join(&node, &later);
        return node;
      }
    }
    return teff_impl_team_posted<T>(slot);
  }

  static __device__ __forceinline__ T any_size(teff_team team, teff_impl_team_items items, const P &...arguments) {
    const int thread = teff_impl_team_thread(team), rank = teff_impl_joining_rank(team), size = team.impl_size;
    const int lanes =
        teff_impl_team_has_many_lanes(items.count, sizeof(T)) ? TEFF_IMPL_TEAM_MANY_LANES : TEFF_IMPL_TEAM_FEW_LANES;
    const int owners = min(size, lanes), width = min(size, (int)TEFF_IMPL_TEAM_PART);
    if (team.impl_rank >= owners) items.count = 0;
    T node = one_by_one(team, items, lanes, arguments...);
    teff_impl_line_up(team, &node);
    if constexpr (small) {
      /* Every part finishes the tree for itself, which saves a second exchange. */
      if (size > width) {
        teff_impl_team_post(node, thread, thread < owners);
        node = gather<TEFF_IMPL_TEAM_PART>(rank % TEFF_IMPL_TEAM_PART, owners);
      }
      return halve(node, rank, width);
    } else {
      if (rank < width) node = halve(node, rank, width);
      if (size == width) return node;
      teff_impl_team_post(node, 0, thread == 0);
      return teff_impl_team_posted<T>(0);
    }
  }

  /* Tries each pair of a size and a number of lanes. With the hungriest first, a dense product keeps to 64 registers.
   */
  template <int Size, int Lanes, int... Others>
  static __device__ __forceinline__ T fastest(teff_team team, teff_impl_team_items items, const P &...arguments) {
    if constexpr (small && Lanes / Size * sizeof(T) <= TEFF_IMPL_TEAM_REGISTER_BYTES) {
      const bool many = teff_impl_team_has_many_lanes(items.count, sizeof(T));
      if (team.impl_size == Size && team.impl_lanes == 1 && many == (Lanes == TEFF_IMPL_TEAM_MANY_LANES))
        return side_by_side<Size, Lanes>(team.impl_thread, items, arguments...);
    }
    if constexpr (sizeof...(Others) > 0)
      return fastest<Others...>(team, items, arguments...);
    else
      return any_size(team, items, arguments...);
  }

  /* Each fast way costs a copy of the kernel for each of a member's lanes. That is too dear for a kernel that takes
     the team, and so is likely to hold a vector reduction. */
  static __device__ __forceinline__ void run(teff_team team, teff_impl_team_items items, T *result,
                                             const P &...arguments) {
    constexpr int few = TEFF_IMPL_TEAM_FEW_LANES, many = TEFF_IMPL_TEAM_MANY_LANES;
    if constexpr ((__is_same(P, teff_team) || ...))
      *result = any_size(team, items, arguments...);
    else
      *result = fastest<32, many, 4, few, 8, few, 16, few, 32, few>(team, items, arguments...);
  }
};

#endif
