/* Allocating, prefetching and locating memory, and how much is shared. TEFF_HOST memory needs no GPU. */
#include "runtime.h"

#include <teff/gpu/team.h>

enum { LEAST_PADDED_BYTES = 64 << 20 };

enum { EXCHANGE_BYTES = TEFF_IMPL_TEAM_EXCHANGE_PARTS * TEFF_IMPL_TEAM_PART_BYTES };

/* The next allocation must not start at a large array's end, or a loop could not tell that the two are apart. */
static gpu_error allocate(void **pointer, size_t bytes, teff_space space) {
  if (bytes >= LEAST_PADDED_BYTES) bytes |= 1;
  if (space == TEFF_DEVICE) return GPU(Malloc)(pointer, bytes);
  if (space == TEFF_PINNED) return teff_impl_vendor_pin(pointer, bytes);
  return GPU(MallocManaged)(pointer, bytes, GPU(MemAttachGlobal));
}

/* The runtimes call a size that no machine has an invalid value. */
static bool is_exhaustion(gpu_error error) {
  return error == GPU(ErrorMemoryAllocation) || error == GPU(ErrorInvalidValue);
}

teff_status teff_impl_backend_allocate(const char *call, size_t bytes, teff_space space, bool zeroed,
                                       teff_impl_stream *stream, void **pointer) {
  if (space == TEFF_HOST) {
    *pointer = teff_impl_host_allocate(bytes);
    if (*pointer && zeroed) memset(*pointer, 0, bytes);
    return TEFF_OK;
  }
  const teff_status status = teff_impl_gpu_enter(call, stream);
  if (status) return status;

  *pointer = NULL;
  gpu_error error = allocate(pointer, bytes, space);
  if (is_exhaustion(error)) {
    (void)GPU(GetLastError)();
    *pointer = NULL;
    return TEFF_OK;
  }
  if (error) return teff_impl_gpu_report_error(call, NULL, error);
  if (space == TEFF_MANAGED) teff_impl_gpu_count_managed(call, bytes);
  if (!zeroed) return TEFF_OK;
  if (space == TEFF_PINNED) {
    memset(*pointer, 0, bytes);
    return TEFF_OK;
  }
  const gpu_device *const device = teff_impl_gpu_queue(stream)->device;
  if (space == TEFF_MANAGED) teff_impl_gpu_place_managed(device, *pointer, bytes);
  error = teff_impl_gpu_zero(device, *pointer, bytes);
  if (!error) return TEFF_OK;
  teff_impl_backend_release(*pointer, space);
  return teff_impl_gpu_report_error(call, NULL, error);
}

/* These fail only if a fault or the process's exit has already taken the memory. */
void teff_impl_backend_release(void *pointer, teff_space space) {
  if (space == TEFF_HOST)
    teff_impl_host_release(pointer);
  else
    (void)(space == TEFF_PINNED ? teff_impl_vendor_unpin(pointer) : GPU(Free)(pointer));
}

teff_status teff_impl_backend_allocate_captured(const char *call, size_t bytes, teff_impl_stream *stream,
                                                void **pointer) {
  const teff_status status = teff_impl_gpu_enter(call, stream);
  return status ? status
                : teff_impl_gpu_status(call, GPU(MallocAsync)(pointer, bytes, teff_impl_gpu_queue(stream)->stream));
}

/* After the capture it fails if the graph has never run, and then there is nothing to free. */
void teff_impl_backend_release_captured(void *pointer, teff_impl_stream *stream) {
  if (stream ? GPU(FreeAsync)(pointer, teff_impl_gpu_queue(stream)->stream) : GPU(Free)(pointer))
    (void)GPU(GetLastError)();
}

static const gpu_device *default_device(void) {
  const teff_impl_stream *const stream = teff_impl_find_stream(NULL);
  return teff_impl_gpu_queue(stream ? stream : &teff_impl_first_stream)->device;
}

/* Managed memory belongs to no device, so before Teff has chosen one, the thread's current one does. */
bool teff_impl_backend_extend_heap(size_t bytes, void **pointer) {
  *pointer = NULL;
  if (teff_impl_gpu.forked || teff_impl_backend_gpu_count() == 0) return false;
  gpu_error error = teff_impl_running() ? GPU(SetDevice)(default_device()->number) : GPU(Success);
  if (!error) error = allocate(pointer, bytes, TEFF_MANAGED);
  if (!error) {
    teff_impl_gpu_count_managed("malloc", bytes);
    return true;
  }
  *pointer = NULL;
  (void)GPU(GetLastError)();
  if (is_exhaustion(error)) return true;
  if (!teff_impl_vendor_unloaded(error) && !teff_impl_gpu.fault_reported)
    teff_impl_gpu_report_error("malloc", NULL, error);
  return false;
}

static uint64_t first_device_bytes;

static void measure_first_device(void) {
  int device = 0;
  teff_impl_vendor_properties properties;
  if (!GPU(GetDevice)(&device) && !GPU(GetDeviceProperties)(&properties, device))
    first_device_bytes = properties.totalGlobalMem;
}

uint64_t teff_impl_backend_gpu_bytes(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  if (teff_impl_running()) return default_device()->properties.totalGlobalMem;
  pthread_once(&once, measure_first_device);
  return first_device_bytes;
}

/* A refusal only means that the pages move later, or never. A fault is reported by the next wait. */
teff_status teff_impl_backend_prefetch(const char *call, const void *pointer, size_t bytes, teff_space to,
                                       teff_impl_stream *stream) {
  const teff_status status = teff_impl_gpu_enter(call, stream);
  const gpu_queue *const queue = teff_impl_gpu_queue(stream);
  if (status || queue->device->managed_is_exclusive || teff_impl_backend_is_capturing(stream)) return status;
  if (teff_impl_vendor_prefetch(pointer, bytes, to == TEFF_HOST ? GPU(CpuDeviceId) : stream->device, queue->stream))
    (void)GPU(GetLastError)();
  return TEFF_OK;
}

teff_status teff_impl_backend_locate(const char *call, const void *pointer, teff_space *space) {
  const teff_status status = teff_impl_start(call);
  if (!status) *space = teff_impl_vendor_on_device(pointer) ? TEFF_DEVICE : TEFF_HOST;
  return status;
}

size_t teff_impl_gpu_scratch_room(const teff_impl_stream *stream) {
  return teff_impl_vendor_most_shared(stream->device) - EXCHANGE_BYTES - VARIABLE_BYTES;
}

size_t teff_impl_backend_team_scratch(const teff_stream *stream) {
  const teff_impl_stream *const found =
      teff_impl_start("teff_team_scratch_max") ? NULL : teff_impl_find_stream((teff_stream *)stream);
  return found ? teff_impl_gpu_scratch_room(found) : (size_t)TEFF_IMPL_PORTABLE_SCRATCH;
}
