#include "peers.h"

#include <cub/device/device_segmented_reduce.cuh>

void cub_segment_sums(void *context) {
  problem *const p = (problem *)context;
  cub::DeviceSegmentedReduce::Sum(p->storage, p->storage_bytes, p->in, p->out, (int)p->extent[0], p->offsets,
                                  p->offsets + 1);
}
