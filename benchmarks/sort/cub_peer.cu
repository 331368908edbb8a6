/* CUB at its fastest: all its storage is there already, and the result stays in whichever buffer it reaches. */
#include "peer.h"

#include <cub/device/device_radix_sort.cuh>

#include <cstdio>
#include <cstdlib>

template <class Key> static cudaError_t sort_keys(const sort_job &job) {
  cub::DoubleBuffer<Key> keys((Key *)job.keys, (Key *)job.spare_keys);
  size_t bytes = (size_t)job.count * 8;
  return cub::DeviceRadixSort::SortKeys(job.temporary, bytes, keys, job.count, 0, 8 * sizeof(Key),
                                        (cudaStream_t)job.stream);
}

template <class Value> static cudaError_t sort_pairs(const sort_job &job) {
  cub::DoubleBuffer<uint32_t> keys((uint32_t *)job.keys, (uint32_t *)job.spare_keys);
  cub::DoubleBuffer<Value> values((Value *)job.values, (Value *)job.spare_values);
  size_t bytes = (size_t)job.count * 8;
  return cub::DeviceRadixSort::SortPairs(job.temporary, bytes, keys, values, job.count, 0, 32,
                                         (cudaStream_t)job.stream);
}

static cudaError_t sort_any(const sort_job &job) {
  if (job.value_bytes) return job.value_bytes == 4 ? sort_pairs<uint32_t>(job) : sort_pairs<uint64_t>(job);
  switch (job.type) {
  case KEY_U32: return sort_keys<uint32_t>(job);
  case KEY_I32: return sort_keys<int32_t>(job);
  case KEY_F32: return sort_keys<float>(job);
  case KEY_U64: return sort_keys<uint64_t>(job);
  case KEY_I64: return sort_keys<int64_t>(job);
  default: return sort_keys<double>(job);
  }
}

void peer_sort(void *job) {
  const cudaError_t error = sort_any(*(const sort_job *)job);
  if (!error) return;
  fprintf(stderr, "CUB: %s\n", cudaGetErrorString(error));
  exit(1);
}
