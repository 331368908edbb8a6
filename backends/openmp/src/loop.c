#include <teff/core/checked_backend.h>
#include <teff/openmp/loop.h>

/* A range without a tile is whole in each. */
static void cut_into_tiles(teff_impl_loop *loop, const teff_impl_launch *launch) {
  teff_index volume = 1;
  loop->units = 1;
  for (int d = 0; d < launch->rank; d++) {
    const teff_range1 *const range = teff_impl_range_of(launch, d);
    const teff_index extent = loop->box.edge[d].extent;
    loop->tile[d] = range->has_tile ? teff_impl_lesser(range->tile, extent) : extent;
    loop->units *= teff_impl_ceil_div(extent, loop->tile[d]);
    volume *= loop->tile[d];
  }
  loop->chunk = teff_impl_ceil_div(loop->chunk, volume);
}

teff_impl_box teff_impl_loop_tile(const teff_impl_loop *loop, int rank, teff_index number) {
  teff_impl_box tile = {.count = 1};
  for (int d = 0; d < rank; d++) {
    const teff_impl_edge whole = loop->box.edge[d];
    const teff_index tiles = teff_impl_ceil_div(whole.extent, loop->tile[d]), start = number % tiles * loop->tile[d];
    tile.edge[d] = (teff_impl_edge){whole.begin + start, teff_impl_lesser(loop->tile[d], whole.extent - start)};
    tile.count *= tile.edge[d].extent;
    number /= tiles;
  }
  return tile;
}

void teff_impl_loop_plan(teff_impl_loop *loop, const teff_impl_launch *launch) {
  /* Every thread's last claim adds a chunk to `taken`, which must not overflow. */
  loop->chunk = launch->ranges->dynamic ? teff_impl_lesser(launch->ranges->chunk, INT32_MAX) : 0;
  loop->units = loop->box.count;
  loop->tiled = false;
  for (int d = 0; launch->rank > 1 && loop->units && d < launch->rank; d++) loop->tiled |= launch->ranges[d].has_tile;
  if (loop->tiled) cut_into_tiles(loop, launch);
  loop->taken = 0;
  loop->pace = (teff_impl_pace){0};
  TEFF_IMPL_IF_CHECKED(loop->shuffle = teff_impl_checked_settings()->shuffle);
}

void teff_impl_loop_pace(teff_impl_loop *loop, teff_impl_habit *habit) {
  const int threads = omp_get_max_threads();
  if (!loop->chunk) teff_impl_pace_begin(&loop->pace, habit, loop->box.count, threads);
  if (loop->pace.alone) loop->chunk = teff_impl_ceil_div(loop->units, threads);
}
