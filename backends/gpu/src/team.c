/* Choosing the team's shape, packing teams into blocks and grids, and joining a league's values. */
#include "runtime.h"

#include <teff/core/lifetime.h>
#include <teff/gpu/team.h>

_Static_assert(sizeof(teff_impl_gpu_league) <= 96, "the rest of the 4096 bytes are promised to the user's arguments");

enum {
  BLOCK_THREADS = 128,     /* for teams that share a block */
  MOST_UNASKED = 256,      /* no reduction has work for more members */
  BUSY_THREADS = 512,      /* on each multiprocessor */
  RESIDENT_THREADS = 2048, /* the most on one */
  SCRATCH_A_THREAD = 64,   /* with more, shared memory runs out before threads do */
  MAX_BLOCKS = 1 << 21     /* AMD allows under 2^32 threads in a grid */
};

/* The shared memory that a block gets without asking. */
enum { UNASKED_BYTES = 48 * 1024 };

/* Global memory. A grid's large scratch may always take the first, and otherwise this fraction of the device's. */
enum { CHEAP_BYTES = 16 << 20, MEMORY_PARTS = 16 };

typedef struct {
  teff_impl_gpu_league league;
  teff_index teams;
  teff_index grid_teams;  /* at most */
  teff_index batch_teams; /* whose values are kept at once: a power of two, and so a node of the tree */
  size_t shared_bytes, large_bytes, value_bytes;
} plan;

static const teff_impl_vendor_properties *properties_of(const teff_impl_stream *stream) {
  return &teff_impl_gpu_queue(stream)->device->properties;
}

static uint32_t log2_above(teff_index n) { return n > 1 ? 64 - (uint32_t)__builtin_clzll((uint64_t)n - 1) : 0; }

/* Without a hint, one part, unless the teams are too few or their scratch too large to keep the GPU busy. */
static teff_index wanted_threads(const teff_impl_gpu_call *call, teff_index teams, uint32_t log2_lanes) {
  const teff_range1 *const range = call->launch.ranges;
  if (range->has_team_size) return (teff_index)1 << (log2_above(range->team_size) + log2_lanes);
  const teff_index enough = (teff_index)BUSY_THREADS * properties_of(call->stream)->multiProcessorCount;
  const teff_index scratch = (teff_index)(range->scratch + range->large_scratch);
  teff_index threads = TEFF_IMPL_TEAM_PART;
  while (threads < MOST_UNASKED && (teams < enough / threads || scratch > threads * SCRATCH_A_THREAD)) threads *= 2;
  return threads;
}

/* The large scratch joins the other in shared memory if enough threads then still fit a multiprocessor. */
static void place_scratch(const teff_impl_gpu_call *call, teff_index threads, teff_impl_gpu_league *league) {
  const teff_range1 *const range = call->launch.ranges;
  const size_t first = teff_impl_round_up(range->scratch, 16),
               both = first + teff_impl_round_up(range->large_scratch, 16);
  const size_t busy = (size_t)teff_impl_lesser(threads, MOST_UNASKED);
  const bool shared = both == first || both <= teff_impl_gpu_scratch_room(call->stream) / MOST_UNASKED * busy;
  league->scratch_stride = (uint32_t)(shared ? both : first);
  league->large_offset = (uint32_t)first;
  league->large_stride = shared ? 0 : teff_impl_round_up(range->large_scratch, 128);
}

static gpu_error shape_blocks(const teff_impl_gpu_call *call, plan *p) {
  const teff_range1 *const range = call->launch.ranges;
  teff_impl_gpu_league *const league = &p->league;
  league->log2_lanes = range->has_vector_length ? log2_above(range->vector_length) : 0;
  teff_index threads = wanted_threads(call, p->teams, league->log2_lanes);
  teff_index block = range->has_block ? range->block : (teff_index)BLOCK_THREADS;
  if (threads > TEFF_IMPL_TEAM_PART || threads > block) block = teff_impl_lesser(threads, TEFF_IMPL_TEAM_MAX_THREADS);
  const gpu_error error = teff_impl_gpu_limit_block(call, &block);
  while (threads > block) threads /= 2;

  place_scratch(call, threads, league);
  const teff_index fit = league->scratch_stride ? TEFF_IMPL_PORTABLE_SCRATCH / league->scratch_stride : block;
  const teff_index parts = teff_impl_lesser(threads / TEFF_IMPL_TEAM_PART, TEFF_IMPL_TEAM_EXCHANGE_PARTS);
  league->log2_threads = log2_above(threads);
  league->block_teams = (uint32_t)teff_impl_lesser(block / threads, fit ? fit : 1);
  league->scratch_offset = parts > 1 ? (uint32_t)parts * TEFF_IMPL_TEAM_PART_BYTES : 0;
  p->shared_bytes = league->scratch_offset + league->block_teams * league->scratch_stride;
  /* Always the most, since a graph may hold the kernel with another amount. */
  if (p->shared_bytes > UNASKED_BYTES - VARIABLE_BYTES)
    teff_impl_vendor_allow_shared(call->kernel, teff_impl_vendor_most_shared(call->stream->device) - VARIABLE_BYTES);
  return error;
}

