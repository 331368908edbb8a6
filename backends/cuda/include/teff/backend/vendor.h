/* The CUDA vendor layer. backends/gpu/README.md lists what a vendor layer supplies. */
#ifndef TEFF_BACKEND_VENDOR_H
#define TEFF_BACKEND_VENDOR_H

#include <cuda_runtime.h>

#include <teff/backend/nvidia.h>

#define TEFF_IMPL_VENDOR_NAME "cuda"
#define TEFF_IMPL_VENDOR(name) cuda##name

#ifdef __CUDA__
/* clang declares these for the device, and leaves them undefined. */
TEFF_KERNEL double nan(const char *) { return __builtin_nan(""); }
TEFF_KERNEL float nanf(const char *) { return __builtin_nanf(""); }
#endif

typedef cudaDeviceProp teff_impl_vendor_properties;

static inline cudaError_t teff_impl_vendor_pin(void **pointer, size_t bytes) {
  return cudaHostAlloc(pointer, bytes, cudaHostAllocMapped | cudaHostAllocPortable);
}

static inline cudaError_t teff_impl_vendor_unpin(void *pointer) { return cudaFreeHost(pointer); }

static inline cudaError_t teff_impl_vendor_prefetch(const void *pointer, size_t bytes, int device,
                                                    cudaStream_t stream) {
#if CUDART_VERSION >= 13000
  cudaMemLocation place = {};
  place.type = device == cudaCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice;
  place.id = device == cudaCpuDeviceId ? 0 : device;
  return cudaMemPrefetchAsync(pointer, bytes, place, 0, stream);
#else
  return cudaMemPrefetchAsync(pointer, bytes, device, stream);
#endif
}

TEFF_IMPL_BEGIN_C
cudaError_t teff_impl_vendor_launch(const void *kernel, dim3 grid, dim3 block, void **arguments, size_t shared_bytes,
                                    cudaStream_t stream, int device);
void teff_impl_vendor_forget_kernels(void);
TEFF_IMPL_END_C

static inline bool teff_impl_vendor_wrong_architecture(cudaError_t error) {
  return error == cudaErrorNoKernelImageForDevice || error == cudaErrorInvalidDeviceFunction;
}

static inline bool teff_impl_vendor_unloaded(cudaError_t error) { return error == cudaErrorCudartUnloading; }

#endif
