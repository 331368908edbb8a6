/* Teams on the GPU. Teams of up to 32 threads share a block, and meet only at their own shuffles and barriers. A larger
   team has a block to itself, whose shared memory starts with an exchange for its parts of 32. */
#ifndef TEFF_GPU_TEAM_H
#define TEFF_GPU_TEAM_H

#include <teff/gpu/mark.h>
#include <teff/gpu/team_handle.h>
#include <teff/gpu/words.h>

/* The exchange holds a small value for each thread of the first 8 parts, or any value for each of those parts. */
enum { TEFF_IMPL_TEAM_PART = 32, TEFF_IMPL_TEAM_EXCHANGE_PARTS = 8, TEFF_IMPL_TEAM_PART_BYTES = 1024 };
static_assert(TEFF_IMPL_TEAM_PART_BYTES >= (int)TEFF_IMPL_BLOCK_VALUE_BYTES, "a part can post any value");

/* Blocks of 512 leave a heavy kernel 128 registers. A block that joins a league's values takes two for each thread. */
enum { TEFF_IMPL_TEAM_MAX_THREADS = 512, TEFF_IMPL_LEAGUE_FAN = 2 * TEFF_IMPL_TEAM_MAX_THREADS };

/* The teams that one grid covers. */
typedef struct {
  teff_index begin;
  uint32_t count, block_teams, log2_threads, log2_lanes;
  uint32_t scratch_offset, scratch_stride, mark;
  uint32_t large_offset; /* from a team's scratch, if `large` is NULL */
  char *large;
  size_t large_stride;
  /* In a reduction. With a `node_step`, the grid joins `count` of the values, which are that many apart. */
  char *values;
  size_t node_step;
  void *result; /* a mailbox if `ticket` is not 0 */
  uint32_t ticket;
} teff_impl_gpu_league;

/* For a team's threads, or a member's. */
TEFF_KERNEL void teff_impl_threads_barrier(int threads) {
  if (threads > TEFF_IMPL_TEAM_PART)
    __syncthreads();
  else
    teff_impl_vendor_part_barrier(threads);
}

TEFF_KERNEL void teff_impl_team_barrier(teff_team team) { teff_impl_threads_barrier(teff_impl_team_threads(team)); }
TEFF_KERNEL void teff_impl_vector_barrier(teff_team team) { teff_impl_vendor_part_barrier(team.impl_lanes); }

template <class T> TEFF_KERNEL uint32_t *teff_impl_team_slot(int slot) {
  return (uint32_t *)teff_impl_vendor_shared() + slot * teff_impl_words<T>::count;
}

/* All threads of a large team call this, and can then read what was posted. The first barrier is for the readers of
   the last exchange. */
template <class T> TEFF_KERNEL void teff_impl_team_post(const T &value, int slot, bool posts) {
  __syncthreads();
  if (posts) teff_impl_store_words(teff_impl_team_slot<T>(slot), value);
  __syncthreads();
}

template <class T> TEFF_KERNEL T teff_impl_team_posted(int slot) {
  return teff_impl_load_words<T>(teff_impl_team_slot<T>(slot));
}

/* Gives each thread the value for the rank `source`. The thread `rank * step` is the one that `has` that for `rank`. */
template <class T>
TEFF_KERNEL T teff_impl_team_deal(teff_team team, const T &value, int rank, bool has, int source, int step) {
  const int threads = teff_impl_team_threads(team);
  if (threads <= TEFF_IMPL_TEAM_PART) return teff_impl_part_shuffle(value, source * step, threads);
  constexpr int part_slots = TEFF_IMPL_TEAM_PART_BYTES / 4 / teff_impl_words<T>::count;
  const int slots = min(threads / TEFF_IMPL_TEAM_PART, (int)TEFF_IMPL_TEAM_EXCHANGE_PARTS) * part_slots;
  T dealt = value;
#pragma unroll 1
  for (int first = 0; first < team.impl_size; first += slots) {
    teff_impl_team_post(value, rank - first, has && rank >= first && rank < first + slots);
    if (source >= first && source < first + slots) dealt = teff_impl_team_posted<T>(source - first);
  }
  return dealt;
}

/* The rank whose value a thread joins. The members lie side by side, and again for each further lane. */
TEFF_KERNEL int teff_impl_joining_rank(teff_team team) { return teff_impl_team_thread(team) & (team.impl_size - 1); }

