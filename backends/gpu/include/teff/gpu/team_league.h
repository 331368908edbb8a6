/* teff_parallel_teams_reduce on the GPU. One kernel has both parts, as a place that launches has one entry: its first
   grids run the teams and store their values, and its later ones join those in place. */
#ifndef TEFF_GPU_TEAM_LEAGUE_H
#define TEFF_GPU_TEAM_LEAGUE_H

#include <teff/gpu/team.h>

/* Joins the block's nodes, neighbours first, into the first of them. The last grid has one block, and a result. */
template <class T, auto Identity, auto Join> TEFF_KERNEL void teff_impl_join_teams(const teff_impl_gpu_league &league) {
  const uint32_t first = blockIdx.x * TEFF_IMPL_LEAGUE_FAN;
  const uint32_t count = min(league.count - first, (uint32_t)TEFF_IMPL_LEAGUE_FAN);
  const size_t step = league.node_step;
  T *const nodes = (T *)league.values + first * step;
#pragma unroll 1
  for (uint32_t span = 1; span < count; span *= 2) {
    const uint32_t n = 2 * span * threadIdx.x;
    if (n + span < count) {
      T left = nodes[n * step];
      const T right = nodes[(n + span) * step];
      Join(&left, &right);
      nodes[n * step] = left;
    }
    __syncthreads();
  }
  if (!league.result || threadIdx.x != 0) return;
  if (count == 0) Identity(nodes);
  if (league.ticket) {
    teff_impl_gpu_mailbox *const mailbox = (teff_impl_gpu_mailbox *)league.result;
    teff_impl_store_words(mailbox->value, *nodes);
    teff_impl_vendor_tell_host(&mailbox->ticket, league.ticket);
  } else {
    *(T *)league.result = *nodes;
  }
}

template <auto Kernel, class T, auto Identity, auto Join, class... P>
static __global__ __launch_bounds__(TEFF_IMPL_TEAM_MAX_THREADS,
                                    1) void teff_impl_league_kernel(const teff_impl_gpu_league league, P... arguments) {
  *teff_impl_block_mark() = league.mark;
  if (league.node_step) return teff_impl_join_teams<T, Identity, Join>(league);
  const uint32_t number = teff_impl_team_number(league);
  if (number >= league.count) return;
  bool apart = false;
  const teff_team team = teff_impl_own_team(league, &apart);
  T value;
  Identity(&value);
  Kernel(team, &value, arguments...);
  if (teff_impl_team_thread(team) == 0) ((T *)league.values)[number] = value;
}

#endif
