/* A kernel that takes views is compiled twice: once as it is, and once for views whose fastest strides are all 1.
   Knowing that saves a 64-bit multiplication for each index, and makes neighbours' addresses differ by constants. */
#ifndef TEFF_GPU_UNIT_STRIDE_H
#define TEFF_GPU_UNIT_STRIDE_H

#include <teff/core/view_type.h>

template <class T, class = teff_impl_view_tag> constexpr bool teff_impl_is_view = false;
template <class T> constexpr bool teff_impl_is_view<T, decltype(T::teff_impl_tag)> = true;

template <bool Left, class T> static bool teff_impl_has_unit_stride(const T &argument) {
  if constexpr (teff_impl_is_view<T>) return argument.stride[Left ? 0 : TEFF_IMPL_RANK(argument) - 1] == 1;
  return true;
}

template <class Shape, class T> TEFF_KERNEL void teff_impl_fix_stride(T &argument) {
  if constexpr (Shape::unit_stride && teff_impl_is_view<T>)
    argument.stride[Shape::left ? 0 : TEFF_IMPL_RANK(argument) - 1] = 1;
}

#endif
