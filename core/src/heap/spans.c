/* Runs of pages: cutting them from free ones, joining them again, and letting go of segments that lie idle. */
#include "../room.h"
#include "heap.h"

/* A segment is a quarter of the heap, within these limits, or as large as the one block that it is for. */
enum { LEAST_SEGMENT_BYTES = 8 << 20, MOST_SEGMENT_BYTES = 256 << 20 };

/* Idle segments are kept up to this much more than the others take, so that a step's buffers are there for the next. */
enum { SPARE_BYTES = 256 << 20 };

/* Free spans are listed by length, in four lists to a doubling. */
enum { LISTS = 4 * 64, MOST_TRIES = 32 };

static heap_span *lists[LISTS];
static size_t idle_bytes;
static uint64_t serial;

static size_t list_for(size_t pages) {
  const int doublings = 61 - __builtin_clzll(pages | 4);
  return 4 * (size_t)doublings + (pages >> doublings);
}

static bool is_idle(const heap_span *span) { return span->kind == FREE_SPAN && span->pages == span->segment->pages; }

static heap_span *add_free(heap_segment *segment, size_t first, size_t pages) {
  heap_span *const span = &segment->spans[first];
  *span = (heap_span){.segment = segment, .pages = pages, .kind = FREE_SPAN};
  segment->first[first + pages - 1] = first;
  link_span(&lists[list_for(pages)], span);
  if (is_idle(span)) idle_bytes += pages * PAGE_BYTES;
  return span;
}

static size_t remove_free(heap_span *span) {
  if (is_idle(span)) idle_bytes -= span->pages * PAGE_BYTES;
  unlink_span(&lists[list_for(span->pages)], span);
  span->kind = NO_SPAN;
  return span->pages;
}

static bool drop_oldest_idle(void) {
  heap_segment *oldest = NULL;
  for (heap_segment *segment = teff_impl_newest_segment(); segment; segment = segment->next)
    if (is_idle(segment->spans)) oldest = segment;
  if (!oldest) return false;
  remove_free(oldest->spans);
  teff_impl_drop_segment(oldest);
  return true;
}

/* A small block would keep a huge idle segment from ever being let go. */
static heap_span *find_free(size_t pages) {
  const size_t most_idle = pages * 4 + MOST_SEGMENT_BYTES / PAGE_BYTES;
  for (size_t list = list_for(pages); list < LISTS; list++) {
    heap_span *span = lists[list];
    for (int tries = 0; span && tries < MOST_TRIES; tries++, span = span->next)
      if (span->pages >= pages && !(is_idle(span) && span->pages > most_idle)) return span;
  }
  return NULL;
}

static heap_span *grow(size_t bytes) {
  size_t usual = (size_t)teff_impl_heap_totals.bytes / 4;
  if (usual < LEAST_SEGMENT_BYTES) usual = LEAST_SEGMENT_BYTES;
  if (usual > MOST_SEGMENT_BYTES) usual = MOST_SEGMENT_BYTES;
  heap_segment *segment = teff_impl_add_segment(bytes > usual ? bytes : usual);
  if (!segment) {
    while (drop_oldest_idle()) continue;
    segment = teff_impl_add_segment(bytes);
  }
  return segment ? add_free(segment, 0, segment->pages) : NULL;
}

heap_span *teff_impl_take_span(size_t pages, span_kind kind) {
  heap_span *span = find_free(pages);
  if (!span) span = grow(pages * PAGE_BYTES);
  if (!span) return NULL;
  heap_segment *const segment = span->segment;
  const size_t first = first_page_of(span), rest = remove_free(span) - pages;
  if (rest) add_free(segment, first + pages, rest);
  *span = (heap_span){.segment = segment, .start = base_of(span), .pages = pages, .serial = ++serial, .kind = kind};
  for (size_t page = first; page < first + pages; page++) segment->first[page] = first;
  teff_impl_count_use(TEFF_MANAGED, (int64_t)(pages * PAGE_BYTES));
  return span;
}

void teff_impl_return_span(heap_span *span) {
  heap_segment *const segment = span->segment;
  size_t first = first_page_of(span), end = first + span->pages;
  teff_impl_count_use(TEFF_MANAGED, -(int64_t)(span->pages * PAGE_BYTES));
  span->kind = NO_SPAN;
  heap_span *const before = first > 0 ? &segment->spans[segment->first[first - 1]] : NULL;
  if (before && before->kind == FREE_SPAN) first -= remove_free(before);
  if (end < segment->pages && segment->spans[end].kind == FREE_SPAN) end += remove_free(&segment->spans[end]);
  add_free(segment, first, end - first);
  while (idle_bytes > SPARE_BYTES + ((size_t)teff_impl_heap_totals.bytes - idle_bytes)) drop_oldest_idle();
}
