/* teff_parallel_for on the GPU: a thread for each index. */
#ifndef TEFF_GPU_LOOP_H
#define TEFF_GPU_LOOP_H

#include <teff/gpu/indices.h>
#include <teff/gpu/mark.h>
#include <teff/gpu/unit_stride.h>

/* As much of a teff_impl_gpu_deep_slab's start as the rank needs. */
template <int Rank> struct teff_impl_slab_of : teff_impl_gpu_deep_slab {};
template <> struct teff_impl_slab_of<1> {
  struct {
    teff_impl_gpu_line line;
  } slab;
};
template <> struct teff_impl_slab_of<2> { teff_impl_gpu_slab slab; };
template <> struct teff_impl_slab_of<3> { teff_impl_gpu_slab slab; };

/* Turns at[2] into the indices from the third on. */
template <int Rank> TEFF_KERNEL void teff_impl_unfold(const teff_impl_gpu_deep_slab &deep, teff_index (&at)[Rank]) {
  if (deep.divides) {
    uint32_t rest = (uint32_t)at[2];
#pragma unroll
    for (int d = 2; d < Rank - 1; d++) at[d] = teff_impl_take_digit(&rest, deep.by[d - 2]);
    at[Rank - 1] = rest;
  } else {
#pragma unroll
    for (int d = 2; d < Rank - 1; d++) at[d + 1] = teff_impl_divide(&at[d], deep.extent[d - 2]);
  }
#pragma unroll
  for (int d = 2; d < Rank; d++) at[d] += deep.begin[d - 2];
}

template <class Shape, auto Kernel, class... P>
static __global__ TEFF_IMPL_LOOP_BOUNDS void teff_impl_for_kernel(const teff_impl_slab_of<Shape::rank> job,
                                                                  P... arguments) {
  constexpr int rank = Shape::rank;
  const auto &slab = job.slab;
  const uint32_t x = blockIdx.x * blockDim.x + threadIdx.x;
  const uint32_t y = blockIdx.y * blockDim.y + threadIdx.y, z = blockIdx.z * blockDim.z + threadIdx.z;
  bool outside = x >= slab.line.extent;
  if constexpr (rank > 1) outside = outside || y >= slab.extent[0] || (rank > 2 && z >= slab.extent[1]);
  if (outside) return;
  *teff_impl_block_mark() = slab.line.mark;
  (teff_impl_fix_stride<Shape>(arguments), ...);
  teff_index at[rank] = {slab.line.begin + x};
  if constexpr (rank > 1) at[1] = slab.begin[0] + y;
  if constexpr (rank > 2) at[2] = slab.begin[1] + z;
  if constexpr (rank > 3) teff_impl_unfold(job, at);
  teff_impl_call_at<Shape, Kernel>(at, arguments...);
}

#endif
