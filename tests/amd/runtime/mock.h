/* As much of HIP's runtime as starting, allocating and launching call. The test's definitions take the place of the
   real library's. Memory is the host's, and a launch runs nothing. */
#ifndef TEFF_TESTS_MOCK_H
#define TEFF_TESTS_MOCK_H

#include <teff/gpu/launcher.h>

enum { MOCK_FREE_BYTES = 64 << 20 };

/* Device 1 is one that no build is for. */
static struct {
  const char *names[2];
  int device, xnack, hmm, integrated;
  int launches, queries;
  size_t prefetched;
  hipError_t last_error, launch_error;
  bool reduces;             /* so that a launch's first argument is a teff_impl_gpu_fold */
  teff_impl_gpu_fold folds; /* the latest */
} mock = {{BUILT_FOR ":sramecc+:xnack-", "gfx701"}, 0, 0, 1, 0};

static hipError_t mock_answer(hipError_t error) {
  if (error) mock.last_error = error;
  return error;
}

static hipError_t mock_allocate(void **pointer, size_t bytes) {
  return posix_memalign(pointer, 256, bytes) ? hipErrorOutOfMemory : hipSuccess;
}

hipError_t hipGetDeviceProperties(hipDeviceProp_t *properties, int device) {
  memset(properties, 0, sizeof *properties);
  snprintf(properties->gcnArchName, sizeof properties->gcnArchName, "%s", mock.names[device]);
  properties->warpSize = 64;
  properties->pageableMemoryAccess = mock.xnack;
  properties->concurrentManagedAccess = mock.hmm;
  properties->integrated = mock.integrated;
  return hipSuccess;
}

hipError_t hipLaunchKernel(const void *, dim3, dim3, void **arguments, size_t, hipStream_t) {
  mock.launches++;
  if (mock.reduces) mock.folds = *(const teff_impl_gpu_fold *)arguments[0];
  return mock_answer(mock.launch_error);
}

/* A reduction's result arrives just after the host has been told that it is not ready. */
hipError_t hipStreamQuery(hipStream_t) {
  if (!mock.reduces) return hipSuccess;
  mock.queries++;
  ((teff_impl_gpu_mailbox *)mock.folds.result)->letters[0].ticket = mock.folds.ticket;
  return mock_answer(hipErrorNotReady);
}

hipError_t hipGetLastError(void) {
  const hipError_t error = mock.last_error;
  mock.last_error = hipSuccess;
  return error;
}

hipError_t hipMemGetInfo(size_t *vacant, size_t *total) {
  *vacant = *total = MOCK_FREE_BYTES;
  return hipSuccess;
}

hipError_t hipMemPrefetchAsync(const void *, size_t bytes, int device, hipStream_t) {
  mock.prefetched += device == mock.device ? bytes : 0;
  return hipSuccess;
}

hipError_t hipStreamIsCapturing(hipStream_t, hipStreamCaptureStatus *status) {
  *status = hipStreamCaptureStatusNone;
  return hipSuccess;
}

hipError_t hipPeekAtLastError(void) { return mock.last_error; }
hipError_t hipGetDeviceCount(int *count) { return *count = 2, hipSuccess; }
hipError_t hipGetDevice(int *device) { return *device = mock.device, hipSuccess; }
hipError_t hipSetDevice(int device) { return mock.device = device, hipSuccess; }
hipError_t hipMalloc(void **pointer, size_t bytes) { return mock_allocate(pointer, bytes); }
hipError_t hipMallocManaged(void **pointer, size_t bytes, unsigned) { return mock_allocate(pointer, bytes); }
hipError_t hipHostMalloc(void **pointer, size_t bytes, unsigned) { return mock_allocate(pointer, bytes); }
hipError_t hipFree(void *pointer) { return free(pointer), hipSuccess; }
hipError_t hipHostFree(void *pointer) { return free(pointer), hipSuccess; }
hipError_t hipHostGetDevicePointer(void **mapped, void *pointer, unsigned) { return *mapped = pointer, hipSuccess; }
hipError_t hipMemsetAsync(void *to, int value, size_t bytes, hipStream_t) {
  return memset(to, value, bytes), hipSuccess;
}
hipError_t hipStreamCreateWithFlags(hipStream_t *stream, unsigned) { return *stream = (hipStream_t)&mock, hipSuccess; }
hipError_t hipEventCreateWithFlags(hipEvent_t *event, unsigned) { return *event = (hipEvent_t)&mock, hipSuccess; }
hipError_t hipStreamDestroy(hipStream_t) { return hipSuccess; }
hipError_t hipEventDestroy(hipEvent_t) { return hipSuccess; }
hipError_t hipStreamSynchronize(hipStream_t) { return hipSuccess; }
hipError_t hipDeviceSynchronize(void) { return hipSuccess; }

#endif
