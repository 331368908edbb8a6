/* An array's launch on the CPU. The threads share out chunks, meet, and then join those of the long elements.

   Where the items are adjacent, a thread walks along its part of the positions and folds a chunk with SIMD across its
   lanes. Where the elements are, it folds a chunk of many elements at a time, with SIMD across those. */
#ifndef TEFF_OPENMP_ARRAY_H
#define TEFF_OPENMP_ARRAY_H

#include <teff/core/chunks.h>
#include <teff/openmp/ops.h>
#include <teff/openmp/schedule.h>

TEFF_IMPL_BEGIN_C

typedef struct {
  teff_impl_chunking of;
  const teff_impl_launch *launch;
  teff_impl_ops ops;
  char *results, *slots;
  char *stacks; /* one for each thread: its verdict on the offsets or its panel's lanes, and then its joins */
  size_t stack_bytes;
} teff_impl_array_job;

/* A thread's walk, and the chunk that it has reached. */
typedef struct {
  teff_index element, start, end; /* the last two are positions, as are the next two */
  teff_index at, stop;
  teff_index last_element;
  teff_index first, count; /* the chunk's items */
  bool started;
} teff_impl_walker;

teff_status teff_impl_array_plan(teff_impl_array_job *job, const teff_impl_record *record, teff_impl_ops ops,
                                 struct teff_impl_room *room);

/* All threads call these. The first is false if the offsets are bad. */
bool teff_impl_array_enter(const teff_impl_array_job *job);
teff_impl_walker teff_impl_array_share(const teff_impl_array_job *job);

/* They meet, and then join each long element's slots into its result, or turn them into prefixes and meet again. */
void teff_impl_array_join(const teff_impl_array_job *job);
void teff_impl_array_carry(const teff_impl_array_job *job);

TEFF_IMPL_INLINE bool teff_impl_next_chunk(const teff_impl_chunking *of, teff_impl_walker *me) {
  if ((me->at += me->count) >= me->end && me->started) {
    if (++me->element > me->last_element || me->element == of->elements) return false;
    me->at = me->start = me->end;
    me->end = teff_impl_position_of(of, me->element + 1);
  }
  if (me->element == me->last_element && me->at >= me->stop) return false;
  me->started = true;
  me->first = of->first_item + (of->offsets ? me->at : me->at - me->start);
  me->count = teff_impl_lesser(TEFF_IMPL_CHUNK, me->end - me->at);
  return true;
}

TEFF_IMPL_INLINE bool teff_impl_is_long(const teff_impl_walker *me) { return me->end - me->start > TEFF_IMPL_CHUNK; }

TEFF_IMPL_INLINE void *teff_impl_chunk_slot(const teff_impl_array_job *job, const teff_impl_walker *me,
                                            teff_impl_ops ops) {
  return teff_impl_nth(ops, job->slots, teff_impl_slot_of(me->start, (me->at - me->start) / TEFF_IMPL_CHUNK));
}

/* Lane l of column n is value l * width + n. */
TEFF_IMPL_INLINE void teff_impl_chunk_reset(teff_impl_ops ops, void *lanes, teff_index width) {
  for (teff_index lane = 0; lane < TEFF_IMPL_CHUNK_LANES; lane++)
    for (teff_index n = 0; n < width; n++) ops.identity(teff_impl_nth(ops, lanes, lane * width + n));
}

TEFF_IMPL_INLINE void teff_impl_chunk_halve(teff_impl_ops ops, void *lanes, teff_index width) {
  TEFF_IMPL_UNROLL
  for (teff_index half = TEFF_IMPL_CHUNK_LANES / 2; half; half /= 2)
    for (teff_index n = 0; n < half * width; n++)
      ops.join(teff_impl_nth(ops, lanes, n), teff_impl_nth(ops, lanes, n + half * width));
}

TEFF_IMPL_INLINE void teff_impl_chunk_end(const teff_impl_array_job *job, const teff_impl_walker *me, teff_impl_ops ops,
                                          void *lanes) {
  teff_impl_chunk_halve(ops, lanes, 1);
  __builtin_memcpy(teff_impl_is_long(me) ? teff_impl_chunk_slot(job, me, ops)
                                         : teff_impl_nth(ops, job->results, me->element),
                   lanes, ops.size);
}

/* A panel is one chunk of neighbouring elements. */
typedef struct {
  teff_impl_span left;
  void *lanes;
  teff_index most, across; /* elements in a panel, and panels in a chunk */
  teff_index chunk, first, count, element, width;
} teff_impl_panels;

teff_impl_panels teff_impl_share_panels(const teff_impl_array_job *job);

TEFF_IMPL_INLINE bool teff_impl_next_panel(const teff_impl_chunking *of, teff_impl_panels *me) {
  if (me->left.first == me->left.last) return false;
  me->chunk = me->left.first / me->across;
  me->element = me->left.first++ % me->across * me->most;
  me->width = teff_impl_lesser(me->most, of->elements - me->element);
  me->first = of->first_item + me->chunk * TEFF_IMPL_CHUNK;
  me->count = teff_impl_lesser(TEFF_IMPL_CHUNK, of->items - me->chunk * TEFF_IMPL_CHUNK);
  return true;
}

TEFF_IMPL_INLINE void teff_impl_panel_end(const teff_impl_array_job *job, const teff_impl_panels *me, teff_impl_ops ops,
                                          void *lanes) {
  const teff_index items = job->of.items;
  teff_impl_chunk_halve(ops, lanes, me->width);
  if (items <= TEFF_IMPL_CHUNK)
    __builtin_memcpy(teff_impl_nth(ops, job->results, me->element), lanes, (size_t)me->width * ops.size);
  for (teff_index n = 0; items > TEFF_IMPL_CHUNK && n < me->width; n++)
    __builtin_memcpy(teff_impl_nth(ops, job->slots, teff_impl_slot_of((me->element + n) * items, me->chunk)),
                     teff_impl_nth(ops, lanes, n), ops.size);
}

TEFF_IMPL_END_C

#endif
