#define _XOPEN_SOURCE 700
#include "process.h"

#include <teff/core/handle.h>

#include <search.h>
#include <stdlib.h>

typedef struct {
  uintptr_t handle;
  teff_impl_handle_kind kind;
  void *object;
} entry;

static void *tree;

/* Handles lie in the half of the address space where a process has no memory, and are aligned for any type. */
enum { SPACING = 64 };
static uintptr_t newest = UINTPTR_MAX / 2 + 1;

static int compare(const void *a, const void *b) {
  const uintptr_t left = ((const entry *)a)->handle, right = ((const entry *)b)->handle;
  return (left > right) - (left < right);
}

void *teff_impl_handle_open(teff_impl_handle_kind kind, void *object) {
  entry *const added = malloc(sizeof *added);
  if (!added) return NULL;
  teff_impl_lock();
  const uintptr_t handle = newest += SPACING;
  *added = (entry){handle, kind, object};
  const bool listed = tsearch(added, &tree, compare) != NULL;
  teff_impl_unlock();
  if (!listed) free(added);
  return listed ? (void *)handle : NULL; // NOLINT(performance-no-int-to-ptr)
}

static void *look_up(teff_impl_handle_kind kind, const void *handle, bool remove) {
  const entry key = {.handle = (uintptr_t)handle};
  teff_impl_lock();
  entry *const *const node = tfind(&key, &tree, compare);
  entry *const found = node && (*node)->kind == kind ? *node : NULL;
  void *const object = found ? found->object : NULL;
  if (found && remove) {
    tdelete(found, &tree, compare);
    free(found);
  }
  teff_impl_unlock();
  return object;
}

void *teff_impl_handle_find(teff_impl_handle_kind kind, const void *handle) { return look_up(kind, handle, false); }

void *teff_impl_handle_close(teff_impl_handle_kind kind, const void *handle) { return look_up(kind, handle, true); }
