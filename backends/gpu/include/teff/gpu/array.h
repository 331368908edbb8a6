/* An array's launch on the GPU. Eight threads take a chunk, so that short segments keep a warp busy and long ones
   spread over the whole grid. With offsets, there is a group of them for each segment's first chunk, and then one for
   each window, in which a later chunk may start. Where most are very short, one thread takes each first chunk. */
#ifndef TEFF_GPU_ARRAY_H
#define TEFF_GPU_ARRAY_H

#include <teff/gpu/array_job.h>
#include <teff/gpu/reduce.h>

/* Its count is negative if a group has none. */
struct teff_impl_gpu_chunk {
  teff_index element, first, slot; /* the slot is -1 unless the element is long */
  int count;
  bool last;
};

TEFF_KERNEL void teff_impl_check_offsets(const teff_impl_gpu_array &job, teff_index thread, const char *call) {
  const teff_impl_chunking &of = job.of;
  if (thread < of.elements && teff_impl_is_bad_segment(&of, thread)) {
    job.verdict->found = 1;
    teff_impl_fail(call, TEFF_IMPL_BAD_SEGMENT, teff_impl_signed(of.first_element + thread));
  }
  if (thread >= job.windows) return;
  teff_index low = -1;
  for (teff_index high = of.elements - 1; low < high;) {
    const teff_index middle = low + (high - low + 1) / 2;
    if (teff_impl_position_of(&of, middle) <= thread * TEFF_IMPL_CHUNK)
      low = middle;
    else
      high = middle - 1;
  }
  teff_impl_owners(job)[thread] = low;
}

TEFF_KERNEL teff_impl_gpu_chunk teff_impl_find_chunk(const teff_impl_gpu_array &job, teff_index group) {
  const teff_impl_chunking &of = job.of;
  const teff_impl_gpu_chunk none = {0, 0, -1, -1, false};
  const teff_index window = group - of.elements;
  teff_index element = group, number = 0;
  if (!of.offsets)
    number = teff_impl_divide(&element, of.elements);
  else if (window >= 0)
    element = window < job.windows ? teff_impl_owners(job)[window] : -1;
  if (element < 0) return none;
  const teff_index start = teff_impl_position_of(&of, element),
                   length = teff_impl_position_of(&of, element + 1) - start;
  if (of.offsets && window >= 0)
    number = (teff_index)((uint64_t)(window * TEFF_IMPL_CHUNK - start + TEFF_IMPL_CHUNK - 1) / TEFF_IMPL_CHUNK);
  const teff_index rest = length - number * TEFF_IMPL_CHUNK;
  if (window >= 0 && (number == 0 || rest <= 0)) return none;
  return {element, of.first_item + (of.offsets ? start : 0) + number * TEFF_IMPL_CHUNK,
          length > TEFF_IMPL_CHUNK ? teff_impl_slot_of(start, number) : -1,
          (int)teff_impl_lesser(rest, TEFF_IMPL_CHUNK), rest <= TEFF_IMPL_CHUNK};
}

template <class T>
TEFF_KERNEL void teff_impl_keep_chunk(const teff_impl_gpu_array &job, const teff_impl_gpu_chunk &chunk,
                                      const T &value) {
  if (chunk.count >= 0) *(chunk.slot < 0 ? (T *)job.results + chunk.element : (T *)job.slots + chunk.slot) = value;
}

/* Whole rows have no checks, so their loads overlap. */
template <auto Kernel, class T, auto Identity, auto Join, class... P>
TEFF_KERNEL void teff_impl_fold_solo(const teff_impl_gpu_array &job, const teff_impl_gpu_chunk &chunk,
                                     const P &...arguments) {
  constexpr int lanes = TEFF_IMPL_CHUNK_LANES;
  const teff_index element = job.of.first_element + chunk.element;
  T acc[lanes];
#pragma unroll
  for (int lane = 0; lane < lanes; lane++) Identity(&acc[lane]);
  int row = 0;
#pragma unroll 1
  for (; row + lanes <= chunk.count; row += lanes)
#pragma unroll
    for (int lane = 0; lane < lanes; lane++) Kernel(chunk.first + row + lane, element, &acc[lane], arguments...);
#pragma unroll
  for (int lane = 0; lane < lanes - 1; lane++)
    if (row + lane < chunk.count) Kernel(chunk.first + row + lane, element, &acc[lane], arguments...);
#pragma unroll
  for (int half = lanes / 2; half; half /= 2)
#pragma unroll
    for (int lane = 0; lane < half; lane++) Join(&acc[lane], &acc[lane + half]);
  teff_impl_keep_chunk(job, chunk, acc[0]);
}

