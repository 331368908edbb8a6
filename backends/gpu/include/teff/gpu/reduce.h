/* teff_parallel_reduce on the GPU, in one kernel. A thread is a lane, and a block joins its own bundles. The last block
   of each group to finish joins the group's values, and so on up the tree, so no block ever waits. */
#ifndef TEFF_GPU_REDUCE_H
#define TEFF_GPU_REDUCE_H

#include <teff/gpu/mark.h>
#include <teff/gpu/rows.h>
#include <teff/gpu/unit_stride.h>
#include <teff/gpu/words.h>

template <class Shape, auto Kernel, class T, class... P>
TEFF_KERNEL void teff_impl_fold_lane(const teff_impl_boxed<teff_impl_gpu_fold, Shape::rank> &boxed, T *acc,
                                     const P &...arguments) {
  const teff_impl_gpu_fold &job = boxed.job;
  const uint32_t lane = blockIdx.x * blockDim.x + threadIdx.x;
  const teff_index first = ((teff_index)(lane - lane % TEFF_IMPL_BUNDLE) << job.log2_depth) + lane % TEFF_IMPL_BUNDLE;
  if (first >= job.box.count) return;
  const teff_index rows = teff_impl_rows_from<TEFF_IMPL_BUNDLE>(job.box, first, (teff_index)1 << job.log2_depth);
  teff_impl_place<Shape::rank> at = teff_impl_place_of(boxed, first);
  for (teff_index row = 0; row < rows; row++)
    teff_impl_fold_and_step<Shape, TEFF_IMPL_BUNDLE, Kernel>(boxed, &at, acc, arguments...);
}

/* Joins, neighbours first, the values that the block's first `count` bundles hold in their first lanes, into thread 0.
 */
template <auto Join, class T> TEFF_KERNEL void teff_impl_join_bundles(T *acc, uint32_t count) {
  TEFF_IMPL_SHARED(node, T[TEFF_IMPL_BLOCK / TEFF_IMPL_BUNDLE]);
  if (threadIdx.x % TEFF_IMPL_BUNDLE == 0) node[threadIdx.x / TEFF_IMPL_BUNDLE] = *acc;
  __syncthreads();
  constexpr int unroll = sizeof(T) <= 32 ? 4 : 1;
  if (threadIdx.x == 0) {
#pragma unroll unroll
    for (uint32_t span = 1; span < TEFF_IMPL_BLOCK / TEFF_IMPL_BUNDLE; span *= 2)
#pragma unroll unroll
      for (uint32_t n = 0; n < TEFF_IMPL_BLOCK / TEFF_IMPL_BUNDLE; n += 2 * span)
        if (n + span < count) Join(&node[n], &node[n + span]);
    *acc = node[0];
  }
}

/* Joins one or two neighbouring nodes from memory. */
template <auto Join, class T> TEFF_KERNEL T teff_impl_join_pair(const uint32_t *nodes, uint32_t first, uint32_t count) {
  constexpr int words = teff_impl_words<T>::count;
  T left = teff_impl_load_words<T>(nodes + first * words);
  const T right = teff_impl_load_words<T>(nodes + min(first + 1, count - 1) * words);
  if (first + 1 < count) Join(&left, &right);
  return left;
}

