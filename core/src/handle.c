/* A handle names a place in a table that never moves, and how often that place has been used. */
#include "process.h"

#include <teff/core/handle.h>

#include <stdatomic.h>
#include <stdlib.h>

typedef struct {
  _Atomic uintptr_t handle; /* 0 while it is vacant */
  _Atomic(void *) object;
  uint32_t uses, next_vacant;
} entry;

/* Handles lie in the half of the address space where a process has no memory, and are aligned for any type. */
enum { KIND_SHIFT = 6, PLACE_SHIFT = 8, USE_SHIFT = 32, PLACES = 1 << (USE_SHIFT - PLACE_SHIFT), PAGE_PLACES = 4096 };
#define HANDLE_MARK ((uintptr_t)1 << 63)

static entry first_page[PAGE_PLACES];
static _Atomic(entry *) pages[PLACES / PAGE_PLACES] = {first_page};

/* Under the lock. Place 0 is never used, and ends the list. */
static uint32_t vacant, fresh = 1;

static uint32_t place_of(const void *handle) { return (uint32_t)((uintptr_t)handle >> PLACE_SHIFT) % PLACES; }

static entry *entry_at(uint32_t place) {
  entry *const page = atomic_load_explicit(&pages[place / PAGE_PLACES], memory_order_acquire);
  return page ? page + place % PAGE_PLACES : NULL;
}

/* 0 if there is none. */
static uint32_t take_place(void) {
  const uint32_t reused = vacant;
  if (reused) vacant = entry_at(reused)->next_vacant;
  if (reused || fresh == PLACES) return reused;
  if (!entry_at(fresh)) atomic_store(&pages[fresh / PAGE_PLACES], calloc(PAGE_PLACES, sizeof(entry)));
  return entry_at(fresh) ? fresh++ : 0;
}

void *teff_impl_handle_open(teff_impl_handle_kind kind, void *object) {
  uintptr_t handle = 0;
  teff_impl_lock();
  const uint32_t place = take_place();
  if (place) {
    entry *const e = entry_at(place);
    handle = HANDLE_MARK | (uintptr_t)e->uses++ << USE_SHIFT | (uintptr_t)place << PLACE_SHIFT |
             (uintptr_t)kind << KIND_SHIFT;
    atomic_store_explicit(&e->object, object, memory_order_release);
    atomic_store_explicit(&e->handle, handle, memory_order_release);
  }
  teff_impl_unlock();
  return (void *)handle; // NOLINT(performance-no-int-to-ptr)
}

/* The object is read first, as the place may be finding another use. */
void *teff_impl_handle_find(teff_impl_handle_kind kind, const void *handle) {
  entry *const e = entry_at(place_of(handle));
  if (!e || ((uintptr_t)handle >> KIND_SHIFT & 3) != kind) return NULL;
  void *const object = atomic_load(&e->object);
  return handle && atomic_load(&e->handle) == (uintptr_t)handle ? object : NULL;
}

void *teff_impl_handle_close(teff_impl_handle_kind kind, const void *handle) {
  teff_impl_lock();
  void *const object = teff_impl_handle_find(kind, handle);
  entry *const e = entry_at(place_of(handle));
  if (e && object) {
    atomic_store_explicit(&e->handle, 0, memory_order_release);
    atomic_store_explicit(&e->object, NULL, memory_order_release);
    e->next_vacant = vacant;
    if (e->uses <= INT32_MAX) vacant = place_of(handle);
  }
  teff_impl_unlock();
  return object;
}