template <auto Kernel, class T, auto Identity, auto Join, class... P>
TEFF_KERNEL void teff_impl_fold_chunk(const teff_impl_gpu_array &job, const teff_impl_gpu_chunk &chunk,
                                      const P &...arguments) {
  const int lane = (int)(threadIdx.x % TEFF_IMPL_CHUNK_LANES);
  const teff_index element = job.of.first_element + chunk.element;
  T acc;
  Identity(&acc);
  for (int n = lane; n < chunk.count; n += TEFF_IMPL_CHUNK_LANES) Kernel(chunk.first + n, element, &acc, arguments...);
  constexpr int unroll = sizeof(T) <= 32 ? 3 : 1;
#pragma unroll unroll
  for (int half = TEFF_IMPL_CHUNK_LANES / 2; half; half /= 2) {
    const T later = teff_impl_shuffle_down(acc, (unsigned)half);
    if (lane < half) Join(&acc, &later);
  }
  if (lane == 0) teff_impl_keep_chunk(job, chunk, acc);
}

/* Each of `Width` threads folds the first `count` of their values into `running`, and keeps what it was before its own.
 */
template <int Width, auto Join, class T> TEFF_KERNEL T teff_impl_pass_along(T *running, const T &value, int count) {
  T before = *running;
  constexpr int unroll = sizeof(T) <= 32 ? 8 : 1;
#pragma unroll unroll
  for (int n = 0; n < Width; n++) {
    const T next = teff_impl_part_shuffle(value, n, Width);
    if (n == (int)(threadIdx.x % Width)) before = *running;
    if (n < count) Join(running, &next);
  }
  return before;
}

template <auto Kernel, class T, auto Identity, auto Join, class... P>
TEFF_KERNEL void teff_impl_scan_chunk(const teff_impl_gpu_array &job, const teff_impl_gpu_chunk &chunk,
                                      const P &...arguments) {
  const bool final = job.phase == TEFF_IMPL_PHASE_FINAL;
  if (chunk.count < 0 || (!final && chunk.slot < 0)) return;
  const int lane = (int)(threadIdx.x % TEFF_IMPL_CHUNK_LANES);
  const teff_index element = job.of.first_element + chunk.element;
  T chunks, items;
  Identity(&items);
  chunks = items;
  if (final && chunk.slot >= 0) chunks = ((const T *)job.slots)[chunk.slot];
  for (int row = 0; row < chunk.count; row += TEFF_IMPL_CHUNK_LANES) {
    const bool has_item = row + lane < chunk.count;
    T value;
    Identity(&value);
    if (has_item) Kernel(chunk.first + row + lane, element, &value, false, arguments...);
    const T before = teff_impl_pass_along<TEFF_IMPL_CHUNK_LANES, Join>(&items, value, chunk.count - row);
    value = chunks;
    Join(&value, &before);
    if (has_item && final) Kernel(chunk.first + row + lane, element, &value, true, arguments...);
  }
  Join(&chunks, &items);
  if (lane == 0 && !final) ((T *)job.slots)[chunk.slot] = items;
  if (lane == 0 && final && chunk.last && job.results) ((T *)job.results)[chunk.element] = chunks;
}

/* It has no chunks if a warp has none. */
struct teff_impl_long_element {
  teff_index element, start, chunks;
};

