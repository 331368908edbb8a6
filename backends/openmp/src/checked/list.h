/* An array that grows. It starts as zeros, and free(items) ends it. */
#ifndef TEFF_OPENMP_SRC_CHECKED_LIST_H
#define TEFF_OPENMP_SRC_CHECKED_LIST_H

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  void *items;
  size_t count, capacity;
} teff_impl_list;

/* False if there is no memory for it. */
static inline bool teff_impl_append(teff_impl_list *list, const void *item, size_t size) {
  if (list->count == list->capacity) {
    void *const grown = realloc(list->items, (2 * list->capacity + 8) * size);
    if (!grown) return false;
    list->items = grown;
    list->capacity = 2 * list->capacity + 8;
  }
  memcpy((char *)list->items + list->count++ * size, item, size);
  return true;
}

#endif
