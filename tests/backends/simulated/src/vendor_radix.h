/* A stand-in for the vendors' radix sorts. Like them, it may leave its result in the spare buffers. */
#ifndef TEFF_VENDOR_RADIX_H
#define TEFF_VENDOR_RADIX_H

#include <algorithm>
#include <numeric>

/* Like rocPRIM, it leaves floats to Teff. */
template <class Word> struct teff_impl_float_key;
constexpr bool vendor_sorts_floats = false;

template <class T> struct vendor_buffers {
  T *current, *spare;
  vendor_buffers(T *first, T *second) : current(first), spare(second) {}
};

template <class T> static T *vendor_current(vendor_buffers<T> &buffers) { return buffers.current; }

/* Each sort is a kernel of one thread, so that it has its place in the stream and its device. */
template <class Key> static __global__ void sim_sort_keys(Key *keys, uint32_t count) { std::sort(keys, keys + count); }

template <class Key, class Value>
static __global__ void sim_sort_pairs(vendor_buffers<Key> keys, vendor_buffers<Value> values, uint32_t count) {
  Value *const order = values.spare;
  const Key *const key = keys.current;
  std::iota(order, order + count, 0u);
  std::sort(order, order + count, [=](Value a, Value b) { return key[a] != key[b] ? key[a] < key[b] : a < b; });
  for (uint32_t n = 0; n < count; n++) {
    keys.spare[n] = key[order[n]];
    values.spare[n] = values.current[order[n]];
  }
}

template <class Key>
static simError_t vendor_sort_keys(void *temporary, size_t &bytes, vendor_buffers<Key> &keys, uint32_t count,
                                   simStream_t stream) {
  if (!temporary) {
    bytes = 1;
    return simSuccess;
  }
  void *arguments[] = {&keys.current, &count};
  return simLaunchKernel(TEFF_IMPL_ENTRY(sim_sort_keys<Key>), dim3(), dim3(), arguments, 0, stream);
}

template <class Key, class Value>
static simError_t vendor_sort_pairs(void *temporary, size_t &bytes, vendor_buffers<Key> &keys,
                                    vendor_buffers<Value> &values, uint32_t count, simStream_t stream) {
  if (!temporary) {
    bytes = 1;
    return simSuccess;
  }
  void *arguments[] = {&keys, &values, &count};
  const simError_t error =
      simLaunchKernel(TEFF_IMPL_ENTRY(sim_sort_pairs<Key, Value>), dim3(), dim3(), arguments, 0, stream);
  std::swap(keys.current, keys.spare);
  std::swap(values.current, values.spare);
  return error;
}

#endif
