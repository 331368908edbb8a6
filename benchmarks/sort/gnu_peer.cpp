/* libstdc++'s parallel stable sort, which has no form for separate values. */
#include "peer.h"

#include <parallel/algorithm>

template <class Key> static void sort_keys(const sort_job &job) {
  __gnu_parallel::stable_sort((Key *)job.keys, (Key *)job.keys + job.count);
}

void peer_sort(void *context) {
  const sort_job &job = *(const sort_job *)context;
  switch (job.type) {
  case KEY_U32: return sort_keys<uint32_t>(job);
  case KEY_I32: return sort_keys<int32_t>(job);
  case KEY_F32: return sort_keys<float>(job);
  case KEY_U64: return sort_keys<uint64_t>(job);
  case KEY_I64: return sort_keys<int64_t>(job);
  default: return sort_keys<double>(job);
  }
}
