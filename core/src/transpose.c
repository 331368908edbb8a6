/* Tiles follow each other along the source's rows, so that memory sees a few dozen sequential reads. Each is transposed
   into a buffer, in squares that are one register wide, while the tile before it is written out of another. */
#include "transpose.h"

#include <teff/core/box.h>

#include <string.h>

#ifdef __SSE2__
#include <emmintrin.h>

enum {
  VECTOR = 16,
  LINE = 64,
  READ_BYTES = 512, /* of a source's row in one tile */
  WRITE_BYTES = 512,
  MOST_HEIGHT = 64,
  MOST_WIDTH = 128,
  ROWS_AHEAD = 4,
  PITCH = WRITE_BYTES + LINE,
  SHORTEST_STREAM = 4 * LINE
};

/* A destination's row is cut where cache lines begin, as only whole lines can be streamed. So a tile may have `spill`
   more rows of the source, which the next one reads again. */
typedef struct {
  teff_impl_planes_of_move planes;
  teff_index height, width, spill, rows, columns;
  bool streams;
} tiling;

typedef struct {
  char *to;
  const char *from;
  teff_index height, width; /* the second includes any spill */
  bool first, last;         /* in the destination's rows */
} tile;

static tile find_tile(const tiling *t, teff_index number) {
  const teff_impl_planes_of_move *const p = &t->planes;
  const teff_index row = number % t->rows, column = number / t->rows % t->columns;
  const teff_index y = row * t->height, x = column * t->width;
  tile found = {p->outer.to + y * p->across.to + x * p->along.to,
                p->outer.from + y * p->across.from + x * p->along.from,
                teff_impl_lesser(t->height, p->across.extent - y),
                teff_impl_lesser(t->width + t->spill, p->along.extent - x),
                column == 0,
                column == t->columns - 1};
  teff_impl_go_to_plane(&p->outer, number / t->rows / t->columns, &found.to, &found.from);
  return found;
}

TEFF_IMPL_INLINE void interleave(__m128i a, __m128i b, teff_index run, __m128i *two) {
  two[0] = run == 1   ? _mm_unpacklo_epi8(a, b)
           : run == 2 ? _mm_unpacklo_epi16(a, b)
           : run == 4 ? _mm_unpacklo_epi32(a, b)
                      : _mm_unpacklo_epi64(a, b);
  two[1] = run == 1   ? _mm_unpackhi_epi8(a, b)
           : run == 2 ? _mm_unpackhi_epi16(a, b)
           : run == 4 ? _mm_unpackhi_epi32(a, b)
                      : _mm_unpackhi_epi64(a, b);
}

/* Each round is a perfect shuffle of the square's two halves. */
TEFF_IMPL_INLINE void transpose_square(char *to, const char *from, teff_index stride, teff_index run) {
  const teff_index side = VECTOR / run;
  __m128i v[VECTOR], shuffled[VECTOR];
  TEFF_IMPL_UNROLL
  for (teff_index n = 0; n < side; n++) v[n] = _mm_loadu_si128((const __m128i *)(from + n * stride));
  TEFF_IMPL_UNROLL
  for (int round = 0; round < __builtin_ctzll((uint64_t)side); round++) {
    TEFF_IMPL_UNROLL
    for (teff_index n = 0; n < side / 2; n++) interleave(v[n], v[n + side / 2], run, &shuffled[2 * n]);
    TEFF_IMPL_UNROLL
    for (teff_index n = 0; n < side; n++) v[n] = shuffled[n];
  }
  TEFF_IMPL_UNROLL
  for (teff_index n = 0; n < side; n++) _mm_store_si128((__m128i *)(to + n * PITCH), v[n]);
}

/* Transposes the source's rows from `x` on, as many as a square has. */
TEFF_IMPL_INLINE void read_band(char *buffer, const tile *in, teff_index x, teff_index stride, teff_index run) {
  const teff_index side = VECTOR / run, height = in->height, rows = teff_impl_lesser(side, in->width - x);
  char *const to = buffer + x * run;
  const char *const from = in->from + x * stride;
  teff_index y = 0;
  for (; rows == side && y + side <= height; y += side) transpose_square(to + y * PITCH, from + y * run, stride, run);
  for (; y < height; y++)
    for (teff_index n = 0; n < rows; n++) memcpy(to + y * PITCH + n * run, from + y * run + n * stride, (size_t)run);
}

/* The pieces are too short for the hardware to learn to fetch them ahead. */
TEFF_IMPL_INLINE void prefetch(const char *start, teff_index bytes) {
  for (teff_index b = 0; b < bytes; b += LINE) __builtin_prefetch(start + b);
  __builtin_prefetch(start + bytes - 1);
}

TEFF_IMPL_INLINE teff_index bytes_to_line(const char *address) { return (teff_index)(-(uintptr_t)address % LINE); }

/* From `b`, where a line begins, to `end`. */
TEFF_IMPL_INLINE void stream_lines(char *to, const char *from, teff_index b, teff_index end) {
  for (; b + LINE <= end; b += LINE) {
    TEFF_IMPL_UNROLL
    for (teff_index n = 0; n < LINE; n += VECTOR)
      _mm_stream_si128((__m128i *)(to + b + n), _mm_loadu_si128((const __m128i *)(from + b + n)));
  }
  if (b < end) memcpy(to + b, from + b, (size_t)(end - b));
}

