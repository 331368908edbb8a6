/* Strided copies in host memory, a two-dimensional tile at a time. */
#include "transpose.h"

#include <teff/core/backend.h>
#include <teff/core/box.h>
#include <teff/core/move.h>

#include <string.h>

enum {
  CACHE_LINE = 64,
  /* A transposition reads and writes pieces of these lengths, through a buffer of at most BUFFER_ROWS rows. */
  READ_BYTES = 512,
  WRITE_BYTES = 512,
  BUFFER_ROWS = 128,
  BUFFER_PITCH = READ_BYTES + CACHE_LINE, /* no power of two, so that a column spreads over the cache's sets */
  ROWS_AHEAD = 4,
  LONGEST_BUFFERED_RUN = 64,
  /* Other tiles hold about this much. */
  TILE_BYTES = 16384,
  STREAMED_TILE_BYTES = 4096,
  /* Too short for an inner loop. */
  NARROW = 8,
  PAGE_BYTES = 4096,
  /* A destination of this size would not stay in the caches, so they need not read it first. */
  STREAMED_BYTES = 32 << 20,
  /* A shorter run has few whole lines, and memcpy has its own ways with a longer one. */
  SHORTEST_STREAMED_RUN = 1024,
  LONGEST_STREAMED_RUN = 1 << 20
};

/* `along` is the axis of the inner loop. */
typedef struct {
  char *to;
  const char *from;
  teff_impl_axis across, along;
  teff_index run;
} tile;

TEFF_IMPL_INLINE void copy_runs(char *restrict to, const char *restrict from, teff_impl_axis line, size_t run) {
#pragma GCC unroll 4
  for (teff_index n = 0; n < line.extent; n++) memcpy(to + n * line.to, from + n * line.from, run);
}

static void copy_line(char *to, const char *from, teff_impl_axis line, teff_index run) {
  if (line.to == run && line.from == run) {
    memcpy(to, from, (size_t)(run * line.extent));
    return;
  }
  if (line.to == run && line.from == 0 && line.extent >= 64) {
    teff_impl_repeat(to, from, (size_t)run, line.extent);
    return;
  }
  /* A constant size makes each memcpy one load and one store. */
  switch (run) {
  case 1: copy_runs(to, from, line, 1); break;
  case 2: copy_runs(to, from, line, 2); break;
  case 4: copy_runs(to, from, line, 4); break;
  case 8: copy_runs(to, from, line, 8); break;
  case 16: copy_runs(to, from, line, 16); break;
  default: copy_runs(to, from, line, (size_t)run);
  }
}

static void copy_tile(tile t) {
  for (teff_index y = 0; y < t.across.extent; y++)
    copy_line(t.to + y * t.across.to, t.from + y * t.across.from, t.along, t.run);
}

/* The pieces are too short for the hardware to learn to fetch them ahead. */
TEFF_IMPL_INLINE void prefetch(const char *start, teff_index bytes) {
  for (teff_index b = 0; b < bytes; b += CACHE_LINE) __builtin_prefetch(start + b);
}

/* Both arrays are walked along their own dense axis, since with strides that are powers of two all the rows of a tile
   fall into one set of the cache. */
static __attribute__((noinline)) void transpose_tile(tile t) {
  _Alignas(CACHE_LINE) char buffer[BUFFER_ROWS * BUFFER_PITCH];
  const teff_impl_axis in = {t.across.extent, t.run, t.across.from}, out = {t.along.extent, t.along.to, BUFFER_PITCH};
  for (teff_index x = -ROWS_AHEAD; x < out.extent; x++) {
    if (x + ROWS_AHEAD < out.extent && in.from == t.run)
      prefetch(t.from + (x + ROWS_AHEAD) * t.along.from, in.extent * t.run);
    if (x >= 0) copy_line(buffer + x * BUFFER_PITCH, t.from + x * t.along.from, in, t.run);
  }
  for (teff_index y = -ROWS_AHEAD; y < in.extent; y++) {
    if (y + ROWS_AHEAD < in.extent && out.to == t.run)
      prefetch(t.to + (y + ROWS_AHEAD) * t.across.to, out.extent * t.run);
    if (y >= 0) copy_line(t.to + y * t.across.to, buffer + y * t.run, out, t.run);
  }
}

/* For a tile that weaves a few rows into one stretch, or takes one apart into them. */
static __attribute__((noinline)) void stream_tile(tile t) {
  _Alignas(CACHE_LINE) char buffer[STREAMED_TILE_BYTES];
  const bool apart = t.along.to == t.run;
  const teff_index bytes = t.along.extent * t.along.to;
  for (teff_index y = 0; y < t.across.extent; y++) {
    copy_line(buffer + (apart ? 0 : y * t.run), t.from + y * t.across.from, t.along, t.run);
    if (apart) teff_impl_stream_bytes(t.to + y * t.across.to, buffer, bytes);
  }
  if (!apart) teff_impl_stream_bytes(t.to, buffer, bytes);
}

