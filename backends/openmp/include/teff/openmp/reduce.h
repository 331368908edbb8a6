/* teff_parallel_reduce on the CPU.

   A thread takes a span of lanes and works through it in strips, a strip being the part that lies in one tile. It folds
   a strip row by row, with SIMD across the lanes, and then joins it into as few nodes of the bundles' tree as it can.
   The launching thread joins what is left. When there are too few bundles to keep the threads evenly busy, they share
   single lanes and leave all the joins to it. */
#ifndef TEFF_OPENMP_REDUCE_H
#define TEFF_OPENMP_REDUCE_H

#include <teff/core/order.h>
#include <teff/openmp/ops.h>
#include <teff/openmp/schedule.h>

typedef struct {
  teff_impl_box box;
  teff_index depth, lanes;
  teff_index unit, units; /* threads take whole units, of 1 lane or of a bundle */
  teff_index chunk;       /* units in a dynamic claim, or 0 for the static schedule */
  teff_index shares;      /* threads planned for; the team may turn out smaller */
  char *shared;           /* a value for each lane if units are lanes, otherwise for each dynamic claim */
  char *own;              /* for each share, its stack of tree nodes and then its strip */
  size_t own_bytes, stack_bytes;
  _Alignas(64) teff_index taken;
} teff_impl_reduction;

/* One thread's progress. */
typedef struct {
  teff_index share;
  teff_impl_span claim;     /* in lanes */
  teff_impl_span strip;     /* in lanes */
  teff_index row, at, stop; /* positions in the box: the strip's current row, the next item, and the tile's end */
  teff_index lane;          /* the place in the strip of the run's first item */
  teff_impl_run run;
  char *values, *stack;
  teff_index height;
} teff_impl_folder;

teff_status teff_impl_reduction_plan(teff_impl_reduction *job, const teff_impl_launch *launch, size_t size,
                                     const void *result);

/* Joins the threads' nodes, or the bundles at the start of `shared` if units are lanes. */
teff_status teff_impl_join_nodes(const teff_impl_reduction *job, const char *call, const teff_impl_ops *reducer,
                                 bool wait, void *result);

/* Joins a stack's nodes into the first, from the right: a node with no right sibling stands for its parent. */
void teff_impl_collapse(void *stack, teff_index height, size_t size, void (*join)(void *, const void *));

/* A strip of small values is stored word by word, so that the compiler can vectorise across lanes. The planes are
   padded, or they would all fall in the same cache sets. */
enum { TEFF_IMPL_PLANE = TEFF_IMPL_LANES + 16 };

TEFF_IMPL_INLINE size_t teff_impl_word_bytes(teff_impl_ops ops) { return ops.alignment < 8 ? ops.alignment : 8; }

TEFF_IMPL_INLINE size_t teff_impl_planes(teff_impl_ops ops) {
  const size_t words = ops.size / teff_impl_word_bytes(ops);
  return words > 1 && words <= 8 ? words : 0;
}

/* A pointer to a lane's value: the lane itself, or `copy` once it has been gathered there. */
TEFF_IMPL_INLINE void *teff_impl_lane_open(teff_impl_ops ops, char *values, teff_index lane, void *copy) {
  const size_t word = teff_impl_word_bytes(ops), planes = teff_impl_planes(ops);
  TEFF_IMPL_UNROLL
  for (size_t p = 0; p < 8; p++)
    if (p < planes) memcpy((char *)copy + p * word, values + (p * TEFF_IMPL_PLANE + (size_t)lane) * word, word);
  return planes ? copy : teff_impl_nth(ops, values, lane);
}

TEFF_IMPL_INLINE void teff_impl_lane_close(teff_impl_ops ops, char *values, teff_index lane, const void *copy) {
  const size_t word = teff_impl_word_bytes(ops), planes = teff_impl_planes(ops);
  TEFF_IMPL_UNROLL
  for (size_t p = 0; p < 8; p++)
    if (p < planes) memcpy(values + (p * TEFF_IMPL_PLANE + (size_t)lane) * word, (const char *)copy + p * word, word);
}

/* Below, `a` and `b` point to variables of the reducer's type, which the compiler can keep in registers. */

TEFF_IMPL_INLINE void teff_impl_lanes_reset(teff_impl_ops ops, char *values, teff_index count, void *a) {
  ops.identity(a);
  TEFF_IMPL_VECTORIZE
  for (teff_index lane = 0; lane < count; lane++) {
    if (teff_impl_planes(ops))
      teff_impl_lane_close(ops, values, lane, a);
    else
      memcpy(teff_impl_nth(ops, values, lane), a, ops.size);
  }
}

TEFF_IMPL_INLINE void teff_impl_lanes_halve(teff_impl_ops ops, char *values, teff_index first, teff_index half, void *a,
                                            void *b) {
  TEFF_IMPL_VECTORIZE
  for (teff_index lane = 0; lane < half; lane++) {
    ops.join(teff_impl_lane_open(ops, values, first + lane, a),
             teff_impl_lane_open(ops, values, first + half + lane, b));
    teff_impl_lane_close(ops, values, first + lane, a);
  }
}

