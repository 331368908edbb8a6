/* For backends: how an array's launch is cut into chunks, which fix its order. docs/reference/same-bits.md gives that
   in full. */
#ifndef TEFF_CORE_CHUNKS_H
#define TEFF_CORE_CHUNKS_H

#include <teff/core/record.h>

/* A chunk is folded in 8 lanes, which are a CPU's SIMD register or a quarter of a warp. Such a quarter reads whole
   sectors of memory whether its items or its neighbours' elements are adjacent. An element's chunks have 256 lanes. */
enum { TEFF_IMPL_CHUNK = 256, TEFF_IMPL_CHUNK_LANES = 8, TEFF_IMPL_UPPER_LANES = 256 };

/* The elements lie side by side along one line of *positions*: those of the items if they are segments, and otherwise
   all items once for each element. Elements and positions count from 0. */
typedef struct {
  teff_index first_item, items, first_element, elements;
  const void *offsets; /* of element 0, or NULL */
  bool narrow;         /* they have 32 bits */
} teff_impl_chunking;

static inline __attribute__((unused)) teff_impl_chunking teff_impl_chunking_of(const teff_impl_record *record) {
  const teff_range1 *const r = record->launch.ranges;
  const teff_impl_offsets offsets = record->offsets;
  const char *const first = offsets.bytes ? (const char *)offsets.first + r[1].begin * (teff_index)offsets.bytes : NULL;
  const teff_impl_chunking c = {r[0].begin, r[0].end - r[0].begin, r[1].begin, r[1].end - r[1].begin,
                                first,      offsets.bytes == 4};
  return c;
}

TEFF_IMPL_INLINE teff_index teff_impl_offset(const teff_impl_chunking *c, teff_index element) {
  return c->narrow ? ((const int32_t *)c->offsets)[element] : ((const int64_t *)c->offsets)[element];
}

TEFF_IMPL_INLINE bool teff_impl_is_bad_segment(const teff_impl_chunking *c, teff_index element) {
  const teff_index begin = teff_impl_offset(c, element), end = teff_impl_offset(c, element + 1);
  return begin < c->first_item || end < begin || end > c->first_item + c->items;
}
#define TEFF_IMPL_BAD_SEGMENT "the offsets fall, or leave the range of items, at segment"

/* Where an element starts, and so where the one before it ends. */
TEFF_IMPL_INLINE teff_index teff_impl_position_of(const teff_impl_chunking *c, teff_index element) {
  return c->offsets ? (teff_index)((uint64_t)teff_impl_offset(c, element) - (uint64_t)c->first_item)
                    : element * c->items;
}

/* Only an element of several chunks keeps their values, in slots. In each window of TEFF_IMPL_CHUNK positions at most
   one later chunk starts, and then at most one such element. */
TEFF_IMPL_INLINE teff_index teff_impl_slot_of(teff_index start, teff_index chunk) {
  return 2 * ((teff_index)((uint64_t)start / TEFF_IMPL_CHUNK) + chunk) + (chunk == 0);
}

TEFF_IMPL_INLINE teff_index teff_impl_window_count(const teff_impl_chunking *c) {
  return c->items <= TEFF_IMPL_CHUNK ? 0
                                     : teff_impl_ceil_div(c->items * (c->offsets ? 1 : c->elements), TEFF_IMPL_CHUNK);
}

#endif
