#define _GNU_SOURCE
#include "checked.h"

#include <string.h>
#include <sys/mman.h>

enum { FIRST_BYTES = 4096, MOST_SPARE = 16 };

/* Most launches need one short list, which is not worth two system calls. */
static void *spare[MOST_SPARE];
static int spare_count;

static void *grow(const teff_impl_list *list) {
  if (list->bytes) return mremap(list->items, list->bytes, 2 * list->bytes, MREMAP_MAYMOVE);
  if (spare_count) return spare[--spare_count];
  return mmap(NULL, FIRST_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}

bool teff_impl_append(teff_impl_list *list, const void *item, size_t size) {
  if ((list->count + 1) * size > list->bytes) {
    void *const grown = grow(list);
    if (grown == MAP_FAILED) return false;
    list->items = grown;
    list->bytes = list->bytes ? 2 * list->bytes : FIRST_BYTES;
  }
  memcpy((char *)list->items + list->count++ * size, item, size);
  return true;
}

void teff_impl_end_list(teff_impl_list list) {
  if (list.bytes == FIRST_BYTES && spare_count < MOST_SPARE)
    spare[spare_count++] = list.items;
  else if (list.bytes)
    munmap(list.items, list.bytes);
}
