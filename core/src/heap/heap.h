/* What the files of this folder share. segments.c takes memory from the backend, spans.c cuts it into runs of pages,
   pool.c cuts those into blocks, and calls.c gives them the C library's manners.

   No record is kept in the memory itself: the host would pull its pages off the GPU to read one, and a forked child or
   an exit handler may not have them at all. */
#ifndef TEFF_CORE_SRC_HEAP_HEAP_H
#define TEFF_CORE_SRC_HEAP_HEAP_H

#include <teff/core/backend.h>
#include <teff/core/heap.h>

#include <stdatomic.h>

/* Segments are whole granules, which are whole pages of any system. */
enum { LEAST_ALIGNMENT = 16, PAGE_BYTES = 1 << 14, GRANULE_BITS = 16, GRANULE_BYTES = 1 << GRANULE_BITS };

typedef enum { NO_SPAN, FREE_SPAN, LARGE_SPAN, SLAB_SPAN } span_kind;

/* A run of pages. */
typedef struct heap_span {
  struct heap_span *next, *previous; /* among free spans of its length, or slabs of its class that have a spare block */
  struct heap_segment *segment;
  char *start; /* of its first block */
  size_t pages;
  uint64_t serial;
  span_kind kind;

  /* A slab's. A block's age grows when it is taken and when it is freed, so that it is odd while the block is live. */
  uint32_t size_class, size, count, spare_count;
  uint64_t inverse; /* of the size, to spare each free a division */
  uint16_t *spares;
  uint8_t *ages;
} heap_span;

/* One allocation of the backend's. */
typedef struct heap_segment {
  struct heap_segment *next;
  void *allocation;
  char *start;
  size_t pages;
  heap_span *spans; /* each at the number of its first page */
  size_t *first;    /* that number, for each page of a span in use, and for the last of a free one */
  void *copy;       /* during a fork */
} heap_segment;

static inline size_t first_page_of(const heap_span *span) { return (size_t)(span - span->segment->spans); }
static inline char *base_of(const heap_span *span) { return span->segment->start + first_page_of(span) * PAGE_BYTES; }

static inline void link_span(heap_span **list, heap_span *span) {
  span->previous = NULL;
  span->next = *list;
  if (*list) (*list)->previous = span;
  *list = span;
}

static inline void unlink_span(heap_span **list, const heap_span *span) {
  *(span->previous ? &span->previous->next : list) = span->next;
  if (span->next) span->next->previous = span->previous;
}

/* account.c. The lock guards all but the threads' caches, and its holder reports no error. */
void teff_impl_lock_heap(void);
void teff_impl_unlock_heap(void);
extern teff_impl_heap_account teff_impl_heap_totals;

/* segments.c */

/* Whether no kernel can use new blocks: there is no GPU, or a fault, a fork or the process's exit has taken it. */
extern atomic_bool teff_impl_heap_closed;
static inline bool heap_is_closed(void) { return atomic_load_explicit(&teff_impl_heap_closed, memory_order_relaxed); }

/* A map from granules to segments, in two levels, for addresses of up to 48 bits. Each free reads it, with no lock. */
enum { LEAF_BITS = 18, LEAVES = 1 << (48 - GRANULE_BITS - LEAF_BITS), LEAF_ENTRIES = 1 << LEAF_BITS };
typedef _Atomic(heap_segment *) heap_entry;
extern _Atomic(heap_entry *) teff_impl_heap_leaves[LEAVES];

static inline heap_segment *segment_of(const void *pointer) {
  const uint64_t granule = (uintptr_t)pointer >> GRANULE_BITS, top = granule >> LEAF_BITS;
  heap_entry *const leaf =
      top < LEAVES ? atomic_load_explicit(&teff_impl_heap_leaves[top], memory_order_acquire) : NULL;
  return leaf ? atomic_load_explicit(&leaf[granule % LEAF_ENTRIES], memory_order_acquire) : NULL;
}

/* These need the lock, and the first two let go of it for a while. A new segment has no spans. */
heap_segment *teff_impl_add_segment(size_t bytes);
void teff_impl_drop_segment(heap_segment *segment);
heap_segment *teff_impl_newest_segment(void);

/* The next run of pages in use from *page on, which is moved past it. Its length in bytes, or 0. It needs the lock. */
size_t teff_impl_next_run(const heap_segment *segment, size_t *page, char **start);

/* spans.c. Both need the lock, and may let go of it for a while. */
heap_span *teff_impl_take_span(size_t pages, span_kind kind);
void teff_impl_return_span(heap_span *span);

/* The span in use around an address in the segment, or NULL. */
static inline heap_span *span_around(const heap_segment *segment, const void *pointer) {
  const size_t page = (size_t)((const char *)pointer - segment->start) / PAGE_BYTES, first = segment->first[page];
  heap_span *const span = &segment->spans[first];
  return span->kind > FREE_SPAN && page - first < span->pages ? span : NULL;
}

/* pool.c. The alignment is a power of two. Giving back is false unless the pointer starts a live block. */
void *teff_impl_pool_take(size_t bytes, size_t alignment);
bool teff_impl_pool_give(void *pointer);
bool teff_impl_pool_find(const void *pointer, teff_impl_allocation *found);

/* The checked build's blocks lie inside the pool's, with their guards, and these are in checked/heap.c. Resizing leaves
   a block where it is, if it can. */
#ifdef TEFF_CHECKED
void *teff_impl_heap_take(const char *call, size_t bytes, size_t room, size_t alignment, const void *caller);
bool teff_impl_heap_give(void *pointer);
bool teff_impl_heap_find(const void *pointer, teff_impl_allocation *found);
bool teff_impl_heap_resize(const teff_impl_allocation *block, size_t bytes);
#else
#define teff_impl_heap_take(call, bytes, room, alignment, caller) \
  ((void)(call), (void)(bytes), (void)(caller), teff_impl_pool_take(room, alignment))
#define teff_impl_heap_give teff_impl_pool_give
#define teff_impl_heap_find teff_impl_pool_find
#define teff_impl_heap_resize(block, size) ((size) <= (block)->bytes && (size) + LEAST_ALIGNMENT > (block)->bytes / 2)
#endif

#endif
