/* The HIP vendor layer. It uses only what ROCm 5.2 to 7 all offer. backends/gpu/README.md lists what it supplies. */
#ifndef TEFF_BACKEND_VENDOR_H
#define TEFF_BACKEND_VENDOR_H

#ifdef __CUDACC__
#include <teff/backend/hip_on_nvidia.h>
#else
#include <hip/hip_runtime.h>
#endif

#include <teff/base/compiler.h>

#include <stdio.h>
#include <string.h>

#define TEFF_IMPL_VENDOR_NAME "hip"
#define TEFF_IMPL_VENDOR(name) hip##name

typedef hipDeviceProp_t teff_impl_vendor_properties;

/* Coherent, because the host polls such memory while a kernel runs. */
static inline hipError_t teff_impl_vendor_pin(void **pointer, size_t bytes) {
  return hipHostMalloc(pointer, bytes, hipHostMallocMapped | hipHostMallocPortable | hipHostMallocCoherent);
}

static inline hipError_t teff_impl_vendor_unpin(void *pointer) { return hipHostFree(pointer); }

static inline hipError_t teff_impl_vendor_prefetch(const void *pointer, size_t bytes, int device, hipStream_t stream) {
  return hipMemPrefetchAsync(pointer, bytes, device, stream);
}

static inline hipError_t teff_impl_vendor_launch(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                                 size_t shared_bytes, hipStream_t stream, int) {
  return hipLaunchKernel(kernel, grid, block, arguments, shared_bytes, stream);
}

static inline void teff_impl_vendor_forget_kernels(void) {}

/* ROCm 6 added the last two. */
static inline bool teff_impl_vendor_wrong_architecture(hipError_t error) {
  return error == hipErrorNoBinaryForGpu || error == hipErrorInvalidDeviceFunction ||
         error == hipErrorInvalidKernelFile || error == hipErrorInvalidImage;
}

static inline bool teff_impl_vendor_unloaded(hipError_t error) { return error == hipErrorDeinitialized; }

#ifdef __CUDACC__
#include <teff/backend/nvidia.h>
#else
#define TEFF_IMPL_ARCHITECTURES_OPTION "CMAKE_HIP_ARCHITECTURES"

#define TEFF_IMPL_ENTRY(...) ((const void *)__VA_ARGS__)
#define TEFF_IMPL_SHARED(name, ...) __shared__ __typeof__(__VA_ARGS__) name
#define TEFF_IMPL_DEVICE_VARIABLE(name, ...) static __device__ __attribute__((unused)) __VA_ARGS__ name

/* An array of HIP's uint4 ends up in scratch memory. */
typedef uint32_t teff_impl_vendor_quad __attribute__((vector_size(16)));

/* A volatile access waits for the one before it, and takes the slow way to shared memory. */
template <class T> TEFF_KERNEL T *teff_impl_plain(const volatile T &word) { return (T *)&word; }
#define TEFF_IMPL_PEEK(word) __hip_atomic_load(teff_impl_plain(word), __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT)
#define TEFF_IMPL_POST(word, value) \
  __hip_atomic_store(teff_impl_plain(word), value, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT)

/* Without bounds, a thread gets only the registers that would let a block have 1024. */
#define TEFF_IMPL_LOOP_BOUNDS __launch_bounds__(TEFF_IMPL_BLOCK)

/* A whole tile takes over half of a compute unit's 64 kB, so that one block would have the unit to itself. */
#define TEFF_IMPL_SCAN_BOUNDS __launch_bounds__(TEFF_IMPL_BLOCK)
#define TEFF_IMPL_SCAN_STAGES 4
#define TEFF_IMPL_SCAN_WINDOW 64

/* HIP 6 renamed the field, and stopped calling plain host memory an error. */
static inline bool teff_impl_vendor_on_device(const void *pointer) {
  hipPointerAttribute_t found;
  if (hipPointerGetAttributes(&found, pointer)) {
    (void)hipGetLastError();
    return false;
  }
#if HIP_VERSION_MAJOR >= 6
  return found.type == hipMemoryTypeDevice || found.isManaged;
#else
  return found.memoryType == hipMemoryTypeDevice || found.isManaged;
#endif
}

static inline size_t teff_impl_vendor_most_shared(int device) {
  int bytes = 0;
  return hipDeviceGetAttribute(&bytes, hipDeviceAttributeMaxSharedMemoryPerBlock, device) ? 48 * 1024 : (size_t)bytes;
}

