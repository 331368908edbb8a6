/* The fragments of the pages on hash maps, binning and offset views. */
#include "suite.h"

static const teff_index n = 3000;

TEFF_KERNEL void enter(teff_index i, teff_map map, const int64_t *id) { teff_map_insert(map, id[i], i); }

TEFF_KERNEL void look_up(teff_index b, teff_map map, const int64_t *partner, const double *mass, double *out) {
  const teff_index i = teff_map_find(map, partner[b]);
  out[b] = i < 0 ? 0 : mass[i];
}

TEFF_KERNEL void offer(teff_index i, teff_map map, const int64_t *id) { teff_map_try_insert(map, id[i], i); }

static void grow_to_fit(teff_map *grown, const int64_t *id) {
  teff_map map = *grown;
  teff_index size = TEFF_MAP_FULL;
  while (!teff_parallel_for(offer, teff_range(0, n), map, id) && !teff_map_size(map, &size) && size == TEFF_MAP_FULL)
    teff_map_reserve(&map, 2 * map.capacity);
  ck_assert_int_eq(size, n);
  *grown = map;
}

TEST(a_map) {
  const teff_index bonds = 2;
  int64_t *id = SHARED(int64_t, n), *partner = SHARED(int64_t, bonds), *keys = SHARED(int64_t, n);
  double *mass = ramp(n), *out = ramp(bonds);
  for (teff_index i = 0; i < n; i++) id[i] = -3 * i;
  partner[0] = -30, partner[1] = 1;
  teff_map map;
  teff_map_create(&map, n);
  teff_parallel_for(enter, teff_range(0, n), map, id);
  teff_parallel_for(look_up, teff_range(0, bonds), map, partner, mass, out);
  teff_map_destroy(&map);
  ck_assert(out[0] == 10 && out[1] == 0);

  teff_map_create(&map, 1);
  grow_to_fit(&map, id);
  teff_index size = 0;
  teff_map_list(map, keys, NULL, n, &size);
  teff_map_clear(map);
  teff_parallel_for(enter, teff_range(0, size), map, keys);
  teff_parallel_for(look_up, teff_range(0, bonds), map, partner, mass, out);
  assert_ok(teff_map_destroy(&map));
  ck_assert(out[0] == (double)(n - 11));
  FREE(id, partner, keys, mass, out);
}

TEFF_KERNEL void weigh(teff_index c, const teff_index *offsets, const teff_index *order, const double *mass,
                       double *total) {
  for (teff_index k = offsets[c]; k < offsets[c + 1]; k++) total[c] += mass[order[k]];
}

TEST(bins_and_runs) {
  const teff_index cell_count = 3, room = 5;
  int32_t *cells = SHARED(int32_t, n);
  teff_index *offsets = SHARED(teff_index, room + 1), *order = SHARED(teff_index, n);
  double *mass = ramp(n), *total = SHARED(double, cell_count);
  for (int32_t i = 0; i < n; i++) cells[i] = i % 3;
  teff_bin(cells, n, cell_count, NULL, offsets, order);
  teff_parallel_for(weigh, teff_range(0, cell_count), offsets, order, mass, total);
  assert_ok(teff_fence());
  ck_assert(total[1] == 1499500);

  for (int32_t i = 0; i < n; i++) cells[i] = i / 1000, mass[i] = -i;
  teff_stream *stream = NULL;
  teff_find_runs_async(cells, n, room, NULL, offsets, NULL, stream);
  teff_sort_segments_async(mass, n, offsets, room, stream);
  assert_ok(teff_fence());
  ck_assert(mass[1000] == -1999);
  FREE(cells, offsets, order, mass, total);
}

TEFF_KERNEL void smooth(teff_index i, teff_view1_f64 out, teff_offset_view1_f64 u) {
  TEFF_AT(out, i) = TEFF_AT(u, i - 1) + TEFF_AT(u, i + 1);
}

TEST(ghost_cells) {
  teff_view1_f64 out, host;
  teff_view_create(&out, "out", TEFF_DEVICE, TEFF_LAYOUT_RIGHT, n);
  teff_offset_view1_f64 u, ghost, edge;
  teff_view_create(&u, "u", TEFF_DEVICE, TEFF_LAYOUT_RIGHT, teff_range(-1, n + 1));
  teff_view_fill(u, 1);
  teff_subview(&edge, u, teff_range(n - 1, n));
  teff_view_fill(edge, 5);
  teff_subview(&ghost, u, teff_range(-1, 0));
  teff_subview(&edge, u, teff_range(n - 1, n));
  teff_deep_copy(ghost, edge);
  teff_parallel_for(smooth, teff_view_range(out, 0), out, u);
  teff_view_mirror_or_share(&host, out);
  assert_ok(teff_deep_copy(host, out));
  ck_assert(TEFF_AT(host, 0) == 6 && TEFF_AT(host, 1) == 2);
  teff_view_destroy(&host), teff_view_destroy(&out), teff_view_destroy(&u);
}
