/* The part of the vendor layer on NVIDIA GPUs that CUDA and HIP share. */
#ifndef TEFF_BACKEND_NVIDIA_H
#define TEFF_BACKEND_NVIDIA_H

#include <teff/base/compiler.h>

#include <stdio.h>

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 700
#error "Teff needs sm_70 or later; set CMAKE_CUDA_ARCHITECTURES to 70 or more."
#endif

/* It is about the scope that a for loop's variable had before C++98, and TEFF_TEAM_FOR hides a name on purpose. */
#ifdef __NVCC__
#pragma nv_diag_suppress 780
#endif

#define TEFF_IMPL_ARCHITECTURES_OPTION "CMAKE_CUDA_ARCHITECTURES"

#define TEFF_IMPL_ENTRY(...) ((const void *)__VA_ARGS__)
#define TEFF_IMPL_SHARED(name, ...) __shared__ __typeof__(__VA_ARGS__) name
#define TEFF_IMPL_DEVICE_VARIABLE(name, ...) static __device__ __attribute__((unused)) __VA_ARGS__ name

typedef uint4 teff_impl_vendor_quad;

#define TEFF_IMPL_PEEK(word) (word)
#define TEFF_IMPL_POST(word, value) ((word) = (value))
#define TEFF_IMPL_LOOP_BOUNDS
#define TEFF_IMPL_SCAN_BOUNDS __launch_bounds__(TEFF_IMPL_BLOCK, 4)
#define TEFF_IMPL_SCAN_STAGES 1
#define TEFF_IMPL_SCAN_WINDOW 32

static inline const char *teff_impl_vendor_paging_remedy(void) { return NULL; }

#ifdef CUDART_VERSION
/* HIP 5.2's own query fails on managed memory. */
static inline bool teff_impl_vendor_on_device(const void *pointer) {
  cudaPointerAttributes found;
  return !cudaPointerGetAttributes(&found, pointer) &&
         (found.type == cudaMemoryTypeDevice || found.type == cudaMemoryTypeManaged);
}

static inline bool teff_impl_vendor_managed_is_exclusive(int device) {
  int concurrent = 0;
  return cudaDeviceGetAttribute(&concurrent, cudaDevAttrConcurrentManagedAccess, device) || !concurrent;
}

template <class Properties>
static inline void teff_impl_vendor_architecture(const Properties *properties, char *name, size_t bytes) {
  snprintf(name, bytes, "sm_%d%d", properties->major, properties->minor);
}

static inline size_t teff_impl_vendor_most_shared(int device) {
  int bytes = 0;
  return cudaDeviceGetAttribute(&bytes, cudaDevAttrMaxSharedMemoryPerBlockOptin, device) ? 48 * 1024 : (size_t)bytes;
}

/* If it is refused, so is the launch. */
static inline void teff_impl_vendor_allow_shared(const void *kernel, size_t bytes) {
  if (cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, (int)bytes)) (void)cudaGetLastError();
}
#endif

TEFF_KERNEL uint32_t teff_impl_vendor_shuffle_down(uint32_t word, unsigned distance) {
  return __shfl_down_sync(~0u, word, distance, 32);
}

/* The warp's other teams may be elsewhere or gone, so the mask names this one alone. */
TEFF_KERNEL unsigned teff_impl_vendor_part_mask(int width) {
  return ~0u >> (32 - width) << (threadIdx.x & (unsigned)(32 - width));
}

TEFF_KERNEL uint32_t teff_impl_vendor_part_shuffle(uint32_t word, int source, int width) {
  return __shfl_sync(teff_impl_vendor_part_mask(width), word, source, width);
}

TEFF_KERNEL uint32_t teff_impl_vendor_part_swap(uint32_t word, int distance, int width) {
  return __shfl_xor_sync(teff_impl_vendor_part_mask(width), word, distance, width);
}

TEFF_KERNEL void teff_impl_vendor_part_barrier(int width) { __syncwarp(teff_impl_vendor_part_mask(width)); }

TEFF_KERNEL char *teff_impl_vendor_shared(void) {
  extern __shared__ uint4 teff_impl_shared_memory[];
  return (char *)teff_impl_shared_memory;
}

TEFF_KERNEL void teff_impl_vendor_pause(void) {}

#define teff_impl_vendor_fence __threadfence
#define teff_impl_vendor_host_fence __threadfence_system

/* These two are cheaper than __threadfence, which is sequentially consistent. */
TEFF_KERNEL uint32_t teff_impl_vendor_arrive(uint32_t *counter, uint32_t last) {
  uint32_t before;
  asm volatile("atom.acq_rel.gpu.inc.u32 %0, [%1], %2;" : "=r"(before) : "l"(counter), "r"(last) : "memory");
  return before;
}

TEFF_KERNEL void teff_impl_vendor_tell_host(uint32_t *flag, uint32_t value) {
  asm volatile("st.release.sys.u32 [%0], %1;" : : "l"(flag), "r"(value) : "memory");
}

TEFF_KERNEL bool teff_impl_vendor_has_all_atomics(const void *) { return true; }

TEFF_KERNEL int64_t teff_impl_vendor_min_i64(int64_t *p, int64_t v) { return atomicMin((long long *)p, v); }
TEFF_KERNEL int64_t teff_impl_vendor_max_i64(int64_t *p, int64_t v) { return atomicMax((long long *)p, v); }

#endif
