/* Allocating and freeing outside any stream. */
#include "allocation.h"
#include "capture.h"

static simError_t allocate(const char *call, void **pointer, size_t bytes, int place) {
  SIM_LOCK();
  const simError_t error = sim_check_captures(call);
  if (error) return error;
  const sim_allocation *const made = sim_allocate(place, bytes);
  *pointer = made ? made->start : NULL;
  return made ? simSuccess : simErrorMemoryAllocation;
}

/* It waits for every device that can reach the memory, and leaves their faults for a wait to report. */
static simError_t release(const char *call, void *pointer, bool pinned) {
  SIM_LOCK();
  const simError_t error = sim_check_captures(call);
  if (error || !pointer) return error;
  sim_allocation *const found = sim_allocation_at(pointer);
  if (!found || (found->place == PINNED) != pinned) return simErrorInvalidValue;
  sim_drain(found->place < SIM_DEVICES ? found->place : EVERY_DEVICE);
  sim_release(found);
  return simSuccess;
}

simError_t simMalloc(void **pointer, size_t bytes) { return allocate(__func__, pointer, bytes, sim_current_device); }

simError_t simMallocManaged(void **pointer, size_t bytes, unsigned flags) {
  (void)flags;
  return allocate(__func__, pointer, bytes, MANAGED);
}

simError_t simHostAlloc(void **pointer, size_t bytes, unsigned flags) {
  (void)flags;
  return allocate(__func__, pointer, bytes, PINNED);
}

simError_t simFree(void *pointer) { return release(__func__, pointer, false); }
simError_t simFreeHost(void *pointer) { return release(__func__, pointer, true); }

/* Below 0 in pageable memory. */
static int place_of(const void *pointer) {
  SIM_LOCK();
  const sim_allocation *const found = sim_allocation_around(pointer);
  return found ? found->place : -1;
}

bool simIsDeviceMemory(const void *pointer) {
  const int place = place_of(pointer);
  return place >= 0 && place != PINNED;
}

bool simIsAcrossBus(const void *pointer) { return place_of(pointer) >= PINNED; }

simError_t simHostGetDevicePointer(void **mapped, void *pointer, unsigned flags) {
  (void)flags;
  *mapped = pointer;
  return place_of(pointer) == PINNED ? simSuccess : simErrorInvalidValue;
}
