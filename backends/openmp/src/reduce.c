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
                                     teff_impl_room *room) {
  for (int d = launch->rank; d < TEFF_IMPL_MAX_AXES; d++)
    job->box.edge[d] = (teff_impl_edge){0}; /* plans are compared */
  job->depth = teff_impl_bundle_depth(job->box.count, size);
  job->lanes = teff_impl_lane_count(job->box.count, job->depth);
  job->shares = omp_get_max_threads();
  choose_schedule(job, launch->ranges);
  job->plain_lanes =
      job->unit == 1 ? 0 : (job->box.count >> __builtin_ctzll((uint64_t)job->depth)) & -(teff_index)TEFF_IMPL_BUNDLE;

  /* A span of bundles is at most two nodes on each level of the tree. */
  const size_t levels = (size_t)(64 - __builtin_clzll((uint64_t)job->units + 1));
  job->stack_bytes = teff_impl_scratch_round((2 * levels + 1) * size, size);
  const size_t stacks = (size_t)job->shares * job->stack_bytes;
  const teff_status status = teff_impl_scratch(launch, room, stacks + (size_t)shared_values(job) * size, &job->stacks);
  if (!status) job->shared = job->stacks + stacks;
  return status;
}

void teff_impl_collapse(void *stack, teff_index height, size_t size, void (*join)(void *, const void *)) {
  for (teff_index n = height - 1; n > 0; n--)
    join((char *)stack + (size_t)(n - 1) * size, (char *)stack + (size_t)n * size);
}

/* The roots of the finished subtrees, which are joined where the threads left them. */
typedef struct {
  char *root[64];
  int count;
} forest;

/* Adds the node over `span` leaves from `first`, which follows all earlier ones. */
static inline void plant(forest *f, const teff_impl_ops *ops, char *node, teff_index first, teff_index span) {
  for (; f->count > 0 && (first & span); span *= 2) {
    ops->join(f->root[--f->count], node);
    node = f->root[f->count];
  }
  f->root[f->count++] = node;
}

/* Each static share has left the largest aligned nodes that make up its span. */
static void plant_shares(forest *f, const teff_impl_reduction *job, const teff_impl_ops *ops) {
  for (teff_index share = 0; share < job->shares; share++)
    __builtin_prefetch(job->stacks + (size_t)share * job->stack_bytes);
  for (teff_index share = 0; share < job->shares; share++) {
    char *node = job->stacks + (size_t)share * job->stack_bytes;
    const teff_impl_span bundles = teff_impl_share(job->units, share, job->shares);
    for (teff_index first = bundles.first, span; first < bundles.last; first += span, node += ops->size) {
      const teff_index fitting = first | floor_power_of_two(bundles.last - first);
      span = fitting & -fitting;
      plant(f, ops, node, first, span);
    }
  }
}

/* The nodes in `shared` are all on one level. */
static void plant_shared(forest *f, const teff_impl_reduction *job, const teff_impl_ops *ops) {
  const teff_index stride = job->unit == 1 ? TEFF_IMPL_BUNDLE : 1;
  const teff_index nodes = teff_impl_ceil_div(job->units, job->unit == 1 ? TEFF_IMPL_BUNDLE : job->chunk);
  for (teff_index node = 0; node < nodes; node++)
    plant(f, ops, teff_impl_nth(*ops, job->shared, node * stride), node, 1);
}

void teff_impl_join_nodes(const teff_impl_reduction *job, const teff_impl_ops *reducer, void *result) {
  forest f;
  f.count = 0;
  if (job->unit == 1 || job->chunk)
    plant_shared(&f, job, reducer);
  else
    plant_shares(&f, job, reducer);
  if (f.count == 0) {
    plant(&f, reducer, job->stacks, 0, 1);
    reducer->identity(job->stacks);
  }
  for (int n = f.count - 1; n > 0; n--) reducer->join(f.root[n - 1], f.root[n]);
  memcpy(result, f.root[0], reducer->size);
}
