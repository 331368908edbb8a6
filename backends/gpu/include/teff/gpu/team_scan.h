/* teff_team_scan on the GPU, in steps of one item a member. A large team takes a tile in each part. A small one takes
   a tile in several steps, and keeps the totals of the tile's finished blocks. */
#ifndef TEFF_GPU_TEAM_SCAN_H
#define TEFF_GPU_TEAM_SCAN_H

#include <teff/gpu/team.h>

static_assert(TEFF_IMPL_TEAM_PART == (int)TEFF_IMPL_TEAM_FEW_LANES, "a part scans one tile");

/* Makes each member's value its inclusive prefix within the part. */
template <auto Join, class T> TEFF_KERNEL void teff_impl_team_scan_part(T *value, int rank, int width) {
  constexpr int unroll = sizeof(T) <= TEFF_IMPL_TEAM_SMALL_VALUE ? 5 : 1;
#pragma unroll unroll
  for (int span = 1; span < TEFF_IMPL_TEAM_PART; span *= 2) {
    if (span >= width) continue;
    const T left = teff_impl_part_shuffle(*value, (rank & -span) - 1, width);
    if (rank & span) teff_impl_team_prepend<Join>(left, value);
  }
}

/* Extends a small team's prefixes back to the start of the tile, which is `offset` items before the step. */
template <auto Join, class T> TEFF_KERNEL void teff_impl_team_scan_blocks(T *value, T *blocks, int offset, int size) {
  bool kept = false;
#pragma unroll 1
  for (int span = size; span < TEFF_IMPL_TEAM_PART; span *= 2, blocks++) {
    if (offset & span) {
      teff_impl_team_prepend<Join>(*blocks, value);
    } else if (!kept) {
      *blocks = teff_impl_part_shuffle(*value, size - 1, size);
      kept = true;
    }
  }
}

template <auto Kernel, class T, auto Identity, auto Join, class... P>
TEFF_KERNEL void teff_impl_team_scan(teff_team team, teff_impl_team_items items, T *total, const P &...arguments) {
  constexpr int part = TEFF_IMPL_TEAM_PART, exchange = TEFF_IMPL_TEAM_EXCHANGE_PARTS * TEFF_IMPL_TEAM_PART_BYTES;
  constexpr bool all_parts_fit = sizeof(T) * (TEFF_IMPL_TEAM_MAX_SIZE / part) <= exchange;
  const int item = team.impl_rank, rank = teff_impl_joining_rank(team), size = team.impl_size, width = min(size, part);
  const int step = all_parts_fit ? size : min(size, TEFF_IMPL_TEAM_EXCHANGE_PARTS * part);
  teff_impl_team_stack<T, 5> blocks;
  T done, carry; /* the folds of the finished items and of the finished tiles */
  Identity(&done);
  carry = done;
  for (teff_index first = 0; first < items.count; first += step) {
    const int count = (int)teff_impl_lesser(step, items.count - first);
    T value, start = done; /* the prefix of the part's first item */
    Identity(&value);
    if (item < count) Kernel(items.begin + first + item, &value, false, arguments...);
    teff_impl_line_up(team, &value);
    teff_impl_team_scan_part<Join>(&value, rank, width);

    if (size > part) {
      teff_impl_team_post(value, rank / part,
                          teff_impl_team_thread(team) < count && (rank % part == part - 1 || rank == count - 1));
#pragma unroll 1
      for (int tile = 0; tile * part < count; tile++) {
        if (tile == rank / part) start = done;
        const T later = teff_impl_team_posted<T>(tile);
        Join(&done, &later);
      }
      carry = start;
    } else {
      if (first % part == 0) carry = done;
      teff_impl_team_scan_blocks<Join>(&value, blocks.at, (int)(first % part), size);
    }
    teff_impl_team_prepend<Join>(carry, &value);
    if (size <= part) done = teff_impl_part_shuffle(value, count - 1, size);

    value = teff_impl_part_shuffle(value, rank - 1, width);
    if (rank % part == 0) value = start;
    teff_impl_hand_back(team, &value);
    if (item < count) Kernel(items.begin + first + item, &value, true, arguments...);
  }
  if (total) *total = done;
}

#endif
