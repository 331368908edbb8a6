/* The memory that the heap has from the backend: finding it by address, and seeing it through a fork and an exit. */
#define _GNU_SOURCE
#include "heap.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>

_Atomic(heap_entry *) teff_impl_heap_leaves[LEAVES];
atomic_bool teff_impl_heap_closed;

static heap_segment *newest;

/* A GPU's memory is not inherited by a child, and goes with the runtime at exit. */
static bool from_gpu;

heap_segment *teff_impl_newest_segment(void) { return newest; }

bool teff_impl_heap_owns(const void *pointer) { return segment_of(pointer) != NULL; }

static void *map_pages(size_t bytes) {
  void *const pages = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return pages == MAP_FAILED ? NULL : pages;
}

static bool set_entries(const heap_segment *segment, heap_segment *value) {
  const uint64_t first = (uintptr_t)segment->start >> GRANULE_BITS;
  for (uint64_t granule = first; granule < first + segment->pages * PAGE_BYTES / GRANULE_BYTES; granule++) {
    const uint64_t top = granule >> LEAF_BITS;
    if (top >= LEAVES) return false;
    _Atomic(heap_entry *) *const leaf = &teff_impl_heap_leaves[top];
    if (!*leaf && value) *leaf = map_pages(LEAF_ENTRIES * sizeof(heap_entry));
    if (!*leaf) return false;
    atomic_store_explicit(&(*leaf)[granule % LEAF_ENTRIES], value, memory_order_release);
  }
  return true;
}

static int64_t now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (int64_t)time.tv_sec * 1000000000 + time.tv_nsec;
}

/* The backend is called without the lock, since a GPU's runtime may wait for the device. */
static int64_t begin_call(void) {
  teff_impl_unlock_heap();
  return now();
}

static void end_call(int64_t begin) {
  const int64_t time = now() - begin;
  teff_impl_lock_heap();
  teff_impl_heap_totals.calls++;
  teff_impl_heap_totals.nanoseconds += time;
}

static void destroy(heap_segment *segment) {
  set_entries(segment, NULL); /* first, as the C library may get the addresses next */
  const int64_t begin = begin_call();
  if (!heap_is_closed()) teff_impl_backend_release(segment->allocation, TEFF_MANAGED);
  free(segment->spans);
  free(segment->first);
  free(segment);
  end_call(begin);
}

/* Runs before the runtime's own exit handlers. A stream's buffer may be one of the blocks. */
static void close_heap(void) {
  atomic_store(&teff_impl_heap_closed, true);
  fflush(NULL);
}

heap_segment *teff_impl_add_segment(size_t bytes) {
  bytes = (bytes + GRANULE_BYTES - 1) / GRANULE_BYTES * GRANULE_BYTES;
  if (heap_is_closed()) return NULL;
  void *allocation = NULL;
  const int64_t begin = begin_call();
  if (!teff_impl_backend_extend_heap(bytes + GRANULE_BYTES, &allocation)) atomic_store(&teff_impl_heap_closed, true);
  const bool on_gpu = allocation && teff_impl_backend_gpu_count() > 0;
  heap_segment *const segment = allocation ? malloc(sizeof *segment) : NULL;
  if (allocation && !segment) teff_impl_backend_release(allocation, TEFF_MANAGED);
  end_call(begin);
  if (!segment) return NULL;
  teff_impl_make_launches_wait(); /* even if the program was linked without teff_heap */
  if (on_gpu && !from_gpu) atexit(close_heap);
  from_gpu = on_gpu;

  const size_t pages = bytes / PAGE_BYTES;
  *segment = (heap_segment){.next = newest,
                            .allocation = allocation,
                            .start = (char *)allocation + -(uintptr_t)allocation % GRANULE_BYTES,
                            .pages = pages,
                            .spans = calloc(pages, sizeof(heap_span)),
                            .first = calloc(pages, sizeof(size_t))};
  if (!segment->spans || !segment->first || !set_entries(segment, segment)) {
    destroy(segment);
    return NULL;
  }
  teff_impl_heap_totals.bytes += (int64_t)bytes;
  if (teff_impl_heap_totals.bytes > teff_impl_heap_totals.peak_bytes)
    teff_impl_heap_totals.peak_bytes = teff_impl_heap_totals.bytes;
  return newest = segment;
}

void teff_impl_drop_segment(heap_segment *segment) {
  heap_segment **link = &newest;
  while (*link != segment) link = &(*link)->next;
  *link = segment->next;
  teff_impl_heap_totals.bytes -= (int64_t)(segment->pages * PAGE_BYTES);
  destroy(segment);
}

size_t teff_impl_next_run(const heap_segment *segment, size_t *page, char **start) {
  if (*page < segment->pages && segment->spans[*page].kind == FREE_SPAN) *page += segment->spans[*page].pages;
  const size_t first = *page;
  while (*page < segment->pages && segment->spans[*page].kind != FREE_SPAN) *page += segment->spans[*page].pages;
  *start = segment->start + first * PAGE_BYTES;
  return (*page - first) * PAGE_BYTES;
}

/* The child gets the blocks as ordinary memory, at their addresses. */
static void before_fork(void) {
  teff_impl_lock_heap();
  for (heap_segment *segment = newest; segment; segment = segment->next) {
    char *const copy = segment->copy = from_gpu ? map_pages(segment->pages * PAGE_BYTES) : NULL, *start;
    for (size_t page = 0, bytes; copy && (bytes = teff_impl_next_run(segment, &page, &start)) > 0;)
      memcpy(copy + (start - segment->start), start, bytes);
  }
}

static void in_parent(void) {
  for (const heap_segment *segment = newest; segment; segment = segment->next)
    if (segment->copy) munmap(segment->copy, segment->pages * PAGE_BYTES);
  teff_impl_unlock_heap();
}

static void in_child(void) {
  for (const heap_segment *segment = newest; segment; segment = segment->next) {
    const size_t bytes = segment->pages * PAGE_BYTES;
    if (segment->copy) mremap(segment->copy, bytes, bytes, MREMAP_MAYMOVE | MREMAP_FIXED, segment->start);
  }
  if (from_gpu) atomic_store(&teff_impl_heap_closed, true);
  from_gpu = false;
  teff_impl_unlock_heap();
}

/* Early, so that the lock is taken after those of the program and of the checked build, whose holders may allocate. */
static __attribute__((constructor(101))) void watch_forks(void) { pthread_atfork(before_fork, in_parent, in_child); }
