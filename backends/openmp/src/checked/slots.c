/* Memory for blocks. Most are slots in a few large mappings, since a process may have only 65530. */
#define _GNU_SOURCE
#include "checked.h"

#include <teff/openmp/schedule.h>

#include <stdlib.h>
#include <sys/mman.h>

/* Slots are powers of two, of up to 2^(SIZES - 1) bytes. What a block leaves unused takes no memory. */
enum { CHUNK_BYTES = 64 << 20, SIZES = 23, MOST_SLOT_BYTES = 1 << (SIZES - 1) };

/* A wall keeps its neighbours' mappings from merging. */
enum { MOST_WALLS = 8192 };

enum { PARALLEL_BYTES = 256 * 1024 };

typedef struct {
  char *next;
  size_t room;
  teff_impl_list spare[SIZES];
} arena;

/* Under the lock. */
static size_t walls;
static arena arenas[2];
static teff_impl_list chunks;

static int size_for(size_t bytes) { return 64 - __builtin_clzll(bytes - 1); }

static char *map(size_t bytes, int flags) {
  char *const pages = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | flags, -1, 0);
  return pages == MAP_FAILED ? NULL : pages;
}

/* That is how the space's blocks mostly are, so that all merge into one mapping. */
static void rest_pages(char *pages, size_t bytes, teff_space space) {
  teff_impl_set_access(pages, bytes, space == TEFF_DEVICE);
}

static bool add_chunk(arena *to, teff_space space) {
  char *const chunk = map(CHUNK_BYTES, MAP_NORESERVE);
  if (!chunk) return false;
  if (!teff_impl_append(&chunks, &chunk, sizeof chunk)) {
    munmap(chunk, CHUNK_BYTES);
    return false;
  }
  madvise(chunk, CHUNK_BYTES, MADV_NOHUGEPAGE);
  *(volatile char *)chunk = 0; /* Linux merges the parts of a mapping again only if it was written before it split */
  rest_pages(chunk, CHUNK_BYTES, space);
  to->next = chunk;
  to->room = CHUNK_BYTES;
  return true;
}

static char *take_slot(size_t bytes, teff_space space) {
  if (bytes > MOST_SLOT_BYTES) return map(bytes, 0);
  arena *const from = &arenas[space == TEFF_MANAGED];
  teff_impl_list *const spare = &from->spare[size_for(bytes)];
  if (spare->count) return ((char **)spare->items)[--spare->count];
  const size_t slot = (size_t)1 << size_for(bytes);
  if (from->room < slot && !add_chunk(from, space)) return NULL;
  from->room -= slot;
  from->next += slot;
  return from->next - slot;
}

static void return_slot(char *pages, size_t bytes, teff_space space) {
  if (bytes > MOST_SLOT_BYTES) {
    munmap(pages, bytes);
    return;
  }
  madvise(pages, bytes, MADV_DONTNEED);
  rest_pages(pages, bytes, space);
  teff_impl_append(&arenas[space == TEFF_MANAGED].spare[size_for(bytes)], &pages, sizeof pages);
}

bool teff_impl_backend_keeps(const void *pointer) {
  for (size_t n = 0; n < chunks.count; n++)
    if ((uintptr_t)pointer - (uintptr_t)((char **)chunks.items)[n] < CHUNK_BYTES) return true;
  return false;
}

/* With the page for a wall. */
static size_t mapped_bytes(const teff_impl_checked_block *block) {
  return ((block->total - 1) / page_bytes() + 2) * page_bytes();
}

/* A closed page follows the block, to stop a long overrun before it has wrecked the next. */
static char *map_block(teff_impl_checked_block *block) {
  const size_t bytes = mapped_bytes(block);
  teff_impl_lock_blocks();
  char *pages = take_slot(bytes, block->space);
  if (pages && !teff_impl_set_access(pages, block->total, false)) {
    return_slot(pages, bytes, block->space);
    pages = NULL;
  }
  block->walled = pages && walls < MOST_WALLS && mprotect(pages + bytes - page_bytes(), page_bytes(), PROT_NONE) == 0;
  walls += block->walled;
  teff_impl_unlock_blocks();
  /* mprotect takes time for each page. */
  if (pages && teff_impl_guards_by_pages() && bytes > MOST_SLOT_BYTES) madvise(pages, block->total, MADV_HUGEPAGE);
  return pages;
}

teff_status teff_impl_backend_obtain_block(const char *call, teff_impl_checked_block *block, bool zeroed,
                                           teff_impl_stream *stream) {
  (void)stream;
  const teff_status status = teff_impl_start(call); /* which knows whether a fork has taken OpenMP's threads */
  if (status) return status;
  if (teff_impl_is_guarded(block->space)) {
    block->base = map_block(block);
    teff_impl_watch_faults();
  } else {
    block->base = aligned_alloc(TEFF_IMPL_ALIGNMENT, block->total);
  }
  if (!block->base) return TEFF_OK;
  teff_impl_note_mapped(block->base, block->total);
#pragma omp parallel if (block->total >= PARALLEL_BYTES)
  {
    const teff_impl_span mine = teff_impl_share((teff_index)block->total, omp_get_thread_num(), omp_get_num_threads());
    memset(block->base + mine.first, zeroed ? 0 : TEFF_IMPL_POISON, (size_t)(mine.last - mine.first));
  }
  return TEFF_OK;
}

void teff_impl_backend_release_block(teff_impl_checked_block *block) {
  teff_impl_forget_uses(block);
  if (!teff_impl_is_guarded(block->space)) {
    free(block->base);
    return;
  }
  teff_impl_lock_blocks();
  walls -= block->walled;
  return_slot(block->base, mapped_bytes(block), block->space);
  teff_impl_unlock_blocks();
}
