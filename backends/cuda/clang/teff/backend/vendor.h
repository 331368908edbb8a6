/* The vendor layer for the loops around device sources on NVIDIA. clang compiles them without CUDA's headers, which it
   can read only if they are older than itself, so this supplies the words that backends/gpu/ uses. */
#ifndef TEFF_BACKEND_VENDOR_H
#define TEFF_BACKEND_VENDOR_H

// NOLINTBEGIN(bugprone-reserved-identifier)
#define __CUDACC__ 1
#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#define __forceinline__ inline __attribute__((always_inline))

#include <__clang_cuda_builtin_vars.h>
#include <teff/base/compiler.h>

#include <math.h>
#include <string.h>

#define memcpy __builtin_memcpy
#define sqrt __builtin_sqrt
#define sqrtf __builtin_sqrtf

#define __syncthreads_or __nvvm_bar0_or
#define __syncwarp __nvvm_bar_warp_sync
#define __threadfence __nvvm_membar_gl
#define __threadfence_system __nvvm_membar_sys
#define __trap __builtin_trap
#define __ffs __builtin_ffs

struct alignas(16) uint4 {
  uint32_t x, y, z, w;
};

template <class T> TEFF_KERNEL T min(T a, T b) { return b < a ? b : a; }

TEFF_KERNEL uint32_t __shfl_sync(unsigned mask, uint32_t word, int source, int width) {
  return __nvvm_shfl_sync_idx_i32(mask, word, source, (32 - width) << 8 | 31);
}

TEFF_KERNEL uint32_t __shfl_xor_sync(unsigned mask, uint32_t word, int distance, int width) {
  return __nvvm_shfl_sync_bfly_i32(mask, word, distance, (32 - width) << 8 | 31);
}

TEFF_KERNEL uint32_t __shfl_down_sync(unsigned mask, uint32_t word, unsigned distance, int width) {
  return __nvvm_shfl_sync_down_i32(mask, word, distance, (32 - width) << 8 | 31);
}
// NOLINTEND(bugprone-reserved-identifier)

#define TEFF_IMPL_ATOMIC_AS(name, builtin) \
  template <class T> TEFF_KERNEL T name(T *p, decltype(T()) v) { return builtin(p, v, __ATOMIC_RELAXED); }
TEFF_IMPL_ATOMIC_AS(atomicAdd, __atomic_fetch_add)
TEFF_IMPL_ATOMIC_AS(atomicAnd, __atomic_fetch_and)
TEFF_IMPL_ATOMIC_AS(atomicOr, __atomic_fetch_or)
TEFF_IMPL_ATOMIC_AS(atomicXor, __atomic_fetch_xor)
TEFF_IMPL_ATOMIC_AS(atomicMin, __atomic_fetch_min)
TEFF_IMPL_ATOMIC_AS(atomicMax, __atomic_fetch_max)
TEFF_IMPL_ATOMIC_AS(atomicExch, __atomic_exchange_n)

TEFF_KERNEL uint32_t atomicInc(uint32_t *p, uint32_t last) { return __nvvm_atom_inc_gen_ui(p, last); }

template <class T> TEFF_KERNEL T atomicCAS(T *p, T expected, T v) {
  __atomic_compare_exchange_n(p, &expected, v, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
  return expected;
}

#include <teff/backend/nvidia.h>

#endif