/* A block may have it all without asking. */
static inline void teff_impl_vendor_allow_shared(const void *, size_t) {}

/* The driver stops the GPU's queues if the host touches a page that they use. */
static inline bool teff_impl_vendor_managed_is_exclusive(int) { return false; }

/* HIP calls XNACK access to pageable memory, and HMM, on which prefetches rest, concurrent access. An APU such as the
   MI300A has one memory, so its pages need not move. */
static inline const char *teff_impl_vendor_paging_remedy(void) {
  int device = 0;
  hipDeviceProp_t found;
  if (hipGetDevice(&device) || hipGetDeviceProperties(&found, device) || found.pageableMemoryAccess || found.integrated)
    return NULL;
  if (!found.concurrentManagedAccess) return "use TEFF_DEVICE memory";
  return strstr(found.gcnArchName, ":xnack-") ? "set HSA_XNACK=1, call teff_prefetch, or use TEFF_DEVICE memory"
                                              : "call teff_prefetch, or use TEFF_DEVICE memory";
}

static inline void teff_impl_vendor_architecture(const hipDeviceProp_t *properties, char *name, size_t bytes) {
  snprintf(name, bytes, "%s", properties->gcnArchName);
}

/* The width splits a wavefront of 64 in two. */
TEFF_KERNEL uint32_t teff_impl_vendor_shuffle_down(uint32_t word, unsigned distance) {
  return __shfl_down(word, distance, 32);
}

/* Lanes that take the same branch run together, and a part reads only its own, so no mask is needed. */
TEFF_KERNEL uint32_t teff_impl_vendor_part_shuffle(uint32_t word, int source, int width) {
  return __shfl(word, source, width);
}

TEFF_KERNEL uint32_t teff_impl_vendor_part_swap(uint32_t word, int distance, int width) {
  return __shfl_xor(word, distance, width);
}

/* HIP 5.2 has no __syncwarp. Within a wavefront, only the compiler has to be held back. */
TEFF_KERNEL void teff_impl_vendor_part_barrier(int) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
  __builtin_amdgcn_wave_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

TEFF_KERNEL char *teff_impl_vendor_shared(void) {
  extern __shared__ __attribute__((aligned(16))) char teff_impl_lds[];
  return teff_impl_lds;
}

/* Lets the wavefront that is being waited for run. */
TEFF_KERNEL void teff_impl_vendor_pause(void) { __builtin_amdgcn_s_sleep(1); }

/* On CDNA and gfx12 a release is a write-back of the L2 cache and then a wait for it. clang 19 drops the wait if the
   wavefront has no store of its own under way, though the cache may hold earlier ones. */
TEFF_KERNEL void teff_impl_await_write_back(void) {
#if defined(__GFX9__)
  __asm__ volatile("s_waitcnt vmcnt(0)" : : : "memory");
#elif defined(__GFX12__)
  __asm__ volatile("s_wait_storecnt 0x0" : : : "memory");
#endif
}

TEFF_KERNEL void teff_impl_vendor_fence(void) {
  __threadfence();
  teff_impl_await_write_back();
}

TEFF_KERNEL void teff_impl_vendor_host_fence(void) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "");
  teff_impl_await_write_back();
}

/* __threadfence would both write the caches back and empty them each time, under the blocks that are still at work. */
TEFF_KERNEL uint32_t teff_impl_vendor_arrive(uint32_t *counter, uint32_t last) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "agent");
  teff_impl_await_write_back();
  const uint32_t before = atomicInc(counter, last);
  if (before == last) __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "agent");
  return before;
}

TEFF_KERNEL void teff_impl_vendor_tell_host(uint32_t *flag, uint32_t value) {
  teff_impl_vendor_host_fence();
  *(volatile uint32_t *)flag = value;
}

/* On managed and pinned memory across PCIe the other atomics do nothing, says ROCm's "Hardware atomics operation
   support", and an address does not show which memory it is in. */
TEFF_KERNEL bool teff_impl_vendor_has_all_atomics(const void *p) {
  return __builtin_amdgcn_is_shared((const __attribute__((address_space(0))) void *)p);
}

/* HIP 5.2 has no atomicMin for signed 64-bit integers. */
TEFF_KERNEL int64_t teff_impl_vendor_min_i64(int64_t *p, int64_t v) {
  return __hip_atomic_fetch_min(p, v, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
}
TEFF_KERNEL int64_t teff_impl_vendor_max_i64(int64_t *p, int64_t v) {
  return __hip_atomic_fetch_max(p, v, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
}
#endif

#endif