/* Joins `count` nodes from memory, neighbours first, into thread 0. */
template <auto Join, class T> TEFF_KERNEL void teff_impl_join_group(T *acc, const uint32_t *nodes, uint32_t count) {
  static_assert(TEFF_IMPL_THREAD_NODES == 4, "a thread joins two pairs");
  const uint32_t first = threadIdx.x * TEFF_IMPL_THREAD_NODES;
  const uint32_t threads = (count + TEFF_IMPL_THREAD_NODES - 1) / TEFF_IMPL_THREAD_NODES;
  if (first < count) {
    *acc = teff_impl_join_pair<Join, T>(nodes, first, count);
    const T right = teff_impl_join_pair<Join, T>(nodes, min(first + 2, count - 1), count);
    if (first + 2 < count) Join(acc, &right);
  }
  constexpr int unroll = sizeof(T) <= 32 ? 5 : 1;
#pragma unroll unroll
  for (unsigned span = 1; span < TEFF_IMPL_BUNDLE; span *= 2) {
    const T right = teff_impl_shuffle_down(*acc, span);
    if ((threadIdx.x & (2 * span - 1)) == 0 && threadIdx.x + span < threads) Join(acc, &right);
  }
  teff_impl_join_bundles<Join>(acc, (threads + TEFF_IMPL_BUNDLE - 1) / TEFF_IMPL_BUNDLE);
}

/* Takes the block's value up the tree. True in the blocks that reach the root, or the level that the host joins; `node`
   then has their places in it. */
template <auto Join, class T> TEFF_KERNEL bool teff_impl_climb(const teff_impl_gpu_fold &job, T *acc, uint32_t &node) {
  TEFF_IMPL_SHARED(last, bool);
  constexpr int words = teff_impl_words<T>::count;
  const uint32_t log2_fan = job.log2_fan, tops = job.by_letter ? TEFF_IMPL_LETTERS : 1;
  uint32_t *arrivals = job.scratch, *level = job.scratch + TEFF_IMPL_ARRIVAL_COUNTERS;
  for (uint32_t nodes = gridDim.x; nodes > tops;) {
    const uint32_t group = node >> log2_fan, first = group << log2_fan, members = min(1u << log2_fan, nodes - first);
    if (threadIdx.x == 0) {
      teff_impl_store_words(level + (size_t)node * words, *acc);
      last = teff_impl_vendor_arrive(arrivals + group, members - 1) == members - 1;
    }
    __syncthreads();
    if (!last) return false;
    teff_impl_join_group<Join>(acc, level + (size_t)first * words, members);
    level += (size_t)nodes * words;
    nodes = ((nodes - 1) >> log2_fan) + 1;
    arrivals += nodes;
    node = group;
  }
  return true;
}

template <class Shape, auto Kernel, class T, auto Identity, auto Join, class... P>
static __global__ __launch_bounds__(TEFF_IMPL_BLOCK) void teff_impl_reduce_kernel(
    const teff_impl_boxed<teff_impl_gpu_fold, Shape::rank> boxed, P... arguments) {
  const teff_impl_gpu_fold &job = boxed.job;
  *teff_impl_block_mark() = job.box.mark;
  (teff_impl_fix_stride<Shape>(arguments), ...);
  T acc;
  Identity(&acc);
  teff_impl_fold_lane<Shape, Kernel>(boxed, &acc, arguments...);

  constexpr int unroll = sizeof(T) <= 32 ? 5 : 1;
#pragma unroll unroll
  for (unsigned half = TEFF_IMPL_BUNDLE / 2; half; half /= 2) {
    const T later = teff_impl_shuffle_down(acc, half);
    if (threadIdx.x % TEFF_IMPL_BUNDLE < half) Join(&acc, &later);
  }
  const uint32_t block_bundles = blockDim.x / TEFF_IMPL_BUNDLE;
  teff_impl_join_bundles<Join>(&acc, min(block_bundles, job.bundles - blockIdx.x * block_bundles));

  teff_impl_gpu_mailbox *const mailbox = (teff_impl_gpu_mailbox *)job.result;
  uint32_t node = blockIdx.x;
  if (!teff_impl_climb<Join>(job, &acc, node) || threadIdx.x != 0) return;
  if (job.ticket) {
    teff_impl_store_words(job.by_letter ? mailbox->letters[node].value : mailbox->value, acc);
    teff_impl_vendor_tell_host(job.by_letter ? &mailbox->letters[node].ticket : &mailbox->ticket, job.ticket);
  } else {
    *(T *)job.result = acc;
  }
}

#endif