/* For a tile of long runs. A run's loads fetch the next run, unless that is far off. */
static void stream_runs(tile t) {
  const teff_index ahead = t.run <= PAGE_BYTES ? t.along.from : PAGE_BYTES;
  for (teff_index y = 0; y < t.across.extent; y++)
    for (teff_index x = 0; x < t.along.extent; x++)
      teff_impl_stream_cold_bytes(t.to + y * t.across.to + x * t.along.to,
                                  t.from + y * t.across.from + x * t.along.from, t.run, ahead);
}

static teff_impl_axis take_axis(teff_impl_move *move, int d) {
  if (move->rank == 0) return (teff_impl_axis){1, 0, 0};
  const teff_impl_axis axis = move->axis[d];
  for (move->rank--; d < move->rank; d++) move->axis[d] = move->axis[d + 1];
  return axis;
}

/* A move as a plane that is cut into tiles, at each point of the remaining axes. */
typedef struct {
  teff_impl_move outer;
  teff_impl_axis across, along;
  teff_index height, width;
  bool buffered, streamed;
} tiling;

static teff_index at_least_one(teff_index n) { return n < 1 ? 1 : n; }

static tiling choose_tiling(const teff_impl_move *move, bool streams) {
  tiling t = {.outer = *move};
  const int last = move->rank - 1, densest = last > 0 ? teff_impl_source_axis(move) : last;
  t.along = take_axis(&t.outer, last);
  t.across = take_axis(&t.outer, densest < last ? densest : last - 1);
  t.buffered =
      densest < last && move->run <= LONGEST_BUFFERED_RUN && t.along.extent >= NARROW && t.across.extent >= NARROW;
  if (t.buffered) {
    t.height = READ_BYTES / move->run;
    t.width = teff_impl_lesser(WRITE_BYTES / move->run, BUFFER_ROWS);
    return t;
  }
  if (t.along.extent < NARROW && t.across.extent > t.along.extent) {
    const teff_impl_axis narrow = t.along;
    t.along = t.across;
    t.across = narrow;
  }
  const bool weaves = t.across.to == move->run && t.along.to == t.across.extent * move->run;
  t.streamed = streams && densest < last && move->run <= LONGEST_BUFFERED_RUN && t.across.extent < NARROW &&
               t.along.extent * move->run >= PAGE_BYTES && (t.along.to == move->run || weaves);
  // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): a run has at least one byte
  const teff_index runs = (t.streamed ? STREAMED_TILE_BYTES : TILE_BYTES) / move->run;
  t.width = at_least_one(teff_impl_lesser(t.along.extent, t.across.extent < NARROW ? runs / t.across.extent : runs));
  t.height = at_least_one(runs / t.width);
  return t;
}

static tile find_tile(const tiling *t, teff_index number, teff_index rows, teff_index columns) {
  const teff_index x = number % columns * t->width, y = number / columns % rows * t->height;
  tile found = {t->outer.to + y * t->across.to + x * t->along.to,
                t->outer.from + y * t->across.from + x * t->along.from, t->across, t->along, t->outer.run};
  found.across.extent = teff_impl_lesser(t->height, t->across.extent - y);
  found.along.extent = teff_impl_lesser(t->width, t->along.extent - x);
  teff_impl_go_to_plane(&t->outer, number / columns / rows, &found.to, &found.from);
  return found;
}

void teff_impl_move_on_host(const teff_impl_move *move, int share, int shares) {
  teff_impl_move mine = *move;
  /* A few long runs are each shared out. */
  if (move->run / shares >= PAGE_BYTES && teff_impl_move_count(move) / shares < NARROW) {
    const teff_index first = teff_impl_share_begin(move->run, share, shares);
    mine.to += first;
    mine.from += first;
    mine.run = teff_impl_share_begin(move->run, share + 1, shares) - first;
    share = 0;
    shares = 1;
  }
  const bool streams = teff_impl_move_count(move) * move->run >= STREAMED_BYTES;
  const tiling t = choose_tiling(&mine, streams);
  if (t.buffered &&
      teff_impl_transpose(&(const teff_impl_planes_of_move){t.outer, t.across, t.along}, streams, share, shares))
    return;
  const teff_index rows = teff_impl_ceil_div(t.across.extent, t.height);
  const teff_index columns = teff_impl_ceil_div(t.along.extent, t.width);
  const teff_index tiles = teff_impl_move_count(&t.outer) * rows * columns,
                   end = teff_impl_share_begin(tiles, share + 1, shares);
  const bool long_runs = streams && mine.run >= SHORTEST_STREAMED_RUN && mine.run <= LONGEST_STREAMED_RUN;
  void (*const move_tile)(tile) = t.buffered   ? transpose_tile
                                  : t.streamed ? stream_tile
                                  : long_runs  ? stream_runs
                                               : copy_tile;
  for (teff_index number = teff_impl_share_begin(tiles, share, shares); number < end; number++)
    move_tile(find_tile(&t, number, rows, columns));
  if (t.streamed || long_runs) teff_impl_end_streaming();
}
