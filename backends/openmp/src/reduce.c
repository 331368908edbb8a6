#include "scratch.h"

#include <teff/openmp/reduce.h>

static teff_index floor_power_of_two(teff_index n) { return (teff_index)1 << (63 - __builtin_clzll((uint64_t)n)); }

/* Single lanes cost a serial join each, so they are shared only while whole bundles would leave threads idle. */
static void choose_schedule(teff_impl_reduction *job, const teff_range1 *options) {
  const teff_index bundles = teff_impl_ceil_div(job->lanes, TEFF_IMPL_BUNDLE);
  const teff_index chunk_lanes = teff_impl_ceil_div(teff_impl_lesser(options->chunk, INT32_MAX), job->depth);
  bool by_lane = false;
  if (job->shares > 1 && options->dynamic)
    by_lane = chunk_lanes < TEFF_IMPL_BUNDLE && bundles < 64 * job->shares;
  else if (job->shares > 1 && bundles < 8 * job->shares)
    by_lane = 7 * teff_impl_ceil_div(bundles, job->shares) * TEFF_IMPL_BUNDLE * job->shares > 8 * job->lanes;

  job->unit = by_lane ? 1 : TEFF_IMPL_BUNDLE;
  job->units = by_lane ? job->lanes : bundles;
  job->chunk = 0;
  job->taken = 0;
  job->first_share = 0;
  job->pace = (teff_impl_pace){0};
  /* A claim of a power of two of bundles is one node of the tree. */
  if (options->dynamic)
    job->chunk = by_lane ? chunk_lanes : floor_power_of_two(teff_impl_ceil_div(chunk_lanes, TEFF_IMPL_BUNDLE));
}

static teff_index shared_values(const teff_impl_reduction *job) {
  if (job->unit == 1) return job->lanes + TEFF_IMPL_BUNDLE;
  return job->chunk ? teff_impl_ceil_div(job->units, job->chunk) : 0;
}

teff_status teff_impl_reduction_plan(teff_impl_reduction *job, const teff_impl_launch *launch, size_t size,
                                     void *result, teff_impl_room *room) {
  teff_status status = teff_impl_make_box(launch, &job->box);
  if (status) return status;
  if (!result) return teff_impl_launch_error(launch, TEFF_ERROR_ARGUMENT, "the result's pointer is NULL");

  job->depth = teff_impl_bundle_depth(job->box.count, size);
  job->lanes = teff_impl_lane_count(job->box.count, job->depth);
  job->shares = omp_get_max_threads();
  choose_schedule(job, launch->ranges);
  job->plain_lanes =
      job->unit == 1 ? 0 : (job->box.count >> __builtin_ctzll((uint64_t)job->depth)) & -(teff_index)TEFF_IMPL_BUNDLE;

  /* A span of bundles is at most two nodes on each level of the tree. One more share is for the final joins. */
  const size_t levels = (size_t)(64 - __builtin_clzll((uint64_t)job->units + 1));
  job->stack_bytes = teff_impl_scratch_round((2 * levels + 1) * size, size);
  const size_t stacks = (size_t)(job->shares + 1) * job->stack_bytes;
  status = teff_impl_scratch(launch, room, stacks + (size_t)shared_values(job) * size, &job->stacks);
  if (!status) job->shared = job->stacks + stacks;
  return status;
}

void teff_impl_collapse(void *stack, teff_index height, size_t size, void (*join)(void *, const void *)) {
  for (teff_index n = height - 1; n > 0; n--)
    join((char *)stack + (size_t)(n - 1) * size, (char *)stack + (size_t)n * size);
}

/* Pushes the nodes that the static shares left: for each, the largest aligned ones that make up its span. */
static teff_index push_shares(const teff_impl_reduction *job, teff_impl_ops ops, char *stack) {
  for (teff_index share = 0; share < job->shares; share++)
    __builtin_prefetch(job->stacks + (size_t)share * job->stack_bytes);
  teff_index height = 0;
  for (teff_index share = 0; share < job->shares; share++) {
    const char *node = job->stacks + (size_t)share * job->stack_bytes;
    const teff_impl_span bundles = teff_impl_share(job->units, share, job->shares);
    for (teff_index first = bundles.first, span; first < bundles.last; first += span, node += ops.size) {
      span = floor_power_of_two(bundles.last - first);
      if (first) span = teff_impl_lesser(span, first & -first);
      memcpy(teff_impl_nth(ops, stack, height), node, ops.size);
      height = teff_impl_push(ops, stack, height, first, span, 0);
    }
  }
  return height;
}

/* Pushes the nodes in `shared`, which are all on one level. */
static teff_index push_shared(const teff_impl_reduction *job, teff_impl_ops ops, char *stack) {
  const teff_index stride = job->unit == 1 ? TEFF_IMPL_BUNDLE : 1;
  const teff_index nodes = teff_impl_ceil_div(job->units, job->unit == 1 ? TEFF_IMPL_BUNDLE : job->chunk);
  teff_index height = 0;
  for (teff_index node = 0; node < nodes; node++) {
    memcpy(teff_impl_nth(ops, stack, height), teff_impl_nth(ops, job->shared, node * stride), ops.size);
    height = teff_impl_push(ops, stack, height, node, 1, 0);
  }
  return height;
}

void teff_impl_join_nodes(const teff_impl_reduction *job, const teff_impl_ops *reducer, void *result) {
  const teff_impl_ops ops = *reducer;
  char *const stack = job->stacks + (size_t)job->shares * job->stack_bytes;
  const teff_index height = job->unit == 1 || job->chunk ? push_shared(job, ops, stack) : push_shares(job, ops, stack);
  if (height == 0) ops.identity(stack);
  teff_impl_collapse(stack, height, ops.size, ops.join);
  memcpy(result, stack, ops.size);
}
