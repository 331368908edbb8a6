/* The host's side of the simulated GPU, spelled as the vendors spell theirs. Every call finishes before it returns. */
#ifndef TEFF_SIMULATED_RUNTIME_H
#define TEFF_SIMULATED_RUNTIME_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
  simSuccess,
  simErrorInvalidValue,
  simErrorMemoryAllocation,
  simErrorNoDevice,
  simErrorNotReady,
  simErrorFault /* the calling thread's last fault has the description */
} simError_t;

enum { simStreamNonBlocking, simEventDisableTiming, simMemAttachGlobal, simMemcpyDefault, simCpuDeviceId = -1 };

typedef enum { simStreamCaptureStatusNone, simStreamCaptureStatusActive } simStreamCaptureStatus;

typedef struct sim_stream *simStream_t;
typedef struct sim_event *simEvent_t;

typedef struct {
  char name[32];
  int multiProcessorCount, warpSize, maxThreadsPerBlock, l2CacheSize;
  size_t totalGlobalMem;
} simDeviceProp;

typedef struct {
  int maxThreadsPerBlock;
} simFuncAttributes;

typedef struct {
  uint32_t x, y, z;
} sim_dims;

/* Unpacks a launch's arguments, and runs one thread. */
typedef void sim_kernel(void **arguments);

simError_t simGetDeviceCount(int *count);
simError_t simGetDevice(int *device);
simError_t simSetDevice(int device);
simError_t simGetDeviceProperties(simDeviceProp *properties, int device);
simError_t simDeviceSynchronize(void);
simError_t simGetLastError(void);
const char *simGetErrorString(simError_t error);

simError_t simMalloc(void **pointer, size_t bytes);
simError_t simMallocManaged(void **pointer, size_t bytes, unsigned flags);
simError_t simHostAlloc(void **pointer, size_t bytes, unsigned flags);
simError_t simHostGetDevicePointer(void **mapped, void *pointer, unsigned flags);
simError_t simFree(void *pointer);
simError_t simFreeHost(void *pointer);
bool simIsDeviceMemory(const void *pointer);
bool simIsAcrossBus(const void *pointer); /* pinned or managed */
simError_t simMemcpyAsync(void *to, const void *from, size_t bytes, int kind, simStream_t stream);
simError_t simMemPrefetchAsync(const void *pointer, size_t bytes, int device, simStream_t stream);
simError_t simMemsetAsync(void *to, int byte, size_t bytes, simStream_t stream);

simError_t simStreamCreateWithFlags(simStream_t *stream, unsigned flags);
simError_t simStreamDestroy(simStream_t stream);
simError_t simStreamQuery(simStream_t stream);
simError_t simStreamSynchronize(simStream_t stream);
simError_t simStreamWaitEvent(simStream_t stream, simEvent_t event, unsigned flags);

/* A capture only marks the stream: its work still runs at once. */
simError_t simStreamSetCapturing(simStream_t stream, bool capturing);
simError_t simStreamIsCapturing(simStream_t stream, simStreamCaptureStatus *status);

simError_t simEventCreateWithFlags(simEvent_t *event, unsigned flags);
simError_t simEventRecord(simEvent_t event, simStream_t stream);
simError_t simEventDestroy(simEvent_t event);

simError_t simGetSymbolAddress(void **address, const void *handle);
simError_t simFuncGetAttributes(simFuncAttributes *attributes, const void *kernel);
simError_t simLaunchKernel(sim_kernel *kernel, sim_dims grid, sim_dims block, void **arguments, size_t shared_bytes);

#ifdef __cplusplus
}
#endif

#endif
