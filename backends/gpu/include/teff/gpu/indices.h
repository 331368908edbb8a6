/* Calling a kernel with the indices of an item, which the loops keep fastest first. */
#ifndef TEFF_GPU_INDICES_H
#define TEFF_GPU_INDICES_H

#include <teff/base/compiler.h>

/* What a loop knows of its launch as it is compiled. */
template <int Rank, bool Left = false, bool UnitStride = false> struct teff_impl_shape {
  static constexpr int rank = Rank;
  static constexpr bool left = Left, unit_stride = UnitStride;
};

/* Puts the indices in front of the other arguments, from the last to the first. */
template <class Shape, auto Kernel, int Done = 0, class... A>
TEFF_KERNEL __attribute__((always_inline)) void teff_impl_call_at(const teff_index (&at)[Shape::rank],
                                                                  const A &...later) {
  if constexpr (Done == Shape::rank)
    Kernel(later...);
  else
    teff_impl_call_at<Shape, Kernel, Done + 1>(at, at[Shape::left ? Shape::rank - 1 - Done : Done], later...);
}

#endif
