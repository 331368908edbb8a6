/* An array that grows, in pages of its own, so that the checks leave the program's heap alone. It starts as zeros. */
#ifndef TEFF_OPENMP_SRC_CHECKED_LIST_H
#define TEFF_OPENMP_SRC_CHECKED_LIST_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
  void *items;
  size_t count, bytes;
} teff_impl_list;

/* Call both under the blocks' lock. The first is false if there is no memory for the item. */
bool teff_impl_append(teff_impl_list *list, const void *item, size_t size);
void teff_impl_end_list(teff_impl_list list);

#endif
