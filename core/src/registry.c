#define _XOPEN_SOURCE 700
#include "registry.h"

#include <pthread.h>
#include <search.h>
#include <stdlib.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *tree;

/* An empty allocation still owns its first address. */
static bool ends_before(const teff_impl_allocation *a, const teff_impl_allocation *b) {
  return (uintptr_t)a->start + (a->bytes ? a->bytes - 1 : 0) < (uintptr_t)b->start;
}

/* Overlapping means equal, so that an address finds the allocation around it. */
static int compare(const void *a, const void *b) { return ends_before(b, a) - ends_before(a, b); }

static teff_impl_allocation *find(const void *pointer) {
  const teff_impl_allocation key = {pointer, 0, TEFF_HOST};
  teff_impl_allocation *const *const node = tfind(&key, &tree, compare);
  return node ? *node : NULL;
}

bool teff_impl_register(teff_impl_allocation allocation) {
  teff_impl_allocation *const entry = malloc(sizeof *entry);
  if (!entry) return false;
  *entry = allocation;
  pthread_mutex_lock(&lock);
  const bool added = tsearch(entry, &tree, compare) != NULL;
  pthread_mutex_unlock(&lock);
  if (!added) free(entry);
  return added;
}

bool teff_impl_unregister(const void *pointer, teff_impl_allocation *removed) {
  pthread_mutex_lock(&lock);
  teff_impl_allocation *const entry = find(pointer);
  const bool known = entry && entry->start == pointer;
  if (known) {
    *removed = *entry;
    tdelete(entry, &tree, compare);
    free(entry);
  }
  pthread_mutex_unlock(&lock);
  return known;
}

bool teff_impl_find_allocation(const void *pointer, teff_impl_allocation *found) {
  pthread_mutex_lock(&lock);
  const teff_impl_allocation *const entry = find(pointer);
  if (entry) *found = *entry;
  pthread_mutex_unlock(&lock);
  return entry != NULL;
}
