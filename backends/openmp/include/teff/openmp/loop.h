/* teff_parallel_for on the CPU. */
#ifndef TEFF_OPENMP_LOOP_H
#define TEFF_OPENMP_LOOP_H

#include <teff/base/config.h>
#include <teff/openmp/pace.h>
#include <teff/openmp/schedule.h>

TEFF_IMPL_BEGIN_C

typedef struct {
  teff_impl_box box;
  teff_index units; /* what the threads share out: items, or tiles */
  teff_index chunk; /* 0 for the static schedule */
  bool tiled;
  teff_index tile[TEFF_IMPL_MAX_AXES];
  TEFF_IMPL_ALIGNAS(64) teff_index taken; /* contended, so on a cache line of its own */
  teff_impl_pace pace;
#ifdef TEFF_CHECKED
  uint64_t shuffle; /* 0 for the plain order */
#endif
} teff_impl_loop;

/* One thread's progress. */
typedef struct {
  teff_impl_box box; /* or the current tile */
  teff_index units, chunk;
  teff_impl_span left, tiles;
  teff_impl_item_run run;
  bool alone; /* a copy, as the original shares the contended line */
  bool tiled;
} teff_impl_looper;

/* Each kind's plan finds its box made. */
void teff_impl_loop_plan(teff_impl_loop *loop, const teff_impl_launch *launch);

teff_impl_box teff_impl_loop_tile(const teff_impl_loop *loop, int rank, teff_index number);

/* May start a planned loop alone, in dynamic claims of one share each. */
void teff_impl_loop_pace(teff_impl_loop *loop, teff_impl_habit *habit);

#ifdef TEFF_CHECKED
/* The place in [0, count) that a seeded permutation gives to `position`. */
teff_index teff_impl_shuffled(uint64_t seed, teff_index count, teff_index position);
#endif

/* A long range is cut at multiples of 16 items, so that threads share no cache line of an array or a pool whose
   elements are whole words. */
TEFF_IMPL_INLINE teff_impl_span teff_impl_loop_share(teff_index count, int thread, int threads) {
  const int shift = count >= 1024 * (teff_index)threads ? 4 : 0;
  const teff_impl_span units = teff_impl_share(count >> shift, thread, threads);
  return (teff_impl_span){units.first << shift, thread == threads - 1 ? count : units.last << shift};
}

/* The three numbers repeat fields of `loop`, which a short 1-D loop then need not read. */
TEFF_IMPL_INLINE teff_impl_looper teff_impl_loop_enter(const teff_impl_loop *loop, int rank, teff_index begin,
                                                       teff_index units, teff_index chunk) {
  const teff_impl_box line = {units, {{begin, units}}};
  const teff_impl_span none = {0, 0};
  const teff_impl_span mine = teff_impl_loop_share(chunk ? 0 : units, omp_get_thread_num(), omp_get_num_threads());
  const bool tiled = rank > 1 && loop->tiled;
  return (teff_impl_looper){
      rank == 1 ? line : loop->box, units, chunk, tiled ? none : mine, tiled ? mine : none, teff_impl_no_run(),
      chunk && loop->pace.alone,    tiled};
}

TEFF_IMPL_INLINE bool teff_impl_loop_goes_on_alone(teff_impl_loop *loop) {
  return loop->taken == 0 || (loop->taken < loop->units && !teff_impl_pace_is_overdue(&loop->pace));
}

/* Refills a span that is empty. */
TEFF_IMPL_INLINE bool teff_impl_loop_claim(teff_impl_loop *loop, const teff_impl_looper *me, teff_impl_span *units) {
  if (!me->chunk || (me->alone && !teff_impl_loop_goes_on_alone(loop))) return false;
  *units = teff_impl_claim(&loop->taken, me->units, me->chunk);
  return units->first < units->last;
}

TEFF_IMPL_INLINE bool teff_impl_loop_next_tile(teff_impl_loop *loop, teff_impl_looper *me, int rank) {
  if (me->tiles.first == me->tiles.last && !teff_impl_loop_claim(loop, me, &me->tiles)) return false;
  const teff_impl_box tile = teff_impl_loop_tile(loop, rank, me->tiles.first++);
  me->box = tile;
  me->left = (teff_impl_span){0, tile.count};
  me->run.next = -1;
  return true;
}

TEFF_IMPL_INLINE bool teff_impl_loop_next(teff_impl_loop *loop, teff_impl_looper *me, int rank) {
  if (me->left.first == me->left.last &&
      !(rank > 1 && me->tiled ? teff_impl_loop_next_tile(loop, me, rank) : teff_impl_loop_claim(loop, me, &me->left)))
    return false;
#ifdef TEFF_CHECKED
  if (loop->shuffle) {
    const teff_index at = teff_impl_shuffled(loop->shuffle, me->box.count, me->left.first++);
    teff_impl_walk(&me->run, &me->box, rank, at, at + 1);
    return true;
  }
#endif
  teff_impl_walk(&me->run, &me->box, rank, me->left.first, me->left.last);
  me->left.first = me->run.next;
  return true;
}

/* Takes the whole rows that follow the run's along the second axis, and gives their number. In a counted loop over them
   the compiler steps its addresses, where it would otherwise find them anew for each row. */
TEFF_IMPL_INLINE teff_index teff_impl_loop_take_rows(teff_impl_looper *me, int rank) {
#ifdef TEFF_CHECKED
  rank = 1; /* it may shuffle the items, and it shortens each run */
#endif
  const teff_index length = me->run.count, left = me->left.last - me->left.first;
  if (rank == 1 || length != me->box.edge[0].extent) return 0;
  teff_index rows = me->box.edge[1].begin + me->box.edge[1].extent - 1 - me->run.outer[0];
  if (rows * length > left) rows = left / length;
  me->run.next = me->left.first += rows * length;
  return rows;
}

TEFF_IMPL_END_C

#endif