/* Each team of a grid has its own large scratch, and the next grid's teams take that over. So no team waits for any. */
static void size_grids(const teff_impl_gpu_call *call, plan *p) {
  const teff_impl_vendor_properties *const device = properties_of(call->stream);
  const size_t stride = p->league.large_stride;
  p->grid_teams = teff_impl_lesser(p->teams, (teff_index)MAX_BLOCKS * p->league.block_teams);
  if (stride == 0) return;
  const teff_index resident = (teff_index)device->multiProcessorCount * RESIDENT_THREADS >> p->league.log2_threads;
  const teff_index cheap = (teff_index)(CHEAP_BYTES / stride);
  teff_index most = teff_impl_lesser(resident, (teff_index)(device->totalGlobalMem / MEMORY_PARTS / stride));
  if (most < cheap) most = cheap;
  p->grid_teams = teff_impl_lesser(p->grid_teams, most ? most : 1);
  p->large_bytes = (size_t)p->grid_teams * stride;
}

static gpu_error launch_teams(const teff_impl_gpu_call *call, const plan *p, teff_index first, teff_index teams) {
  teff_impl_gpu_league league = p->league;
  gpu_error error = GPU(Success);
  for (teff_index done = 0; !error && done < teams; done += league.count) {
    league.begin = call->launch.ranges->begin + first + done;
    league.count = (uint32_t)teff_impl_lesser(teams - done, p->grid_teams);
    if (league.values) league.values = p->league.values + (size_t)done * p->value_bytes;
    const uint32_t blocks = (league.count - 1) / league.block_teams + 1;
    error = teff_impl_gpu_launch(call, blocks, league.block_teams << league.log2_threads, p->shared_bytes, &league,
                                 &league.mark);
  }
  return error;
}

/* `result` is a mailbox if `ticket` is not 0. */
static gpu_error launch_joins(const teff_impl_gpu_call *call, char *values, teff_index count, void *result,
                              uint32_t ticket) {
  teff_impl_gpu_league league = {};
  league.values = values;
  league.ticket = ticket;
  league.count = (uint32_t)count;
  for (league.node_step = 1;; league.node_step *= TEFF_IMPL_LEAGUE_FAN) {
    const uint32_t blocks = league.count ? (league.count - 1) / TEFF_IMPL_LEAGUE_FAN + 1 : 1;
    if (blocks == 1) league.result = result;
    const gpu_error error = teff_impl_gpu_launch(call, blocks, TEFF_IMPL_LEAGUE_FAN / 2, 0, &league, &league.mark);
    if (error || blocks == 1) return error;
    league.count = blocks;
  }
}

/* The roots of several batches follow the values of one. */
static gpu_error launch_reduction(const teff_impl_gpu_call *call, const plan *p, void *result, uint32_t ticket) {
  char *const values = p->league.values, *const roots = values + (size_t)p->batch_teams * p->value_bytes;
  const teff_index batches = teff_impl_ceil_div(p->teams, p->batch_teams);
  gpu_error error = GPU(Success);
  for (teff_index batch = 0; !error && batch < batches; batch++) {
    const teff_index first = batch * p->batch_teams, teams = teff_impl_lesser(p->teams - first, p->batch_teams);
    error = launch_teams(call, p, first, teams);
    if (!error && batches > 1) error = launch_joins(call, values, teams, roots + (size_t)batch * p->value_bytes, 0);
  }
  if (error) return error;
  return batches > 1 ? launch_joins(call, roots, batches, result, ticket)
                     : launch_joins(call, values, p->teams, result, ticket);
}

/* Gives the bytes that a league's values take. */
static size_t size_batches(plan *p) {
  p->batch_teams = 1;
  while (p->batch_teams < p->teams && 2 * (size_t)p->batch_teams * p->value_bytes <= CHEAP_BYTES) p->batch_teams *= 2;
  return (size_t)(p->batch_teams + teff_impl_ceil_div(p->teams, p->batch_teams)) * p->value_bytes;
}

static teff_status run_with_memory(const teff_impl_gpu_call *call, plan *p) {
  const size_t values_at = teff_impl_round_up(p->large_bytes, TEFF_IMPL_BLOCK_VALUE_BYTES);
  gpu_hold hold;
  const teff_status status =
      teff_impl_gpu_hold(call, TEAM_SCRATCH, values_at + (p->value_bytes ? size_batches(p) : 0), &hold);
  if (status) return status;
  if (p->large_bytes) p->league.large = hold.memory;
  if (p->value_bytes) p->league.values = hold.memory + values_at;
  const gpu_error error =
      p->value_bytes ? launch_reduction(call, p, hold.result, hold.ticket) : launch_teams(call, p, 0, p->teams);
  teff_impl_gpu_let_go(&hold);
  return teff_impl_gpu_collect(call, &hold, error);
}

teff_status teff_impl_gpu_teams(const teff_impl_gpu_call *call) {
  const teff_impl_record *const record = call->record;
  const bool reduces = record->kernel->kind == TEFF_IMPL_KIND_LEAGUE;
  if (call->box->count == 0 && !reduces) return TEFF_OK;

  plan p = {};
  p.teams = call->box->count;
  p.value_bytes = reduces ? record->kernel->value_bytes : 0;
  const gpu_error error = shape_blocks(call, &p);
  if (error) return teff_impl_gpu_end_launch(call, false, error);
  size_grids(call, &p);
  if (reduces || p.large_bytes) return run_with_memory(call, &p);
  return teff_impl_gpu_end_launch(call, false, launch_teams(call, &p, 0, p.teams));
}