template <class T> TEFF_KERNEL void teff_impl_line_up(teff_team team, T *value) {
  if (team.impl_lanes == 1) return;
  *value = teff_impl_team_deal(team, *value, team.impl_rank, teff_impl_vector_lane(team) == 0,
                               teff_impl_joining_rank(team), team.impl_lanes);
}

template <class T> TEFF_KERNEL void teff_impl_hand_back(teff_team team, T *value) {
  if (team.impl_lanes == 1) return;
  const int thread = teff_impl_team_thread(team);
  *value = teff_impl_team_deal(team, *value, thread, thread < team.impl_size, team.impl_rank, 1);
}

/* Among a team's threads, or a member's. `bytes` is a constant once this is inlined. */
static inline __device__ __attribute__((always_inline, unused)) void
teff_impl_threads_broadcast(void *value, size_t bytes, int thread, int threads, int source) {
  if (threads > TEFF_IMPL_TEAM_PART) {
    __syncthreads();
    if (thread == source) memcpy(teff_impl_vendor_shared(), value, bytes);
    __syncthreads();
    memcpy(value, teff_impl_vendor_shared(), bytes);
    return;
  }
  for (size_t at = 0; at < bytes / 4 * 4; at += 4) {
    uint32_t word;
    memcpy(&word, (char *)value + at, 4);
    word = teff_impl_vendor_part_shuffle(word, source, threads);
    memcpy((char *)value + at, &word, 4);
  }
  for (size_t at = bytes / 4 * 4; at < bytes; at++)
    ((uint8_t *)value)[at] = (uint8_t)teff_impl_vendor_part_shuffle(((uint8_t *)value)[at], source, threads);
}

TEFF_KERNEL void teff_impl_team_broadcast(teff_team team, void *value, size_t bytes, int rank) {
  teff_impl_threads_broadcast(value, bytes, teff_impl_team_thread(team), teff_impl_team_threads(team),
                              rank * team.impl_lanes);
}

TEFF_KERNEL void teff_impl_vector_broadcast(teff_team team, void *value, size_t bytes, int lane) {
  teff_impl_threads_broadcast(value, bytes, teff_impl_vector_lane(team), min(team.impl_lanes, (int)TEFF_IMPL_TEAM_PART),
                              lane);
}

/* Values that are indexed at run time, and so lie in local memory. nvcc merges plain arrays of one type when it
   inlines, which would drag others there too. */
template <class T, int Count> struct teff_impl_team_stack { T at[Count]; };

/* *value = left joined with *value. */
template <auto Join, class T> TEFF_KERNEL void teff_impl_team_prepend(T left, T *value) {
  Join(&left, value);
  *value = left;
}

/* The thread's team's place in the grid. */
TEFF_KERNEL uint32_t teff_impl_team_number(const teff_impl_gpu_league &league) {
  return blockIdx.x * league.block_teams + (threadIdx.x >> league.log2_threads);
}

TEFF_KERNEL teff_team teff_impl_own_team(const teff_impl_gpu_league &league, bool *apart) {
  const uint32_t threads = 1u << league.log2_threads, lanes = 1u << league.log2_lanes;
  const uint32_t place = threadIdx.x >> league.log2_threads, thread = threadIdx.x & (threads - 1);
  const uint32_t number = teff_impl_team_number(league);
  char *const scratch = teff_impl_vendor_shared() + (league.scratch_offset + place * league.scratch_stride);
  char *const large = league.large ? league.large + number * league.large_stride : scratch + league.large_offset;
  return teff_team{league.begin + number,
                   scratch,
                   large,
                   apart,
                   (int)(thread >> league.log2_lanes),
                   (int)(threads >> league.log2_lanes),
                   (int)lanes,
                   (int)thread};
}

/* Without the bounds nvcc keeps to 48 registers by issuing a reduction's loads one after another, which costs a dense
   matrix-vector product a fifth of its speed. */
template <auto Kernel, class... P>
static __global__ __launch_bounds__(TEFF_IMPL_TEAM_MAX_THREADS,
                                    1) void teff_impl_teams_kernel(const teff_impl_gpu_league league, P... arguments) {
  if (teff_impl_team_number(league) >= league.count) return;
  *teff_impl_block_mark() = league.mark;
  bool apart = false;
  Kernel(teff_impl_own_team(league, &apart), arguments...);
}

#endif
