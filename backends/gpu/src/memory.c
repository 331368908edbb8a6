/* Allocation, copies and fills. TEFF_HOST memory needs no GPU. */
#include "runtime.h"

static gpu_error allocate(void **pointer, size_t bytes, teff_space space) {
  if (space == TEFF_DEVICE) return GPU(Malloc)(pointer, bytes);
  if (space == TEFF_PINNED) return teff_impl_vendor_pin(pointer, bytes);
  return GPU(MallocManaged)(pointer, bytes, GPU(MemAttachGlobal));
}

/* The runtimes call a size that no machine has an invalid value. */
static bool is_exhaustion(gpu_error error) {
  return error == GPU(ErrorMemoryAllocation) || error == GPU(ErrorInvalidValue);
}

teff_status teff_impl_backend_allocate(const char *call, size_t bytes, teff_space space, bool zeroed, void **pointer) {
  if (space == TEFF_HOST) {
    *pointer = teff_impl_host_allocate(bytes);
    if (*pointer && zeroed) memset(*pointer, 0, bytes);
    return TEFF_OK;
  }
  const teff_status status = teff_impl_gpu_enter(call);
  if (status) return status;

  *pointer = NULL;
  gpu_error error = allocate(pointer, bytes, space);
  if (is_exhaustion(error)) {
    (void)GPU(GetLastError)();
    *pointer = NULL;
    return TEFF_OK;
  }
  if (error) return teff_impl_gpu_report_error(call, NULL, error);
  if (!zeroed) return TEFF_OK;
  if (space == TEFF_PINNED) {
    memset(*pointer, 0, bytes);
    return TEFF_OK;
  }
  error = teff_impl_gpu_zero(*pointer, bytes);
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

/* Managed memory belongs to no device, so before Teff has chosen one, the thread's current one does. */
bool teff_impl_backend_extend_heap(size_t bytes, void **pointer) {
  *pointer = NULL;
  if (teff_impl_gpu.forked || teff_impl_backend_gpu_count() == 0) return false;
  gpu_error error = teff_impl_running() ? GPU(SetDevice)(teff_impl_gpu.device) : GPU(Success);
  if (!error) error = allocate(pointer, bytes, TEFF_MANAGED);
  if (!error) return true;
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
  if (teff_impl_running()) return teff_impl_gpu.properties.totalGlobalMem;
  pthread_once(&once, measure_first_device);
  return first_device_bytes;
}

/* A refusal only means that the pages move later, or never. A fault is reported by the next wait. */
teff_status teff_impl_backend_prefetch(const char *call, const void *pointer, size_t bytes, teff_space to,
                                       teff_stream *stream) {
  const teff_status status = teff_impl_gpu_enter(call);
  if (status || teff_impl_gpu.managed_is_exclusive || teff_impl_backend_is_capturing(stream)) return status;
  const int device = to == TEFF_HOST ? GPU(CpuDeviceId) : teff_impl_gpu.device;
  if (teff_impl_vendor_prefetch(pointer, bytes, device, teff_impl_gpu_queue(stream)->stream)) (void)GPU(GetLastError)();
  return TEFF_OK;
}

static gpu_error copy_async(void *destination, const void *source, size_t bytes, teff_stream *stream) {
  return GPU(MemcpyAsync)(destination, source, bytes, GPU(MemcpyDefault), teff_impl_gpu_queue(stream)->stream);
}

teff_status teff_impl_backend_copy(const char *call, void *destination, const void *source, size_t bytes,
                                   teff_stream *stream) {
  const teff_status status = teff_impl_gpu_enter(call);
  if (status) return status;
  const gpu_error error = copy_async(destination, source, bytes, stream);
  return error ? teff_impl_gpu_report_error(call, NULL, error) : TEFF_OK;
}

/* The widest store that a thread makes. */
typedef union {
  uint4 vector;
  unsigned char bytes[16];
} wide_word;

/* Word 0 is the aligned one that holds the region's first byte. */
TEFF_KERNEL void fill_words(teff_index word, unsigned char *start, teff_index bytes, wide_word pattern) {
  const teff_index first = word * 16 - (teff_index)((uintptr_t)start % 16);
  if (first >= 0 && first + 16 <= bytes) {
    *(uint4 *)(start + first) = pattern.vector;
    return;
  }
  TEFF_IMPL_UNROLL
  for (int b = 0; b < 16; b++)
    if (first + b >= 0 && first + b < bytes) start[first + b] = pattern.bytes[b];
}

static teff_status fill_with_kernel(void *pointer, const void *value, size_t size, size_t bytes) {
  const size_t skew = (uintptr_t)pointer % 16;
  wide_word pattern;
  for (size_t b = 0; b < 16; b++) pattern.bytes[b] = ((const unsigned char *)value)[(b + 16 - skew) % size];
  const teff_range1 words = teff_range(0, (teff_index)(skew + bytes + 15) / 16);
  return teff_parallel_for(fill_words, words, (unsigned char *)pointer, (teff_index)bytes, pattern);
}

/* Works for any size of element and for memory of unknown kind. */
static teff_status fill_by_doubling(void *pointer, const void *value, size_t size, size_t bytes) {
  const teff_status status = teff_impl_refuse_capture("teff_fill", NULL);
  if (status) return status;
  gpu_error error = copy_async(pointer, value, size, NULL);
  for (size_t done = size; !error && done < bytes; done *= 2)
    error = copy_async((char *)pointer + done, pointer, done < bytes - done ? done : bytes - done, NULL);
  if (!error) error = GPU(StreamSynchronize)(teff_impl_gpu.queue.stream);
  return error ? teff_impl_gpu_report_error("teff_fill", NULL, error) : TEFF_OK;
}

teff_status teff_impl_backend_fill(void *pointer, const void *value, size_t size, teff_index count,
                                   const teff_impl_allocation *owner) {
  if (owner && owner->space == TEFF_HOST) {
    teff_impl_repeat(pointer, value, size, count);
    return TEFF_OK;
  }
  const teff_status status = teff_impl_gpu_enter("teff_fill");
  if (status) return status;
  return (owner && 16 % size == 0 ? fill_with_kernel : fill_by_doubling)(pointer, value, size, size * (size_t)count);
}