/* With offsets, a candidate is the element that starts in that window, and so owns the next. */
TEFF_KERNEL teff_impl_long_element teff_impl_find_long(const teff_impl_gpu_array &job, teff_index candidate) {
  const teff_impl_chunking &of = job.of;
  teff_index element = candidate;
  if (of.offsets) element = candidate + 1 < job.windows ? teff_impl_owners(job)[candidate + 1] : -1;
  if (element < 0 || element >= of.elements) return {0, 0, 0};
  const teff_index start = teff_impl_position_of(&of, element),
                   length = teff_impl_position_of(&of, element + 1) - start;
  const bool mine = length > TEFF_IMPL_CHUNK && (!of.offsets || start / TEFF_IMPL_CHUNK == candidate);
  return {element, start, mine ? teff_impl_ceil_div(length, TEFF_IMPL_CHUNK) : 0};
}

/* Folds one lane of the chunks, and joins the warp's lanes, neighbours first, into its first thread. */
template <auto Identity, auto Join, class T>
TEFF_KERNEL void teff_impl_join_chunks(const T *slots, const teff_impl_long_element &of, uint32_t lane, T *acc) {
  Identity(acc);
  if (lane < of.chunks) *acc = slots[teff_impl_slot_of(of.start, lane)];
  for (teff_index chunk = lane + TEFF_IMPL_UPPER_LANES; chunk < of.chunks; chunk += TEFF_IMPL_UPPER_LANES)
    Join(acc, &slots[teff_impl_slot_of(of.start, chunk)]);
  constexpr int unroll = sizeof(T) <= 32 ? 5 : 1;
#pragma unroll unroll
  for (unsigned span = 1; span < 32; span *= 2) {
    const T right = teff_impl_shuffle_down(*acc, span);
    if ((lane & (2 * span - 1)) == 0 && lane + span < of.chunks) Join(acc, &right);
  }
}

/* All the block's threads call it: each warp for its own element, or if `wide` all for one. */
template <class T, auto Identity, auto Join>
TEFF_KERNEL void teff_impl_join_long(const teff_impl_gpu_array &job, const teff_impl_long_element &mine, bool wide) {
  static_assert((int)TEFF_IMPL_UPPER_LANES == (int)TEFF_IMPL_BLOCK, "a thread is a lane");
  const uint32_t lane = wide ? threadIdx.x : threadIdx.x % 32;
  T acc;
  teff_impl_join_chunks<Identity, Join>((const T *)job.slots, mine, lane, &acc);
  if (wide)
    teff_impl_join_bundles<Join>(&acc,
                                 (uint32_t)teff_impl_lesser(teff_impl_ceil_div(mine.chunks, 32), TEFF_IMPL_BLOCK / 32));
  if (lane == 0 && mine.chunks) ((T *)job.results)[mine.element] = acc;
  if (wide) __syncthreads();
}

/* Turns the chunks' totals into the fold of those before. */
template <class T, auto Identity, auto Join>
TEFF_KERNEL void teff_impl_carry_long(const teff_impl_gpu_array &job, const teff_impl_long_element &mine) {
  T running;
  Identity(&running);
  for (teff_index row = 0; row < mine.chunks; row += 32) {
    const teff_index chunk = row + threadIdx.x % 32;
    T *const slot = chunk < mine.chunks ? (T *)job.slots + teff_impl_slot_of(mine.start, chunk) : NULL;
    const T before =
        teff_impl_pass_along<32, Join>(&running, slot ? *slot : running, (int)teff_impl_lesser(mine.chunks - row, 32));
    if (slot) *slot = before;
  }
}

/* A block's long elements: from the front those for a warp, and from the back those for all of it. */
struct teff_impl_long_list {
  uint32_t narrow, wide;
  uint8_t candidate[TEFF_IMPL_BLOCK];
};

