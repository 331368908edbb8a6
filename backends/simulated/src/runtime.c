/* Simulated memory, which is the host's, and streams and events, which have nothing to order. */
// NOLINTBEGIN(misc-unused-parameters): the signatures are the vendors'
#include "machine.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { ALIGNMENT = 256 };

/* Lies ALIGNMENT bytes before the memory that it describes. */
typedef struct allocation {
  struct allocation *older;
  size_t bytes;
  bool pinned, managed;
} allocation;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static allocation *newest;

static simError_t allocate(void **pointer, size_t bytes, bool pinned, bool managed) {
  allocation *const made =
      bytes > PTRDIFF_MAX / 2 ? NULL : aligned_alloc(ALIGNMENT, (bytes / ALIGNMENT + 2) * ALIGNMENT);
  if (!made) return simErrorMemoryAllocation;
  *pointer = memset((char *)made + ALIGNMENT, POISON, bytes);
  pthread_mutex_lock(&lock);
  *made = (allocation){newest, bytes, pinned, managed};
  newest = made;
  pthread_mutex_unlock(&lock);
  return simSuccess;
}

/* The link to the allocation around `pointer`, or the list's end. The caller holds the lock. */
static allocation **find(const void *pointer) {
  allocation **link = &newest;
  while (*link && (uintptr_t)pointer - ((uintptr_t)*link + ALIGNMENT) >= (*link)->bytes) link = &(*link)->older;
  return link;
}

static simError_t release(void *pointer, bool pinned) {
  pthread_mutex_lock(&lock);
  allocation **const link = find(pointer), *const found = *link;
  const bool known = found && (char *)found + ALIGNMENT == pointer && found->pinned == pinned;
  if (known) {
    *link = found->older;
    free(found);
  }
  pthread_mutex_unlock(&lock);
  return known ? simSuccess : simErrorInvalidValue;
}

/* A copy, which has no bytes if there is no such allocation. */
static allocation around(const void *pointer) {
  pthread_mutex_lock(&lock);
  const allocation *const found = *find(pointer);
  const allocation copy = found ? *found : (allocation){0};
  pthread_mutex_unlock(&lock);
  return copy;
}

bool simIsDeviceMemory(const void *pointer) {
  const allocation found = around(pointer);
  return found.bytes && !found.pinned;
}

bool simIsAcrossBus(const void *pointer) {
  const allocation found = around(pointer);
  return found.pinned || found.managed;
}

simError_t simHostGetDevicePointer(void **mapped, void *pointer, unsigned flags) {
  *mapped = pointer;
  return around(pointer).pinned ? simSuccess : simErrorInvalidValue;
}

simError_t simMalloc(void **pointer, size_t bytes) { return allocate(pointer, bytes, false, false); }
simError_t simMallocManaged(void **pointer, size_t bytes, unsigned flags) {
  return allocate(pointer, bytes, false, true);
}
simError_t simHostAlloc(void **pointer, size_t bytes, unsigned flags) { return allocate(pointer, bytes, true, false); }
simError_t simFree(void *pointer) { return release(pointer, false); }
simError_t simFreeHost(void *pointer) { return release(pointer, true); }

simError_t simMemcpyAsync(void *to, const void *from, size_t bytes, int kind, simStream_t stream) {
  memcpy(to, from, bytes);
  return simSuccess;
}

simError_t simMemPrefetchAsync(const void *pointer, size_t bytes, int device, simStream_t stream) {
  return around(pointer).managed ? simSuccess : simErrorInvalidValue;
}

simError_t simMemsetAsync(void *to, int byte, size_t bytes, simStream_t stream) {
  memset(to, byte, bytes);
  return simSuccess;
}

simError_t simGetDeviceCount(int *count) {
  *count = 1;
  return simSuccess;
}

simError_t simGetDevice(int *device) {
  *device = 0;
  return simSuccess;
}

struct sim_stream {
  bool capturing;
};

simError_t simStreamCreateWithFlags(simStream_t *stream, unsigned flags) {
  return (*stream = calloc(1, sizeof **stream)) ? simSuccess : simErrorMemoryAllocation;
}

simError_t simStreamSetCapturing(simStream_t stream, bool capturing) {
  stream->capturing = capturing;
  return simSuccess;
}

simError_t simStreamIsCapturing(simStream_t stream, simStreamCaptureStatus *status) {
  *status = stream && stream->capturing ? simStreamCaptureStatusActive : simStreamCaptureStatusNone;
  return simSuccess;
}

simError_t simEventCreateWithFlags(simEvent_t *event, unsigned flags) {
  return (*event = malloc(1)) ? simSuccess : simErrorMemoryAllocation;
}

simError_t simStreamDestroy(simStream_t stream) {
  free(stream);
  return simSuccess;
}

simError_t simEventDestroy(simEvent_t event) {
  free(event);
  return simSuccess;
}

simError_t simGetLastError(void) { return simSuccess; }
simError_t simDeviceSynchronize(void) { return simSuccess; }
simError_t simStreamQuery(simStream_t stream) { return simSuccess; }
simError_t simStreamSynchronize(simStream_t stream) { return simSuccess; }
simError_t simStreamWaitEvent(simStream_t stream, simEvent_t event, unsigned flags) { return simSuccess; }
simError_t simEventRecord(simEvent_t event, simStream_t stream) { return simSuccess; }
// NOLINTEND(misc-unused-parameters)
