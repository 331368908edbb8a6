/* rocPRIM's radix sort. */
#ifndef TEFF_VENDOR_RADIX_H
#define TEFF_VENDOR_RADIX_H

/* rocPRIM 5 uses it without including it. */
#include <iostream>

#include <rocprim/device/device_radix_sort.hpp>

/* Its own order of floats is not Teff's. */
template <class Word> struct teff_impl_float_key;
constexpr bool vendor_sorts_floats = false;

template <class T> using vendor_buffers = rocprim::double_buffer<T>;

template <class T> static T *vendor_current(vendor_buffers<T> &buffers) { return buffers.current(); }

template <class Key>
static hipError_t vendor_sort_keys(void *temporary, size_t &bytes, vendor_buffers<Key> &keys, uint32_t count,
                                   hipStream_t stream) {
  return rocprim::radix_sort_keys(temporary, bytes, keys, count, 0, 8 * sizeof(Key), stream);
}

template <class Key, class Value>
static hipError_t vendor_sort_pairs(void *temporary, size_t &bytes, vendor_buffers<Key> &keys,
                                    vendor_buffers<Value> &values, uint32_t count, hipStream_t stream) {
  return rocprim::radix_sort_pairs(temporary, bytes, keys, values, count, 0, 8 * sizeof(Key), stream);
}

#endif
