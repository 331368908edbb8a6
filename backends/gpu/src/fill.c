/* Fills. A value travels as a kernel's argument, so that none waits for memory that kernels can reach. */
#include "move.h"

/* The widest store that a thread makes. */
typedef union {
  uint4 vector;
  unsigned char bytes[16];
} wide_word;

/* Word 0 is the aligned one that holds the region's first byte. */
TEFF_KERNEL void fill_words(teff_index word, unsigned char *start, teff_index bytes, wide_word pattern) {
  const teff_index first = word * 16 - (teff_index)((uintptr_t)start % 16);
  if (first >= 0 && first + 16 <= bytes) {
    *(uint4 *)(start + first) = pattern.vector;
    return;
  }
  TEFF_IMPL_UNROLL
  for (int b = 0; b < 16; b++)
    if (first + b >= 0 && first + b < bytes) start[first + b] = pattern.bytes[b];
}

static teff_status fill_densely(const teff_impl_move *move, const teff_impl_stream *stream) {
  const size_t skew = (uintptr_t)move->to % 16, size = (size_t)move->run;
  const teff_index bytes = teff_impl_move_count(move) * move->run;
  wide_word pattern;
  for (size_t b = 0; b < 16; b++) pattern.bytes[b] = (unsigned char)move->from[(b + 16 - skew) % size];
  const teff_range1 words = teff_on(teff_range(0, ((teff_index)skew + bytes + 15) / 16), stream->handle);
  return teff_parallel_for(fill_words, words, (unsigned char *)move->to, bytes, pattern);
}

typedef struct {
  char bytes[256];
} piece;

static __global__ void place_piece(char *to, piece from) { to[threadIdx.x] = from.bytes[threadIdx.x]; }

static gpu_error place_first(const gpu_queue *queue, const teff_impl_move *move) {
  gpu_error error = GPU(Success);
  for (teff_index done = 0; !error && done < move->run; done += (teff_index)sizeof(piece)) {
    const teff_index bytes = teff_impl_lesser(move->run - done, sizeof(piece));
    char *to = move->to + done;
    piece from = {};
    memcpy(from.bytes, move->from + done, (size_t)bytes);
    void *arguments[] = {&to, &from};
    error = teff_impl_gpu_submit(queue, TEFF_IMPL_ENTRY(place_piece), 1, (uint32_t)bytes, arguments, 0);
  }
  return error;
}

/* A larger value goes to the first element. From there it spreads along one axis after another. */
static gpu_error spread(const gpu_queue *queue, teff_impl_move move) {
  gpu_error error = place_first(queue, &move);
  move.from = move.to;
  for (int d = move.rank - 1; !error && d >= 0; d--) {
    teff_impl_move others = move;
    for (int outer = 0; outer < d; outer++) others.axis[outer].extent = 1;
    others.to += move.axis[d].to;
    others.axis[d].extent--;
    error = teff_impl_gpu_move(queue, others);
  }
  return error;
}

/* Host memory needs no GPU, but a copy may still be using it. */
static teff_status fill_on_host(const char *call, const teff_impl_move *move, teff_impl_stream *stream) {
  teff_status status = teff_impl_refuse_capture(call, stream);
  if (!status && teff_impl_running() && !teff_impl_gpu.forked) status = teff_impl_backend_fence_stream(call, stream);
  if (!status) teff_impl_move_on_host(move, 0, 1);
  return status;
}

teff_status teff_impl_backend_broadcast(const char *call, const teff_impl_move *move, teff_impl_stream *stream) {
  if (move->to_space == TEFF_HOST) return fill_on_host(call, move, stream);
  const teff_status status = teff_impl_gpu_enter(call, stream);
  if (status) return status;
  if (teff_impl_is_dense(move) && 16 % move->run == 0) return fill_densely(move, stream);
  const gpu_queue *const queue = teff_impl_gpu_queue(stream);
  return teff_impl_gpu_status(call, teff_impl_gpu_moves_words(move) ? teff_impl_gpu_broadcast_word(queue, *move)
                                                                    : spread(queue, *move));
}
