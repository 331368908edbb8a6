/* teff_parallel_reduce on the CPU.

   A thread takes a span of lanes and works through it in strips, a strip being the part that lies in one bundle. It
   folds a strip row by row, with SIMD across the lanes, joins small values a sheaf at a time, and keeps a stack of as
   few nodes of the bundles' tree as it can. The launching thread joins what is left. When there are too few bundles to
   keep the threads evenly busy, they share single lanes and leave all the joins to it. */
#ifndef TEFF_OPENMP_REDUCE_H
#define TEFF_OPENMP_REDUCE_H

#include <teff/core/order.h>
#include <teff/openmp/pace.h>
#include <teff/openmp/schedule.h>
#include <teff/openmp/sheaf.h>

TEFF_IMPL_BEGIN_C

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): `taken` is contended, and has a cache line of its own
typedef struct {
  teff_impl_box box;
  teff_index depth, lanes;
  teff_index plain_lanes; /* those in bundles that lack no item, or 0 if units are lanes */
  teff_index unit, units; /* threads take whole units, of 1 lane or of a bundle */
  teff_index chunk;       /* units in a dynamic claim, or 0 for the static schedule */
  teff_index shares;      /* threads planned for; the team may turn out smaller */
  teff_index first_share; /* those before it were run alone */
  char *shared;           /* a value for each lane if units are lanes, otherwise for each dynamic claim */
  char *stacks;           /* one for each share */
  size_t stack_bytes;
  teff_impl_pace pace;
  TEFF_IMPL_ALIGNAS(64) teff_index taken;
} teff_impl_reduction;

/* One thread's progress. */
typedef struct {
  teff_index share;
  teff_impl_span claim, strip; /* in lanes */
  teff_index at, stop;         /* positions in the box: the next item, and the bundle's end */
  teff_index plain_until;      /* the end of the claim's plain lanes */
  bool plain;                  /* the strip is several bundles, which are in the sheaf once folded */
  teff_index bundle_items;
  teff_impl_item_run run; /* whole rows, or else part of one */
  teff_index lane;        /* of the run's first item */
  char *stack;
  teff_index height;
} teff_impl_folder;

teff_status teff_impl_reduction_plan(teff_impl_reduction *job, const teff_impl_launch *launch, size_t size,
                                     struct teff_impl_room *room);

/* Joins the threads' nodes, or the bundles at the start of `shared` if units are lanes. */
void teff_impl_join_nodes(const teff_impl_reduction *job, const teff_impl_ops *reducer, void *result);

/* Joins a stack's nodes into the first, from the right: a node with no right sibling stands for its parent. */
void teff_impl_collapse(void *stack, teff_index height, size_t size, void (*join)(void *, const void *));

/* The value just above the stack is the node over `span` bundles from `first`. Joins it with each left sibling that
   starts at or after `origin`, and gives the stack's new height. */
TEFF_IMPL_INLINE teff_index teff_impl_push(teff_impl_ops ops, char *stack, teff_index height, teff_index first,
                                           teff_index span, teff_index origin) {
  for (; (first & span) && first - span >= origin; first -= span, span *= 2, height--)
    ops.join(teff_impl_nth(ops, stack, height - 1), teff_impl_nth(ops, stack, height));
  return height + 1;
}

TEFF_IMPL_INLINE teff_impl_folder teff_impl_reduction_enter(const teff_impl_reduction *job) {
  const int thread = omp_get_thread_num();
  char *const stack = job->stacks + (size_t)thread * job->stack_bytes;
  __builtin_prefetch(stack, 1); /* the launching thread read it last */
  return (teff_impl_folder){.share = job->first_share + thread, .run = teff_impl_no_run(), .stack = stack};
}

TEFF_IMPL_INLINE bool teff_impl_claim_lanes(teff_impl_reduction *job, teff_impl_folder *me) {
  teff_impl_span units;
  if (job->chunk) {
    units = teff_impl_claim(&job->taken, job->units, job->chunk);
  } else {
    if (me->share >= job->shares) return false;
    units = teff_impl_share(job->units, me->share, job->shares);
    if (job->pace.alone && me->share > 0 && units.first < units.last && teff_impl_pace_is_overdue(&job->pace)) {
      job->first_share = me->share;
      return false;
    }
    me->stack = job->stacks + (size_t)me->share * job->stack_bytes;
    me->share += omp_get_num_threads();
  }
  me->claim = (teff_impl_span){units.first * job->unit, units.last * job->unit};
  me->strip.last = me->claim.first;
  me->plain_until = teff_impl_lesser(me->claim.last, job->plain_lanes);
  me->height = 0;
  return units.first < units.last;
}

/* The bundles of one range that lack no item have a loop of their own, as a shallow one is very little work. */
TEFF_IMPL_INLINE bool teff_impl_has_plain_bundles(teff_impl_ops ops, int rank) {
  return rank == 1 && ops.size <= TEFF_IMPL_SMALL_VALUE;
}