TEFF_IMPL_INLINE void teff_impl_lane_copy(teff_impl_ops ops, void *to, char *values, teff_index lane) {
  const void *const value = teff_impl_lane_open(ops, values, lane, to);
  if (!teff_impl_planes(ops)) memcpy(to, value, ops.size);
}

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
  char *const own = job->own + (size_t)thread * job->own_bytes;
  return (teff_impl_folder){.share = thread, .run = teff_impl_no_run(), .values = own + job->stack_bytes, .stack = own};
}

TEFF_IMPL_INLINE bool teff_impl_claim_lanes(teff_impl_reduction *job, teff_impl_folder *me) {
  teff_impl_span units;
  if (job->chunk) {
    units = teff_impl_claim(&job->taken, job->units, job->chunk);
  } else {
    if (me->share >= job->shares) return false;
    units = teff_impl_share(job->units, me->share, job->shares);
    me->stack = job->own + (size_t)me->share * job->own_bytes;
    me->share += omp_get_num_threads();
  }
  me->claim = (teff_impl_span){units.first * job->unit, units.last * job->unit};
  me->strip.last = me->claim.first;
  me->height = 0;
  return units.first < units.last;
}

TEFF_IMPL_INLINE bool teff_impl_strip_begin(teff_impl_reduction *job, teff_impl_folder *me, teff_impl_ops ops,
                                            void *a) {
  if (me->strip.last == me->claim.last && !teff_impl_claim_lanes(job, me)) return false;
  const teff_index first = me->strip.last, tile_lane = first & -(teff_index)TEFF_IMPL_LANES;
  me->strip = (teff_impl_span){first, teff_impl_lesser(me->claim.last, tile_lane + TEFF_IMPL_LANES)};
  me->at = me->row = tile_lane * job->depth + (first - tile_lane);
  me->stop = teff_impl_lesser(job->box.count, (tile_lane + TEFF_IMPL_LANES) * job->depth);
  teff_impl_lanes_reset(ops, me->values, me->strip.last - first, a);
  return true;
}

TEFF_IMPL_INLINE bool teff_impl_strip_next(const teff_impl_reduction *job, teff_impl_folder *me, int rank) {
  const teff_index width = me->strip.last - me->strip.first;
  if (me->at == me->row + width) me->at = me->row += TEFF_IMPL_LANES;
  if (me->at >= me->stop) return false;
  me->lane = me->at - me->row;
  teff_impl_walk(&me->run, &job->box, rank, me->at, teff_impl_lesser(me->row + width, me->stop));
  me->at = me->run.next;
  return true;
}

TEFF_IMPL_INLINE void teff_impl_strip_end(const teff_impl_reduction *job, teff_impl_folder *me, teff_impl_ops ops,
                                          void *a, void *b) {
  const teff_index width = me->strip.last - me->strip.first;
  if (job->unit == 1) {
    for (teff_index lane = 0; lane < width; lane++)
      teff_impl_lane_copy(ops, teff_impl_nth(ops, job->shared, me->strip.first + lane), me->values, lane);
    return;
  }
  for (teff_index lane = 0; lane < width; lane += TEFF_IMPL_BUNDLE) {
    TEFF_IMPL_UNROLL
    for (int level = 4; level >= 0; level--) teff_impl_lanes_halve(ops, me->values, lane, (teff_index)1 << level, a, b);
    teff_impl_lane_copy(ops, teff_impl_nth(ops, me->stack, me->height), me->values, lane);
    me->height = teff_impl_push(ops, me->stack, me->height, me->strip.first + lane, TEFF_IMPL_BUNDLE, me->claim.first);
  }
  if (job->chunk && me->strip.last == me->claim.last) {
    teff_impl_collapse(me->stack, me->height, ops.size, ops.join);
    memcpy(teff_impl_nth(ops, job->shared, me->claim.first / (job->chunk * TEFF_IMPL_BUNDLE)), me->stack, ops.size);
  }
}

/* Joins each bundle in `shared` into its first lane. */
TEFF_IMPL_INLINE void teff_impl_join_shared_lanes(const teff_impl_reduction *job, teff_impl_ops ops) {
  char *const shared = job->shared;
  const teff_index lanes = job->lanes;
  for (teff_index lane = lanes; lane % TEFF_IMPL_BUNDLE; lane++) ops.identity(teff_impl_nth(ops, shared, lane));
  for (teff_index first = 0; first < lanes; first += TEFF_IMPL_BUNDLE)
    for (teff_index half = TEFF_IMPL_BUNDLE / 2; half; half /= 2)
      for (teff_index lane = first; lane < first + half; lane++)
        ops.join(teff_impl_nth(ops, shared, lane), teff_impl_nth(ops, shared, lane + half));
}

TEFF_IMPL_INLINE teff_status teff_impl_reduction_end(const teff_impl_reduction *job, const char *call,
                                                     teff_impl_ops ops, bool wait, void *result) {
  if (job->unit == 1) teff_impl_join_shared_lanes(job, ops);
  const teff_impl_ops escaping = ops; /* so that `ops` itself stays constant */
  return teff_impl_join_nodes(job, call, &escaping, wait, result);
}

#endif
