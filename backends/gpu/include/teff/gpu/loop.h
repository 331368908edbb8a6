/* teff_parallel_for on the GPU: a thread for each index. */
#ifndef TEFF_GPU_LOOP_H
#define TEFF_GPU_LOOP_H

#include <teff/gpu/mark.h>
#include <teff/gpu/unit_stride.h>

template <int Rank, bool UnitStride, auto Kernel, class... P>
static __global__ void teff_impl_for_kernel(const teff_impl_gpu_slab slab, P... arguments) {
  const uint32_t x = blockIdx.x * blockDim.x + threadIdx.x;
  const uint32_t y = Rank > 1 ? blockIdx.y * blockDim.y + threadIdx.y : 0;
  const uint32_t z = Rank > 2 ? blockIdx.z * blockDim.z + threadIdx.z : 0;
  if (x >= slab.extent[2] || (Rank > 1 && y >= slab.extent[1]) || (Rank > 2 && z >= slab.extent[0])) return;
  *teff_impl_block_mark() = slab.mark;
  (teff_impl_fix_stride<UnitStride>(arguments), ...);
  if constexpr (Rank == 1) Kernel(slab.begin[2] + x, arguments...);
  if constexpr (Rank == 2) Kernel(slab.begin[1] + y, slab.begin[2] + x, arguments...);
  if constexpr (Rank == 3) Kernel(slab.begin[0] + z, slab.begin[1] + y, slab.begin[2] + x, arguments...);
}

#endif
