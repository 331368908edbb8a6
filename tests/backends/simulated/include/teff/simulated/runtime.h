/* The host's side of the simulated GPU, spelled as CUDA spells its own. Work waits in its stream until a call needs it
   to be done. Any number of host threads may call at once. */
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
  simErrorInvalidDevice,
  simErrorNotReady,
  /* For the rest, simGetErrorString describes the calling thread's last. */
  simErrorFault,
  simErrorInvalidResourceHandle,
  simErrorIllegalState,
  simErrorStreamCaptureUnsupported,
  simErrorStreamCaptureInvalidated,
  simErrorStreamCaptureIsolation,
  simErrorStreamCaptureUnjoined
} simError_t;

enum { SIM_DEVICES = 2 };

/* A kernel gets more than 48 kB of this only with the attribute. */
enum { SIM_MOST_SHARED_BYTES = 64 * 1024, simFuncAttributeMaxDynamicSharedMemorySize = 8 };

enum { simStreamNonBlocking, simEventDisableTiming, simMemAttachGlobal, simMemcpyDefault, simCpuDeviceId = -1 };

typedef enum {
  simStreamCaptureStatusNone,
  simStreamCaptureStatusActive,
  simStreamCaptureStatusInvalidated
} simStreamCaptureStatus;

typedef enum {
  simStreamCaptureModeGlobal,
  simStreamCaptureModeThreadLocal,
  simStreamCaptureModeRelaxed
} simStreamCaptureMode;

typedef struct sim_stream *simStream_t;
typedef struct sim_event *simEvent_t;
typedef struct sim_graph *simGraph_t;
typedef struct sim_node *simGraphNode_t;
typedef struct sim_executable *simGraphExec_t;

typedef struct {
  char name[32];
  int multiProcessorCount, warpSize, maxThreadsPerBlock, l2CacheSize;
  size_t totalGlobalMem;
} simDeviceProp;

typedef struct {
  int maxThreadsPerBlock, numRegs;
} simFuncAttributes;

typedef struct {
  uint32_t x, y, z;
} sim_dims;

typedef struct {
  void *func;
  sim_dims gridDim, blockDim;
  unsigned sharedMemBytes;
  void **kernelParams, **extra;
} simKernelNodeParams;

/* Unpacks a launch's arguments, and runs one thread. Given NULL, it returns their sizes instead, and then a 0. */
typedef const uint32_t *sim_kernel(void **arguments);

simError_t simGetDeviceCount(int *count);
simError_t simGetDevice(int *device);
simError_t simSetDevice(int device);
simError_t simGetDeviceProperties(simDeviceProp *properties, int device);
simError_t simDeviceSynchronize(void);
simError_t simGetLastError(void);
simError_t simPeekAtLastError(void);
const char *simGetErrorString(simError_t error);

simError_t simMalloc(void **pointer, size_t bytes);
simError_t simMallocManaged(void **pointer, size_t bytes, unsigned flags);
simError_t simHostAlloc(void **pointer, size_t bytes, unsigned flags);
simError_t simHostGetDevicePointer(void **mapped, void *pointer, unsigned flags);
simError_t simFree(void *pointer);
simError_t simFreeHost(void *pointer);
simError_t simMemGetInfo(size_t *free_bytes, size_t *total_bytes);

simError_t simLaunchKernel(const void *kernel, sim_dims grid, sim_dims block, void **arguments, size_t shared_bytes,
                           simStream_t stream);
simError_t simMemcpyAsync(void *to, const void *from, size_t bytes, int kind, simStream_t stream);
simError_t simMemPrefetchAsync(const void *pointer, size_t bytes, int device, simStream_t stream);
simError_t simMemsetAsync(void *to, int byte, size_t bytes, simStream_t stream);
simError_t simMallocAsync(void **pointer, size_t bytes, simStream_t stream);
simError_t simFreeAsync(void *pointer, simStream_t stream);

/* Every stream is non-blocking. NULL is one more, of the current device. */
simError_t simStreamCreateWithFlags(simStream_t *stream, unsigned flags);
simError_t simStreamDestroy(simStream_t stream);
simError_t simStreamGetDevice(simStream_t stream, int *device);
simError_t simStreamQuery(simStream_t stream);
simError_t simStreamSynchronize(simStream_t stream);
simError_t simStreamWaitEvent(simStream_t stream, simEvent_t event, unsigned flags);

simError_t simEventCreateWithFlags(simEvent_t *event, unsigned flags);
simError_t simEventRecord(simEvent_t event, simStream_t stream);
simError_t simEventQuery(simEvent_t event);
simError_t simEventSynchronize(simEvent_t event);
simError_t simEventDestroy(simEvent_t event);

simError_t simStreamBeginCapture(simStream_t stream, simStreamCaptureMode mode);
simError_t simStreamEndCapture(simStream_t stream, simGraph_t *graph);
simError_t simThreadExchangeStreamCaptureMode(simStreamCaptureMode *mode);
simError_t simStreamIsCapturing(simStream_t stream, simStreamCaptureStatus *status);

simError_t simGraphCreate(simGraph_t *graph, unsigned flags);
simError_t simGraphAddKernelNode(simGraphNode_t *node, simGraph_t graph, const simGraphNode_t *dependencies,
                                 size_t count, const simKernelNodeParams *parameters);
simError_t simGraphDestroy(simGraph_t graph);
simError_t simGraphInstantiateWithFlags(simGraphExec_t *executable, simGraph_t graph, unsigned long long flags);
simError_t simGraphExecKernelNodeSetParams(simGraphExec_t executable, simGraphNode_t node,
                                           const simKernelNodeParams *parameters);
simError_t simGraphLaunch(simGraphExec_t executable, simStream_t stream);
simError_t simGraphExecDestroy(simGraphExec_t executable);

simError_t simGetSymbolAddress(void **address, const void *handle);
simError_t simFuncGetAttributes(simFuncAttributes *attributes, const void *kernel);
simError_t simFuncSetAttribute(const void *kernel, int attribute, int value);

/* CUDA has none of the rest. */

bool simIsDeviceMemory(const void *pointer);
bool simIsAcrossBus(const void *pointer); /* pinned or managed */

/* Gives a variable that kernels only read a value for each device, which simGetSymbolAddress finds. */
void simRegisterSymbol(void *handle, size_t bytes);
void simUnregisterSymbol(void *handle);

/* Leaves a device `bytes` more than it has allocated by now. SIZE_MAX gives it all its memory back. */
simError_t simLimitFreeMemory(int device, size_t bytes);

/* Starts the seeded choices again, as TEFF_SIMULATED_SEED does. */
void simSetSeed(uint64_t seed);

#ifdef __cplusplus
}
#endif

#endif
