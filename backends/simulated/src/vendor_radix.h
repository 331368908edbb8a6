/* A stand-in for the vendors' radix sorts. Like them, it may leave its result in the spare buffers. */
#ifndef TEFF_VENDOR_RADIX_H
#define TEFF_VENDOR_RADIX_H

#include <algorithm>
#include <numeric>

template <class T> struct vendor_buffers {
  T *current, *spare;
  vendor_buffers(T *first, T *second) : current(first), spare(second) {}

  void gather(const uint32_t *order, uint32_t count) {
    for (uint32_t n = 0; n < count; n++) spare[n] = current[order[n]];
    std::swap(current, spare);
  }
};

template <class T> static T *vendor_current(vendor_buffers<T> &buffers) { return buffers.current; }

template <class Key>
static simError_t vendor_sort_keys(void *temporary, size_t &bytes, vendor_buffers<Key> &keys, uint32_t count,
                                   simStream_t) {
  if (temporary)
    std::sort(keys.current, keys.current + count);
  else
    bytes = 1;
  return simSuccess;
}

template <class Key>
static simError_t vendor_sort_pairs(void *temporary, size_t &bytes, vendor_buffers<Key> &keys,
                                    vendor_buffers<uint32_t> &values, uint32_t count, simStream_t) {
  if (!temporary) {
    bytes = 1;
    return simSuccess;
  }
  uint32_t *const order = values.spare;
  const Key *const key = keys.current;
  std::iota(order, order + count, 0u);
  std::sort(order, order + count, [=](uint32_t a, uint32_t b) { return key[a] != key[b] ? key[a] < key[b] : a < b; });
  keys.gather(order, count);
  values.gather(order, count);
  return simSuccess;
}

#endif