void teff_impl_stream_bytes(char *to, const char *from, teff_index bytes) {
  const teff_index head = teff_impl_lesser(bytes_to_line(to), bytes);
  memcpy(to, from, (size_t)head);
  stream_lines(to, from, head, bytes);
}

void teff_impl_stream_cold_bytes(char *to, const char *from, teff_index bytes, teff_index ahead) {
  teff_index b = teff_impl_lesser(bytes_to_line(to), bytes);
  __builtin_prefetch(to + 2 * bytes - 1); /* a run that follows this one ends in a line that is not streamed */
  memcpy(to, from, (size_t)b);
  for (; b < bytes; b += LINE) {
    __builtin_prefetch(from + b + ahead);
    stream_lines(to, from, b, teff_impl_lesser(b + LINE, bytes));
  }
}

void teff_impl_end_streaming(void) { _mm_sfence(); }

TEFF_IMPL_INLINE void stream_row(const tiling *t, const tile *out, char *to, const char *from, teff_index run) {
  const teff_index head = bytes_to_line(to);
  if (out->first && head) memcpy(to, from, (size_t)head);
  stream_lines(to, from, head, teff_impl_lesser(t->width * run + head, out->width * run));
}

TEFF_IMPL_INLINE void write_row(const tiling *t, const tile *out, const char *buffer, teff_index y, teff_index run) {
  const teff_index stride = t->planes.across.to, bytes = out->width * run;
  char *const to = out->to + y * stride;
  const char *const ahead = out->to + teff_impl_lesser(y + ROWS_AHEAD, out->height - 1) * stride;
  if (t->streams) {
    if (t->spill && out->first) __builtin_prefetch(ahead);
    if (out->last && (uintptr_t)(ahead + bytes) % LINE) __builtin_prefetch(ahead + bytes - 1);
    stream_row(t, out, to, buffer + y * PITCH, run);
  } else {
    prefetch(ahead, bytes);
    memcpy(to, buffer + y * PITCH, (size_t)bytes);
  }
}

TEFF_IMPL_INLINE void transpose_tiles(const tiling *t, teff_index first, teff_index end, teff_index run) {
  _Alignas(LINE) char buffers[2][MOST_HEIGHT * PITCH];
  const teff_index side = VECTOR / run, stride = t->planes.along.from;
  tile out = {0}, in = find_tile(t, first);
  for (teff_index number = first; number <= end; number++) {
    const tile next = number + 1 < end ? find_tile(t, number + 1) : (tile){0};
    teff_index y = 0;
    for (teff_index x = 0; x < in.width; x += side) {
      for (teff_index row = x + ROWS_AHEAD; row < x + ROWS_AHEAD + side; row++) {
        if (row < in.width)
          prefetch(in.from + row * stride, in.height * run);
        else if (row - in.width < next.width)
          prefetch(next.from + (row - in.width) * stride, next.height * run);
      }
      for (; y < out.height && y * in.width < (x + side) * out.height; y++)
        write_row(t, &out, buffers[~number & 1], y, run);
      read_band(buffers[number & 1], &in, x, stride, run);
    }
    for (; y < out.height; y++) write_row(t, &out, buffers[~number & 1], y, run);
    out = in;
    in = next;
  }
}

static bool rows_begin_lines(const teff_impl_planes_of_move *p) {
  uintptr_t offsets = (uintptr_t)p->outer.to | (uintptr_t)p->across.to;
  for (int d = 0; d < p->outer.rank; d++) offsets |= (uintptr_t)p->outer.axis[d].to;
  return offsets % LINE == 0;
}

bool teff_impl_transpose(const teff_impl_planes_of_move *planes, bool streams, int share, int shares) {
  const teff_index run = planes->outer.run;
  if (VECTOR % run || planes->across.from != run || planes->along.to != run) return false;
  tiling t = {*planes, teff_impl_lesser(READ_BYTES / run, MOST_HEIGHT), teff_impl_lesser(WRITE_BYTES / run, MOST_WIDTH),
              .streams = streams && planes->along.extent * run >= SHORTEST_STREAM};
  t.spill = t.streams && !rows_begin_lines(planes) ? LINE / run : 0;
  t.rows = teff_impl_ceil_div(planes->across.extent, t.height);
  t.columns = teff_impl_ceil_div(planes->along.extent, t.width);
  const teff_index tiles = teff_impl_move_count(&planes->outer) * t.rows * t.columns;
  const teff_index first = teff_impl_share_begin(tiles, share, shares),
                   end = teff_impl_share_begin(tiles, share + 1, shares);
  if (first == end) return true;
  switch (run) {
  case 1: transpose_tiles(&t, first, end, 1); break;
  case 2: transpose_tiles(&t, first, end, 2); break;
  case 4: transpose_tiles(&t, first, end, 4); break;
  case 8: transpose_tiles(&t, first, end, 8); break;
  default: transpose_tiles(&t, first, end, 16);
  }
  if (t.streams) teff_impl_end_streaming();
  return true;
}
#else
void teff_impl_stream_bytes(char *to, const char *from, teff_index bytes) { memcpy(to, from, (size_t)bytes); }

void teff_impl_stream_cold_bytes(char *to, const char *from, teff_index bytes, teff_index ahead) {
  (void)ahead;
  memcpy(to, from, (size_t)bytes);
}

void teff_impl_end_streaming(void) {}

bool teff_impl_transpose(const teff_impl_planes_of_move *planes, bool streams, int share, int shares) {
  (void)planes, (void)streams, (void)share, (void)shares;
  return false;
}
#endif
