/* Teams on the GPU. Teams of up to 32 members share a block, and meet only at their own shuffles and barriers. A larger
   team has a block to itself, whose shared memory starts with an exchange for its parts of 32. */
#ifndef TEFF_GPU_TEAM_H
#define TEFF_GPU_TEAM_H

#include <teff/core/team_base.h>
#include <teff/gpu/mark.h>
#include <teff/gpu/words.h>

/* The exchange holds a small value for each member of the first 8 parts, or any value for each of those parts. */
enum { TEFF_IMPL_TEAM_PART = 32, TEFF_IMPL_TEAM_EXCHANGE_PARTS = 8, TEFF_IMPL_TEAM_PART_BYTES = 1024 };
static_assert(TEFF_IMPL_TEAM_PART_BYTES >= (int)TEFF_IMPL_MAX_VALUE_BYTES, "a part can post any value");

/* The teams that one grid covers. */
typedef struct {
  teff_index begin;
  uint32_t count, block_teams, log2_size;
  uint32_t scratch_offset, scratch_stride, mark;
} teff_impl_gpu_league;

TEFF_IMPL_INLINE int teff_impl_team_rank(teff_team team) { return team.impl_rank; }
TEFF_IMPL_INLINE int teff_impl_team_size(teff_team team) { return team.impl_size; }

TEFF_KERNEL void teff_impl_team_barrier(teff_team team) {
  if (team.impl_size > TEFF_IMPL_TEAM_PART)
    __syncthreads();
  else
    teff_impl_vendor_part_barrier(team.impl_size);
}

/* The value of the member at `source`, modulo `width`, in the caller's part. */
template <class T> TEFF_KERNEL T teff_impl_team_shuffle(const T &value, int source, int width) {
  using Words = teff_impl_words<T>;
  Words words = Words::of(value);
#pragma unroll Words::unroll
  for (int w = 0; w < Words::count; w++)
    words.word[w] = teff_impl_vendor_part_shuffle(words.word[w], source & (width - 1), width);
  return words.value();
}

template <class T> TEFF_KERNEL uint32_t *teff_impl_team_slot(int slot) {
  return (uint32_t *)teff_impl_vendor_shared() + slot * teff_impl_words<T>::count;
}

/* All members of a large team call this, and can then read what was posted. The first barrier is for the readers of
   the last exchange. */
template <class T> TEFF_KERNEL void teff_impl_team_post(const T &value, int slot, bool posts) {
  __syncthreads();
  if (posts) teff_impl_store_words(teff_impl_team_slot<T>(slot), value);
  __syncthreads();
}

template <class T> TEFF_KERNEL T teff_impl_team_posted(int slot) {
  return teff_impl_load_words<T>(teff_impl_team_slot<T>(slot));
}

/* Values that are indexed at run time, and so lie in local memory. nvcc merges plain arrays of one type when it
   inlines, which would drag others there too. */
template <class T, int Count> struct teff_impl_team_stack { T at[Count]; };

/* *value = left joined with *value. */
template <auto Join, class T> TEFF_KERNEL void teff_impl_team_prepend(T left, T *value) {
  Join(&left, value);
  *value = left;
}

/* Without the bounds nvcc keeps to 48 registers by issuing a reduction's loads one after another, which costs a dense
   matrix-vector product a fifth of its speed. Blocks of 512 leave a heavy kernel 128 registers. */
template <auto Kernel, class... P>
static __global__ __launch_bounds__(512, 1) void teff_impl_teams_kernel(const teff_impl_gpu_league league,
                                                                        P... arguments) {
  const uint32_t size = 1u << league.log2_size, place = threadIdx.x >> league.log2_size;
  const uint32_t number = blockIdx.x * league.block_teams + place;
  if (number >= league.count) return;
  *teff_impl_block_mark() = league.mark;
  char *const scratch = teff_impl_vendor_shared() + (league.scratch_offset + place * league.scratch_stride);
  Kernel(teff_team{league.begin + number, scratch, (int)(threadIdx.x & (size - 1)), (int)size}, arguments...);
}

#endif
