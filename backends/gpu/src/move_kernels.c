/* The two kernels behind strided copies: one walks any axes, and one transposes tiles through shared memory. */
#include "move.h"

#include <teff/core/box.h>

enum {
  THREADS = 256,
  WORDS_PER_THREAD = 4,
  WIDEST_WORD = 16,
  /* A transposition with a shorter side would leave most of each tile empty. */
  SHORTEST_TILED_SIDE = 16,
  /* A run of several words is one more axis. */
  MAX_AXES = TEFF_IMPL_MAX_RANK + 1
};

/* Keeps a launch's numbering within 31 bits. */
#define MAX_WORDS ((teff_index)1 << 30)

static constexpr uint32_t tile_side(size_t word) { return word <= 4 ? 64 : 32; }

/* Numbers the points of a move's axes, here with the fastest axis first. */
typedef struct {
  char *to;
  const char *from;
  uint32_t count;
  int rank;
  struct {
    teff_impl_divisor extent;
    teff_index to, from;
  } axis[MAX_AXES];
} numbering;

static void add_axis(numbering *points, teff_impl_axis axis) {
  points->axis[points->rank].extent = teff_impl_make_divisor(axis.extent);
  points->axis[points->rank].to = axis.to;
  points->axis[points->rank++].from = axis.from;
  points->count *= (uint32_t)axis.extent;
}

typedef struct {
  teff_index to, from;
} offsets;

/* Unrolled, as a variable index would put the kernel's argument in local memory. */
TEFF_KERNEL offsets find_point(const numbering &points, uint32_t number) {
  offsets at = {0, 0};
  TEFF_IMPL_UNROLL
  for (int d = 0; d < MAX_AXES; d++) {
    if (d == points.rank) break;
    const uint32_t index = teff_impl_take_digit(&number, points.axis[d].extent);
    at.to += index * points.axis[d].to;
    at.from += index * points.axis[d].from;
  }
  return at;
}

/* The two axes of a transposition: x is dense in the destination, and y in the source. */
typedef struct {
  teff_impl_axis x, y;
  teff_impl_divisor x_tiles, y_tiles;
} plane;

extern "C++" {

/* Stores `value` if there is no source. All loads come before the stores, so that they are in flight together. */
template <class Word> static __global__ void __launch_bounds__(THREADS) walk(const numbering points, const Word value) {
  const uint32_t first = blockIdx.x * (THREADS * WORDS_PER_THREAD) + threadIdx.x;
  teff_index to[WORDS_PER_THREAD];
  Word words[WORDS_PER_THREAD];
  TEFF_IMPL_UNROLL
  for (uint32_t w = 0; w < WORDS_PER_THREAD; w++) {
    const uint32_t number = first + w * THREADS;
    const offsets at = find_point(points, number);
    to[w] = at.to;
    words[w] = value;
    if (points.from && number < points.count) words[w] = *(const Word *)(points.from + at.from);
  }
  TEFF_IMPL_UNROLL
  for (uint32_t w = 0; w < WORDS_PER_THREAD; w++)
    if (first + w * THREADS < points.count) *(Word *)(points.to + to[w]) = words[w];
}

/* A block for each tile of the plane, at each of the points. */
template <class Word>
static __global__ void __launch_bounds__(THREADS) transpose(const numbering points, const plane sides) {
  constexpr uint32_t side = tile_side(sizeof(Word)), rows = THREADS / side, passes = side / rows;
  TEFF_IMPL_SHARED(tile, Word[side][side + 1]); /* the extra word spreads a column over the banks */
  uint32_t number = blockIdx.x;
  const uint32_t x = teff_impl_take_digit(&number, sides.x_tiles) * side,
                 y = teff_impl_take_digit(&number, sides.y_tiles) * side;
  const uint32_t width = (uint32_t)sides.x.extent - x, height = (uint32_t)sides.y.extent - y;
  const uint32_t lane = threadIdx.x % side, row = threadIdx.x / side;
  const offsets at = find_point(points, number);

  const teff_index from = at.from + (x + row) * sides.x.from + (y + lane) * sides.y.from;
  Word words[passes] = {};
  TEFF_IMPL_UNROLL
  for (uint32_t p = 0; p < passes; p++)
    if (row + p * rows < width && lane < height)
      words[p] = *(const Word *)(points.from + from + p * rows * sides.x.from);
  TEFF_IMPL_UNROLL
  for (uint32_t p = 0; p < passes; p++) tile[row + p * rows][lane] = words[p];
  __syncthreads();

  const teff_index to = at.to + (x + lane) * sides.x.to + (y + row) * sides.y.to;
  TEFF_IMPL_UNROLL
  for (uint32_t p = 0; p < passes; p++)
    if (row + p * rows < height && lane < width)
      *(Word *)(points.to + to + p * rows * sides.y.to) = tile[lane][row + p * rows];
}
}

typedef struct {
  const void *walk, *transpose;
} kernel_pair;

#define KERNELS_FOR(Word) \
  { TEFF_IMPL_ENTRY(walk<Word>), TEFF_IMPL_ENTRY(transpose<Word>) }

