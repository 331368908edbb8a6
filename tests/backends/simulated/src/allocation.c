#define _GNU_SOURCE
#include "allocation.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { ALIGNMENT = 256 };

typedef struct {
  sim_span span;
  size_t used, withheld;
} arena;

static arena arenas[SIM_DEVICES];
static sim_allocation *lists[PLACES]; /* a device's is in the order of addresses */

/* Never exact, so that the end of one allocation is not the start of another. */
static size_t room_for(size_t bytes) { return (bytes / ALIGNMENT + 1) * ALIGNMENT; }

static size_t free_bytes_of(const arena *of) { return DEVICE_BYTES - of->withheld - of->used; }

/* Takes the first gap that is large enough, and moves `link` there. */
static char *take_gap(arena *from, sim_allocation ***link, size_t bytes) {
  if (bytes > free_bytes_of(from)) return NULL;
  if (!from->span.start) {
    char *const start =
        mmap(NULL, DEVICE_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (start == MAP_FAILED) return NULL;
    from->span.start = start;
  }
  char *gap = from->span.start;
  for (; **link && (size_t)((**link)->start - gap) < room_for(bytes); *link = &(**link)->next)
    gap = (**link)->start + room_for((**link)->bytes);
  const size_t end = (size_t)(gap - from->span.start) + room_for(bytes);
  if (end > DEVICE_BYTES) return NULL;
  if (end > from->span.bytes) from->span.bytes = end;
  from->used += bytes;
  return gap;
}

sim_allocation *sim_allocate(int place, size_t bytes) {
  sim_allocation *const made = bytes > PTRDIFF_MAX / 2 ? NULL : malloc(sizeof *made), **link = &lists[place];
  if (!made) return NULL;
  char *const start =
      place < SIM_DEVICES ? take_gap(&arenas[place], &link, bytes) : aligned_alloc(ALIGNMENT, room_for(bytes));
  if (!start) {
    free(made);
    return NULL;
  }
  *made = (sim_allocation){.next = *link, .start = memset(start, POISON, bytes), .bytes = bytes, .place = place};
  return *link = made;
}

void sim_release(sim_allocation *allocation) {
  sim_allocation **link = &lists[allocation->place];
  while (*link != allocation) link = &(*link)->next;
  *link = allocation->next;
  if (allocation->place < SIM_DEVICES)
    arenas[allocation->place].used -= allocation->bytes;
  else
    free(allocation->start);
  free(allocation);
}

sim_allocation *sim_allocation_around(const void *pointer) {
  for (int place = PLACES - 1; place >= 0; place--) {
    if (place < SIM_DEVICES && (uintptr_t)pointer - (uintptr_t)arenas[place].span.start >= DEVICE_BYTES) continue;
    for (sim_allocation *each = lists[place]; each; each = each->next)
      if (pointer == each->start || (uintptr_t)pointer - (uintptr_t)each->start < each->bytes) return each;
  }
  return NULL;
}

sim_allocation *sim_allocation_at(const void *pointer) {
  sim_allocation *const found = sim_allocation_around(pointer);
  return found && found->start == pointer && !found->leaving ? found : NULL;
}

sim_span sim_device_span(int device) { return arenas[device].span; }

simError_t simMemGetInfo(size_t *free_bytes, size_t *total_bytes) {
  SIM_LOCK();
  *free_bytes = free_bytes_of(&arenas[sim_current_device]);
  *total_bytes = DEVICE_BYTES;
  return simSuccess;
}

simError_t simLimitFreeMemory(int device, size_t bytes) {
  SIM_LOCK();
  if (device < 0 || device >= SIM_DEVICES) return simErrorInvalidDevice;
  const size_t unused = DEVICE_BYTES - arenas[device].used;
  arenas[device].withheld = bytes < unused ? unused - bytes : 0;
  return simSuccess;
}
