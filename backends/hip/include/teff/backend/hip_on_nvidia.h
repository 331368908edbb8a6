/* Includes HIP's NVIDIA platform headers. Those of HIP 5 and 6 predate CUDA 13, so what it dropped is patched in for
   them. Every macro is undone at the end. */
#ifndef TEFF_BACKEND_HIP_ON_NVIDIA_H
#define TEFF_BACKEND_HIP_ON_NVIDIA_H

#include <cuda.h>
#include <cuda_fp16.h>
#include <cuda_profiler_api.h>
#include <cuda_runtime.h>
#include <hip/hip_version.h>

#if CUDART_VERSION >= 13000 && HIP_VERSION_MAJOR < 7
/* Removed from CUDA: report "not supported". */
template <class T, int dim, enum cudaTextureReadMode mode> struct texture;
struct textureReference;
#define cudaBindTexture(...) cudaErrorNotSupported
#define cudaBindTexture2D(...) cudaErrorNotSupported
#define cudaBindTextureToArray(...) cudaErrorNotSupported
#define cudaUnbindTexture(...) cudaErrorNotSupported
#define cudaGetTextureAlignmentOffset(...) cudaErrorNotSupported
#define cudaLaunchCooperativeKernelMultiDevice(...) cudaErrorNotSupported
#define cudaDevAttrCooperativeMultiDeviceLaunch cudaDevAttrReserved96
/* Changed signatures. */
static inline cudaMemLocation teff_impl_location(int dev) {
  cudaMemLocation l = {};
  l.type = dev == cudaCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice;
  l.id = dev;
  return l;
}
#define cudaMemAdvise(p, n, a, d) cudaMemAdvise(p, n, a, teff_impl_location(d))
#define cudaMemPrefetchAsync(p, n, d, s) cudaMemPrefetchAsync(p, n, teff_impl_location(d), 0, s)
static inline CUresult cuCtxCreate(CUcontext *c, unsigned f, CUdevice d) { return cuCtxCreate(c, NULL, f, d); }
#define cudaGraphAddDependencies(g, f, t, n) cudaGraphAddDependencies(g, f, t, NULL, n)
#define cudaGraphRemoveDependencies(g, f, t, n) cudaGraphRemoveDependencies(g, f, t, NULL, n)
#define cudaGraphGetEdges(g, f, t, n) cudaGraphGetEdges(g, f, t, NULL, n)
#define cudaGraphNodeGetDependencies(x, d, n) cudaGraphNodeGetDependencies(x, d, NULL, n)
#define cudaGraphNodeGetDependentNodes(x, d, n) cudaGraphNodeGetDependentNodes(x, d, NULL, n)
#define cudaStreamGetCaptureInfo_v2(s, c, i, g, d, n) cudaStreamGetCaptureInfo(s, c, i, g, d, NULL, n)
#define cuStreamGetCaptureInfo_v2(s, c, i, g, d, n) cuStreamGetCaptureInfo(s, c, i, g, d, NULL, n)
#define cudaStreamUpdateCaptureDependencies(s, d, n, f) cudaStreamUpdateCaptureDependencies(s, d, NULL, n, f)
/* Fields dropped from cudaDeviceProp: refill them from device attributes. */
struct teff_impl_old_properties : cudaDeviceProp {
  int clockRate, memoryClockRate, computeMode, kernelExecTimeoutEnabled, cooperativeMultiDeviceLaunch;
  int deviceOverlap, maxTexture1DLinear, singleToDoublePrecisionPerfRatio; /* HIP 6 copies them, and Teff reads none */
};
static inline cudaError_t teff_impl_get_old_properties(teff_impl_old_properties *p, int d) {
  *p = teff_impl_old_properties();
  cudaError_t e = cudaGetDeviceProperties(p, d);
  if (!e) e = cudaDeviceGetAttribute(&p->clockRate, cudaDevAttrClockRate, d);
  if (!e) e = cudaDeviceGetAttribute(&p->memoryClockRate, cudaDevAttrMemoryClockRate, d);
  if (!e) e = cudaDeviceGetAttribute(&p->computeMode, cudaDevAttrComputeMode, d);
  if (!e) e = cudaDeviceGetAttribute(&p->kernelExecTimeoutEnabled, cudaDevAttrKernelExecTimeout, d);
  return e;
}
#define cudaDeviceProp teff_impl_old_properties
#define cudaGetDeviceProperties teff_impl_get_old_properties
#endif

#include <hip/hip_runtime.h>
/* The header redefines device assert as if (!COND), without parentheses: restore the standard one. */
#undef assert
#include <assert.h>

#if CUDART_VERSION >= 13000 && HIP_VERSION_MAJOR < 7
#undef cudaBindTexture
#undef cudaBindTexture2D
#undef cudaBindTextureToArray
#undef cudaUnbindTexture
#undef cudaGetTextureAlignmentOffset
#undef cudaLaunchCooperativeKernelMultiDevice
#undef cudaDevAttrCooperativeMultiDeviceLaunch
#undef cudaMemAdvise
#undef cudaMemPrefetchAsync
#undef cudaGraphAddDependencies
#undef cudaGraphRemoveDependencies
#undef cudaGraphGetEdges
#undef cudaGraphNodeGetDependencies
#undef cudaGraphNodeGetDependentNodes
#undef cudaStreamGetCaptureInfo_v2
#undef cuStreamGetCaptureInfo_v2
#undef cudaStreamUpdateCaptureDependencies
#undef cudaDeviceProp
#undef cudaGetDeviceProperties
#endif
#endif