template <bool Scans, class T, auto Identity, auto Join>
TEFF_KERNEL void teff_impl_finish_long(const teff_impl_gpu_array &job, teff_index block) {
  constexpr uint32_t warps = TEFF_IMPL_BLOCK / 32, last = TEFF_IMPL_BLOCK - 1;
  TEFF_IMPL_SHARED(list, teff_impl_long_list);
  const int candidates = teff_impl_candidates(job.of);
  const teff_index first = block * candidates;
  const teff_index chunks = (int)threadIdx.x < candidates ? teff_impl_find_long(job, first + threadIdx.x).chunks : 0;
  if (threadIdx.x == 0) list.narrow = list.wide = 0;
  __syncthreads();
  if (chunks)
    list.candidate[!Scans && chunks > TEFF_IMPL_WARP_CHUNKS ? last - atomicAdd(&list.wide, 1u)
                                                            : atomicAdd(&list.narrow, 1u)] = (uint8_t)threadIdx.x;
  __syncthreads();
#pragma unroll 1
  for (uint32_t round = 0; round < list.wide + (list.narrow + warps - 1) / warps; round++) {
    const bool wide = round < list.wide;
    const uint32_t place = wide ? last - round : (round - list.wide) * warps + threadIdx.x / 32;
    teff_impl_long_element mine = {0, 0, 0};
    if (wide || place < list.narrow) mine = teff_impl_find_long(job, first + list.candidate[place]);
    if constexpr (Scans)
      teff_impl_carry_long<T, Identity, Join>(job, mine);
    else
      teff_impl_join_long<T, Identity, Join>(job, mine, wide);
  }
}

/* Whether a phase after the check may go on. */
TEFF_KERNEL bool teff_impl_offsets_are_good(const teff_impl_gpu_array &job, teff_index thread) {
  teff_impl_gpu_verdict *const verdict = job.verdict;
  if (!job.of.offsets) return true;
  const bool first = job.phase == TEFF_IMPL_PHASE_CHUNKS;
  const uint32_t bad = first ? verdict->found : verdict->bad;
  if (thread == 0) *(first ? &verdict->bad : &verdict->found) = first ? bad : 0;
  return !bad;
}

template <bool Scans, auto Kernel, class T, auto Identity, auto Join, class... P>
static __global__ __launch_bounds__(TEFF_IMPL_BLOCK) void teff_impl_array_kernel(const teff_impl_gpu_array job,
                                                                                 P... arguments) {
  *teff_impl_block_mark() = job.mark;
  const teff_index block = job.first_block + blockIdx.x, thread = block * TEFF_IMPL_BLOCK + threadIdx.x;
  if (job.phase == TEFF_IMPL_PHASE_CHECK)
    return teff_impl_check_offsets(job, thread,
                                   Scans ? "teff_parallel_scan_segments" : "teff_parallel_reduce_segments");
  if (!teff_impl_offsets_are_good(job, thread)) return;
  if (job.phase == TEFF_IMPL_PHASE_LONG) return teff_impl_finish_long<Scans, T, Identity, Join>(job, block);
  teff_index group = (teff_index)((uint64_t)thread / TEFF_IMPL_CHUNK_LANES);
  if constexpr (!Scans && sizeof(T) <= TEFF_IMPL_SOLO_BYTES) {
    /* The blocks of the windows follow those of the segments. */
    const teff_index solo_blocks = (teff_index)(((uint64_t)job.of.elements + TEFF_IMPL_BLOCK - 1) / TEFF_IMPL_BLOCK);
    if (job.solo && (!job.of.offsets || block < solo_blocks)) {
      if (!job.of.offsets || thread < job.of.elements)
        teff_impl_fold_solo<Kernel, T, Identity, Join>(job, teff_impl_find_chunk(job, thread), arguments...);
      return;
    }
    if (job.solo) group += job.of.elements - solo_blocks * (TEFF_IMPL_BLOCK / TEFF_IMPL_CHUNK_LANES);
  }
  const teff_impl_gpu_chunk chunk = teff_impl_find_chunk(job, group);
  if constexpr (Scans)
    teff_impl_scan_chunk<Kernel, T, Identity, Join>(job, chunk, arguments...);
  else
    teff_impl_fold_chunk<Kernel, T, Identity, Join>(job, chunk, arguments...);
}

#endif
