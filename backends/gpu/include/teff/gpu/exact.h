/* teff_parallel_reduce with teff_sum_exact_f64 on the GPU, in one kernel. Each block adds its terms to its own sink,
   and then its sum to the grid's; the last block to do so delivers the result. */
#ifndef TEFF_GPU_EXACT_H
#define TEFF_GPU_EXACT_H

#include <teff/backend/vendor.h>
#include <teff/core/exact.h>
#include <teff/gpu/mark.h>
#include <teff/gpu/rows.h>
#include <teff/gpu/unit_stride.h>

/* A thread runs this many items before it deposits their terms, so that their loads overlap. */
enum { TEFF_IMPL_EXACT_ITEMS = 8 };

/* In device memory. Both return to zero by themselves. */
typedef struct {
  teff_exact_f64 sum;
  uint32_t arrivals;
} teff_impl_gpu_exact_total;

/* The box is cut into tiles of `depth` rows of TEFF_IMPL_EXACT_THREADS items, and a thread takes one column of one. */
typedef struct {
  teff_impl_gpu_box box;
  teff_index depth;
  teff_impl_gpu_exact_total *total;
  void *result; /* a mailbox if `ticket` is not 0 */
  uint32_t ticket;
} teff_impl_gpu_exact_job;

template <class Shape> using teff_impl_boxed_exact = teff_impl_boxed<teff_impl_gpu_exact_job, Shape::rank>;

/* Runs the item at `at`, moves one row down, and gives the item's first term. */
template <class Shape, auto Kernel, class... P>
TEFF_KERNEL __attribute__((always_inline)) double
teff_impl_exact_item(const teff_impl_boxed_exact<Shape> &boxed, teff_impl_place<Shape::rank> *at, teff_exact_f64 *acc,
                     teff_impl_exact_sink *sink, const P &...arguments) {
  teff_impl_exact_open(acc, sink);
  teff_impl_fold_and_step<Shape, TEFF_IMPL_EXACT_THREADS, Kernel>(boxed, at, acc, arguments...);
  teff_impl_check_relay(acc, sink);
  return acc->relay.term;
}

template <class Shape, auto Kernel, class... P>
TEFF_KERNEL __attribute__((always_inline)) void
teff_impl_exact_column(const teff_impl_boxed_exact<Shape> &boxed, teff_impl_exact_sink *sink, const P &...arguments) {
  const teff_impl_gpu_exact_job &job = boxed.job;
  const uint32_t thread = blockIdx.x * blockDim.x + threadIdx.x, column = thread % TEFF_IMPL_EXACT_THREADS;
  const teff_index first = (thread - column) * job.depth + column;
  if (first >= job.box.count) return;
  teff_index rows = teff_impl_rows_from<TEFF_IMPL_EXACT_THREADS>(job.box, first, job.depth);
  teff_impl_place<Shape::rank> at = teff_impl_place_of(boxed, first);

  teff_exact_f64 acc;
  acc.relay.deposits = 0;
#pragma unroll 1
  for (; rows >= TEFF_IMPL_EXACT_ITEMS; rows -= TEFF_IMPL_EXACT_ITEMS) {
    double terms[TEFF_IMPL_EXACT_ITEMS];
#pragma unroll
    for (double &term : terms) term = teff_impl_exact_item<Shape, Kernel>(boxed, &at, &acc, sink, arguments...);
    teff_impl_exact_deposit(&acc.relay, terms, TEFF_IMPL_EXACT_ITEMS);
  }
#pragma unroll 1
  for (; rows > 0; rows--)
    teff_impl_exact_pass_on(&acc.relay, teff_impl_exact_item<Shape, Kernel>(boxed, &at, &acc, sink, arguments...));
}

/* Each thread starts its row in another column, to keep to its own memory bank. */
TEFF_KERNEL void teff_impl_exact_empty_bins(teff_impl_exact_sink *sink) {
  for (uint32_t row = threadIdx.x; row < TEFF_IMPL_EXACT_ROWS; row += blockDim.x) {
    int64_t digits = 0;
#pragma unroll 8
    for (uint32_t n = 0; n < TEFF_IMPL_EXACT_COLUMNS; n++)
      digits += sink->bins[row][(row + n) % TEFF_IMPL_EXACT_COLUMNS];
    teff_impl_exact_add_at(&sink->sum, digits, row * TEFF_IMPL_DIGIT_BITS, true);
  }
}

/* Adds the block's sum to the total. True in the last block to do so, whose sum the total then replaces. */
TEFF_KERNEL bool teff_impl_exact_arrive(teff_exact_f64 *sum, teff_impl_gpu_exact_total *total) {
  TEFF_IMPL_SHARED(last, bool);
  teff_impl_exact_atomic_join(&total->sum, sum, threadIdx.x, blockDim.x);
  teff_impl_vendor_fence();
  __syncthreads();
  if (threadIdx.x == 0) {
    last = atomicInc(&total->arrivals, gridDim.x - 1) == gridDim.x - 1;
    if (last) teff_impl_vendor_fence();
  }
  __syncthreads();
  if (!last) return false;
  if (threadIdx.x == 0) sum->infinities = atomicExch(&total->sum.infinities, 0u);
#pragma unroll 1
  for (uint32_t k = threadIdx.x; k < TEFF_IMPL_LIMBS; k += blockDim.x)
    sum->limb[k] = teff_atomic_exchange(&total->sum.limb[k], 0);
  return true;
}

/* Each thread writes the limbs that it took from the total. */
TEFF_KERNEL void teff_impl_exact_deliver(const teff_impl_gpu_exact_job &job, const teff_exact_f64 *sum) {
  teff_impl_gpu_mailbox *const mailbox = (teff_impl_gpu_mailbox *)job.result;
  volatile teff_exact_f64 *const result = (teff_exact_f64 *)(job.ticket ? mailbox->value : job.result);
  if (threadIdx.x == 0) {
    result->relayed = 0;
    result->infinities = sum->infinities;
  }
#pragma unroll 1
  for (uint32_t k = threadIdx.x; k < TEFF_IMPL_LIMBS; k += blockDim.x) result->limb[k] = sum->limb[k];
  if (!job.ticket) return;
  teff_impl_vendor_host_fence();
  __syncthreads();
  if (threadIdx.x == 0) *(volatile uint32_t *)&mailbox->ticket = job.ticket;
}

template <class Shape, auto Kernel, class... P>
static __global__
__launch_bounds__(TEFF_IMPL_EXACT_THREADS) void teff_impl_exact_kernel(const teff_impl_boxed_exact<Shape> boxed,
                                                                       P... arguments) {
  TEFF_IMPL_SHARED(sink, teff_impl_exact_sink);
  const teff_impl_gpu_exact_job &job = boxed.job;
  *teff_impl_block_mark() = job.box.mark;
#pragma unroll 1
  for (uint32_t n = threadIdx.x; n < sizeof sink / 8; n += blockDim.x) ((int64_t *)&sink)[n] = 0;
  __syncthreads();
  (teff_impl_fix_stride<Shape>(arguments), ...);
  teff_impl_exact_column<Shape, Kernel>(boxed, &sink, arguments...);
  __syncthreads();
  teff_impl_exact_empty_bins(&sink);
  __syncthreads();
  if (gridDim.x == 1 || teff_impl_exact_arrive(&sink.sum, job.total)) teff_impl_exact_deliver(job, &sink.sum);
}

#endif
