/* CUB's radix sort, for the CUDA backend and for HIP on NVIDIA GPUs. */
#ifndef TEFF_VENDOR_RADIX_H
#define TEFF_VENDOR_RADIX_H

#include "float_keys.h"

template <class T> using vendor_buffers = cub::DoubleBuffer<T>;

template <class T> static T *vendor_current(vendor_buffers<T> &buffers) { return buffers.Current(); }

#ifdef __HIP_PLATFORM_NVIDIA__
static hipError_t vendor_error(cudaError_t error) { return hipCUDAErrorTohipError(error); }
#else
static cudaError_t vendor_error(cudaError_t error) { return error; }
#endif

template <class Key>
static auto vendor_sort_keys(void *temporary, size_t &bytes, vendor_buffers<Key> &keys, uint32_t count,
                             cudaStream_t stream) {
  return vendor_error(cub::DeviceRadixSort::SortKeys(temporary, bytes, keys, count, 0, 8 * sizeof(Key), stream));
}

template <class Key, class Value>
static auto vendor_sort_pairs(void *temporary, size_t &bytes, vendor_buffers<Key> &keys, vendor_buffers<Value> &values,
                              uint32_t count, cudaStream_t stream) {
  return vendor_error(
      cub::DeviceRadixSort::SortPairs(temporary, bytes, keys, values, count, 0, 8 * sizeof(Key), stream));
}

#endif