/* Moves to the next strip, or to as many plain bundles as lie in one sheaf. */
TEFF_IMPL_INLINE bool teff_impl_strip_begin(teff_impl_reduction *job, teff_impl_folder *me, teff_impl_ops ops,
                                            int rank) {
  if (__builtin_expect(me->strip.last == me->claim.last, 0) && !teff_impl_claim_lanes(job, me)) return false;
  const teff_index first = me->strip.last, bundle = first & -(teff_index)TEFF_IMPL_BUNDLE;
  me->plain = teff_impl_has_plain_bundles(ops, rank) && __builtin_expect(first < me->plain_until, 1);
  if (me->plain) {
    me->strip = (teff_impl_span){first, teff_impl_lesser(me->plain_until, (first | (TEFF_IMPL_SHEAF_LANES - 1)) + 1)};
    me->run.first = job->box.edge[0].begin + first * job->depth;
    me->bundle_items = job->depth * TEFF_IMPL_BUNDLE;
    return true;
  }
  me->strip = (teff_impl_span){first, teff_impl_lesser(me->claim.last, bundle + TEFF_IMPL_BUNDLE)};
  me->at = bundle * job->depth + (first - bundle);
  me->stop = teff_impl_lesser(job->box.count, (bundle + TEFF_IMPL_BUNDLE) * job->depth);
  return true;
}

/* Moves to the strip's next run. */
TEFF_IMPL_INLINE bool teff_impl_strip_next(const teff_impl_reduction *job, teff_impl_folder *me, teff_impl_ops ops,
                                           int rank) {
  const teff_index mask = TEFF_IMPL_BUNDLE - 1, width = me->strip.last - me->strip.first;
  if (me->at >= me->stop) return false;
  me->lane = me->at & mask;
  if (!teff_impl_has_plain_bundles(ops, rank) && width == TEFF_IMPL_BUNDLE && me->lane == 0) {
    teff_impl_walk(&me->run, &job->box, rank, me->at, me->stop);
    if (me->run.count > mask) me->run.count &= ~mask;
    me->at = me->run.next = me->at + me->run.count;
    return true;
  }
  const teff_index row_end = me->at - me->lane + (me->strip.first & mask) + width;
  teff_impl_walk(&me->run, &job->box, rank, me->at, teff_impl_lesser(row_end, me->stop));
  me->at = me->run.next == row_end ? row_end - width + TEFF_IMPL_BUNDLE : me->run.next;
  return true;
}

/* That of the bundle which has the lane. */
TEFF_IMPL_INLINE teff_index teff_impl_place_in_sheaf(teff_index lane) {
  return (teff_index)((uint64_t)lane / TEFF_IMPL_BUNDLE % TEFF_IMPL_SHEAF);
}

TEFF_IMPL_INLINE void teff_impl_push_node(teff_impl_folder *me, teff_impl_ops ops, const void *value, teff_index first,
                                          teff_index lanes) {
  __builtin_memcpy(teff_impl_nth(ops, me->stack, me->height), value, ops.size);
  me->height = teff_impl_push(ops, me->stack, me->height, first, lanes, me->claim.first);
}

/* Pushes the strip's sheaf, once the claim has no more of it. */
TEFF_IMPL_INLINE void teff_impl_push_sheaf(teff_impl_folder *me, teff_impl_ops ops, teff_impl_fold_variables v) {
  const teff_index start = me->strip.first & -(teff_index)TEFF_IMPL_SHEAF_LANES;
  const bool ends = me->strip.last == start + TEFF_IMPL_SHEAF_LANES;
  if (__builtin_expect(ends && start >= me->claim.first, 1)) {
    teff_impl_join_sheaf(ops, v);
    teff_impl_push_node(me, ops, v.a, start, TEFF_IMPL_SHEAF_LANES);
  } else if (ends || me->strip.last == me->claim.last) {
    for (teff_index at = start < me->claim.first ? me->claim.first : start; at < me->strip.last;
         at += TEFF_IMPL_BUNDLE) {
      teff_impl_join_stalk(ops, v, teff_impl_place_in_sheaf(at));
      teff_impl_push_node(me, ops, v.a, at, TEFF_IMPL_BUNDLE);
    }
  }
}

TEFF_IMPL_INLINE void teff_impl_strip_end(const teff_impl_reduction *job, teff_impl_folder *me, teff_impl_ops ops,
                                          teff_impl_fold_variables v) {
  if (!me->plain && __builtin_expect(job->unit == 1, 0)) {
    for (teff_index lane = me->strip.first; lane < me->strip.last; lane++)
      teff_impl_lane_load(ops, teff_impl_nth(ops, job->shared, lane), v.lanes, TEFF_IMPL_BUNDLE,
                          lane & (TEFF_IMPL_BUNDLE - 1));
    return;
  }
  if (ops.size <= TEFF_IMPL_SMALL_VALUE) {
    if (!me->plain) teff_impl_sheaf_add(ops, v, v.lanes, teff_impl_place_in_sheaf(me->strip.first));
    teff_impl_push_sheaf(me, ops, v);
  } else {
    teff_impl_lanes_halve(ops, v.lanes);
    teff_impl_push_node(me, ops, v.lanes, me->strip.first, TEFF_IMPL_BUNDLE);
  }
  if (__builtin_expect(me->strip.last == me->claim.last, 0) && job->chunk) {
    teff_impl_collapse(me->stack, me->height, ops.size, ops.join);
    __builtin_memcpy(teff_impl_nth(ops, job->shared, me->claim.first / (job->chunk * TEFF_IMPL_BUNDLE)), me->stack,
                     ops.size);
  }
}

/* Joins each bundle in `shared` into its first lane. */
TEFF_IMPL_INLINE void teff_impl_join_shared_lanes(char *shared, teff_index lanes, teff_impl_ops ops) {
  for (teff_index lane = lanes; lane % TEFF_IMPL_BUNDLE; lane++) ops.identity(teff_impl_nth(ops, shared, lane));
  for (teff_index first = 0; first < lanes; first += TEFF_IMPL_BUNDLE)
    teff_impl_lanes_halve(ops, teff_impl_nth(ops, shared, first));
}

TEFF_IMPL_END_C

#endif
