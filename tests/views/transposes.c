/* Changes of layout on the host against plain loops. Deep copies stream only large arrays, so small ones of every
   alignment are given to the transposition itself. */
#include "../../core/src/transpose.h"
#include "harness.h"

#include <stdlib.h>
#include <string.h>

enum { LINE = 64, PLANES = 2, TRIALS = 40 };

static teff_index below(uint64_t *state, teff_index bound) {
  return (teff_index)(scramble(++*state) % (uint64_t)bound);
}

/* On both sides of the edges of a square, a tile and a tile's spill. */
static teff_index draw_extent(uint64_t *state) {
  static const teff_index edges[] = {8, 16, 32, 64, 72, 128, 144, 256, 320};
  return edges[below(state, sizeof edges / sizeof *edges)] + below(state, 3) - 1;
}

static void run_trial(uint64_t state, teff_index run, bool streams) {
  const teff_index height = draw_extent(&state), width = draw_extent(&state);
  const bool aligned = below(&state, 3) == 0, reversed = below(&state, 4) == 0;
  const teff_index from_pitch = height * run + below(&state, 3) * run;
  const teff_index to_pitch = aligned ? teff_impl_ceil_div(width * run, LINE) * LINE : (width + below(&state, 3)) * run;
  const teff_index start = aligned ? LINE : below(&state, LINE);
  const size_t from_bytes = (size_t)(PLANES * width * from_pitch);
  const size_t to_bytes = teff_impl_round_up((size_t)(start + PLANES * height * to_pitch + LINE), LINE);
  char *const source = malloc(from_bytes), *const found = aligned_alloc(LINE, to_bytes), *const due = malloc(to_bytes);
  ck_assert(source && found && due);
  for (size_t b = 0; b < from_bytes; b++) source[b] = (char)((b * 2654435761u) >> 16);
  memset(found, 0x5A, to_bytes);
  memset(due, 0x5A, to_bytes);

  const char *const from = reversed ? source + (width - 1) * from_pitch : source;
  const teff_impl_axis plane = {PLANES, height * to_pitch, width * from_pitch};
  const teff_impl_planes_of_move move = {{found + start, from, .run = run, .rank = 1, .axis = {plane}},
                                         {height, to_pitch, run},
                                         {width, run, reversed ? -from_pitch : from_pitch}};
  for (teff_index p = 0; p < PLANES; p++)
    for (teff_index y = 0; y < height; y++)
      for (teff_index x = 0; x < width; x++)
        memcpy(due + start + p * plane.to + y * to_pitch + x * run,
               from + p * plane.from + y * run + x * move.along.from, (size_t)run);
  const int shares = 1 + (int)below(&state, 7);
  bool done = true;
  for (int share = 0; share < shares; share++) done &= teff_impl_transpose(&move, streams, share, shares);
  const bool same = memcmp(found, due, to_bytes) == 0;
  free(source);
  free(found);
  free(due);
#ifdef __SSE2__
  ck_assert_msg(done && same, "%d x %d runs of %d bytes", (int)height, (int)width, (int)run);
#else
  ck_assert(!done && !same);
#endif
}

TEST_EACH(tiles_of_any_alignment_cover_the_destination_and_no_more, 0, 10) {
  for (uint64_t trial = 0; trial < TRIALS; trial++)
    run_trial(1000 * (trial + TRIALS * (uint64_t)_i), (teff_index)1 << _i / 2, _i % 2);
}

/* Just large enough to be streamed, from a start that is not a cache line's. */
TEST_EACH(large_arrays_change_layout, 0, 3) {
  static const teff_index shapes[][2] = {{2800003, 3}, {3, 2800003}, {2999, 2801}};
  const teff_index rows = shapes[_i][0], columns = shapes[_i][1], count = rows * columns;
  int32_t *const source = TEFF_NEW(int32_t, count, TEFF_HOST), *const memory = TEFF_NEW(int32_t, count + 2, TEFF_HOST);
  for (teff_index n = 0; n < count; n++) source[n] = (int32_t)n + 1;
  teff_view2_i32 from, to;
  assert_ok(teff_view_wrap(&from, "from", source, TEFF_LAYOUT_RIGHT, rows, columns));
  assert_ok(teff_view_wrap(&to, "to", memory + 1, TEFF_LAYOUT_LEFT, rows, columns));
  assert_ok(teff_deep_copy(to, from));
  teff_index wrong = memory[0] != 0 || memory[count + 1] != 0;
  for (teff_index j = 0; j < columns; j++)
    for (teff_index i = 0; i < rows; i++) wrong += memory[1 + j * rows + i] != i * columns + j + 1;
  ck_assert_int_eq(wrong, 0);
  teff_free(source);
  teff_free(memory);
}

/* Also just large enough. Its rows are short or long, and start at every place in a line. */
TEST_EACH(large_interiors_are_copied, 0, 2) {
  const teff_index columns = _i ? 4001 : 257, rows = (9 << 20) / columns, pitch = columns + 2, count = rows * pitch;
  int32_t *const source = TEFF_NEW(int32_t, count, TEFF_HOST), *const memory = TEFF_NEW(int32_t, count, TEFF_HOST);
  for (teff_index n = 0; n < count; n++) source[n] = (int32_t)n + 1;
  teff_view2_i32 from, to;
  assert_ok(teff_view_wrap(&from, "from", source, TEFF_LAYOUT_RIGHT, rows, pitch));
  assert_ok(teff_view_wrap(&to, "to", memory, TEFF_LAYOUT_RIGHT, rows, pitch));
  assert_ok(teff_subview(&from, from, teff_range(0, rows), teff_range(2, pitch)));
  assert_ok(teff_subview(&to, to, teff_range(0, rows), teff_range(1, pitch - 1)));
  assert_ok(teff_deep_copy(to, from));
  teff_index wrong = 0;
  for (teff_index i = 0; i < rows; i++)
    for (teff_index j = 0; j < pitch; j++)
      wrong += memory[i * pitch + j] != (j == 0 || j == pitch - 1 ? 0 : i * pitch + j + 2);
  ck_assert_int_eq(wrong, 0);
  teff_free(source);
  teff_free(memory);
}
