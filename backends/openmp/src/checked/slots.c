/* Pages for blocks. Most are slots in a few large mappings, since a process may have only 65530. */
#define _GNU_SOURCE
#include "checked.h"
#include "list.h"

#include <sys/mman.h>

/* Slots are powers of two, of up to 2^(SIZES - 1) bytes. What a block leaves unused takes no memory. */
enum { CHUNK_BYTES = 64 << 20, SIZES = 23 };
_Static_assert(TEFF_IMPL_MOST_SLOT_BYTES == 1 << (SIZES - 1), "each size has a list");

typedef struct {
  char *next;
  size_t room;
  teff_impl_list spare[SIZES];
} arena;

static arena arenas[2];
static teff_impl_list chunks;

static int size_for(size_t bytes) { return 64 - __builtin_clzll(bytes - 1); }

static char *map(size_t bytes, int flags) {
  char *const pages = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | flags, -1, 0);
  return pages == MAP_FAILED ? NULL : pages;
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
  teff_impl_rest_pages(chunk, CHUNK_BYTES, space);
  to->next = chunk;
  to->room = CHUNK_BYTES;
  return true;
}

char *teff_impl_take_slot(size_t bytes, teff_space space) {
  if (bytes > TEFF_IMPL_MOST_SLOT_BYTES) return map(bytes, 0);
  arena *const from = &arenas[space == TEFF_MANAGED];
  teff_impl_list *const spare = &from->spare[size_for(bytes)];
  if (spare->count) return ((char **)spare->items)[--spare->count];
  const size_t slot = (size_t)1 << size_for(bytes);
  if (from->room < slot && !add_chunk(from, space)) return NULL;
  from->room -= slot;
  from->next += slot;
  return from->next - slot;
}

void teff_impl_return_slot(char *pages, size_t bytes, teff_space space) {
  if (bytes > TEFF_IMPL_MOST_SLOT_BYTES) {
    munmap(pages, bytes);
    return;
  }
  madvise(pages, bytes, MADV_DONTNEED);
  teff_impl_rest_pages(pages, bytes, space);
  teff_impl_append(&arenas[space == TEFF_MANAGED].spare[size_for(bytes)], &pages, sizeof pages);
}

bool teff_impl_backend_keeps(const void *pointer) {
  for (size_t n = 0; n < chunks.count; n++)
    if ((uintptr_t)pointer - (uintptr_t)((char **)chunks.items)[n] < CHUNK_BYTES) return true;
  return false;
}