static kernel_pair kernels_for(teff_index word) {
  const kernel_pair kernels[] = {KERNELS_FOR(uint8_t), KERNELS_FOR(uint16_t), KERNELS_FOR(uint32_t),
                                 KERNELS_FOR(uint64_t), KERNELS_FOR(teff_impl_vendor_quad)};
  return kernels[__builtin_ctzll((unsigned long long)word)];
}

static gpu_error launch(const gpu_queue *queue, const void *kernel, teff_index blocks, numbering *points,
                        void *second) {
  void *arguments[] = {points, second};
  return teff_impl_gpu_submit(queue, kernel, (uint32_t)blocks, THREADS, arguments, 0);
}

/* The widest word to which every run is aligned, leaving the source's address aside. */
static teff_index destination_word(const teff_impl_move *move) {
  teff_index bits = WIDEST_WORD | move->run | (teff_index)((uintptr_t)move->to % WIDEST_WORD);
  for (int d = 0; d < move->rank; d++) bits |= move->axis[d].to | move->axis[d].from;
  return bits & -bits;
}

/* `value` is NULL unless it stands for the source. */
static gpu_error launch_walk(const gpu_queue *queue, const teff_impl_move *move, teff_index word, const void *value) {
  numbering points = {move->to, value ? NULL : move->from, 1, 0, {}};
  const teff_impl_axis within_run = {move->run / word, word, word};
  if (within_run.extent > 1) add_axis(&points, within_run);
  for (int d = move->rank - 1; d >= 0; d--) add_axis(&points, move->axis[d]);
  _Alignas(16) uint32_t argument[4] = {0}; /* room for the widest word */
  if (value) memcpy(argument, value, (size_t)word);
  return launch(queue, kernels_for(word).walk, teff_impl_ceil_div(points.count, THREADS * WORDS_PER_THREAD), &points,
                argument);
}

static gpu_error launch_transpose(const gpu_queue *queue, const teff_impl_move *move, int y) {
  const int x = move->rank - 1;
  const teff_index side = tile_side((size_t)move->run);
  plane sides = {move->axis[x], move->axis[y], teff_impl_make_divisor(teff_impl_ceil_div(move->axis[x].extent, side)),
                 teff_impl_make_divisor(teff_impl_ceil_div(move->axis[y].extent, side))};
  numbering points = {move->to, move->from, 1, 0, {}};
  for (int d = x - 1; d >= 0; d--)
    if (d != y) add_axis(&points, move->axis[d]);
  const teff_index tiles = (teff_index)points.count * sides.x_tiles.value * sides.y_tiles.value;
  return launch(queue, kernels_for(move->run).transpose, tiles, &points, &sides);
}

gpu_error teff_impl_gpu_move(const gpu_queue *queue, teff_impl_move move) {
  teff_impl_simplify_move(&move);
  teff_index word = destination_word(&move);
  while ((uintptr_t)move.from % (uintptr_t)word) word /= 2;
  if (teff_impl_move_count(&move) * (move.run / word) > MAX_WORDS) {
    const teff_impl_move rest = teff_impl_halve_move(&move);
    const gpu_error error = teff_impl_gpu_move(queue, move);
    return error ? error : teff_impl_gpu_move(queue, rest);
  }

  const int x = move.rank - 1, y = x > 0 ? teff_impl_source_axis(&move) : x;
  if (y == x) return launch_walk(queue, &move, word, NULL);
  const teff_impl_axis across = move.axis[y];
  if (move.run == word && teff_impl_lesser(move.axis[x].extent, across.extent) >= SHORTEST_TILED_SIDE)
    return launch_transpose(queue, &move, y);
  /* With the two dense axes innermost and the shorter one first, neighbouring threads use whole cache lines. */
  for (int d = y; d < x; d++) move.axis[d] = move.axis[d + 1];
  if (across.extent < move.axis[x].extent)
    move.axis[x] = across;
  else
    move.axis[x - 1] = across;
  return launch_walk(queue, &move, word, NULL);
}

bool teff_impl_gpu_moves_words(const teff_impl_move *move) { return destination_word(move) == move->run; }

gpu_error teff_impl_gpu_broadcast_word(const gpu_queue *queue, teff_impl_move move) {
  if (teff_impl_move_count(&move) <= MAX_WORDS) return launch_walk(queue, &move, move.run, move.from);
  const teff_impl_move rest = teff_impl_halve_move(&move);
  const gpu_error error = teff_impl_gpu_broadcast_word(queue, move);
  return error ? error : teff_impl_gpu_broadcast_word(queue, rest);
}

gpu_error teff_impl_gpu_clear(const gpu_queue *queue, char *start, size_t bytes) {
  static const char zeros[16] = {0};
  const teff_impl_move move = {start, zeros, TEFF_DEVICE, TEFF_HOST, 16, 1, {{(teff_index)bytes / 16, 16, 0}}};
  return teff_impl_gpu_broadcast_word(queue, move);
}
