/* The pinned trace of a program that uses every module. It is alone here, so its steps and arrays count from 1. */
#include "trace.h"

#include <inttypes.h>
#include <string.h>

TEFF_KERNEL void draw(teff_index i, teff_pool pool, float *x, bool *large) {
  teff_xorwow g;
  teff_pool_get(pool, i, &g);
  x[i] = teff_rng_uniform_f32(&g) - 0.5F;
  large[i] = x[i] > 0.25F;
  teff_pool_put(pool, i, &g);
}

/* The terms are large enough in their limbs to carry, which each backend does in its own order. */
TEFF_KERNEL void tally(teff_index i, teff_exact_f64 *sum, const float *x, teff_exact_f64 *bins) {
  teff_exact_add(sum, x[i] * 1e9);
  teff_exact_atomic_add(&bins[i % 2], (i < COUNT / 2 ? 1 : -1) * (3.5 + x[i]));
}

TEFF_KERNEL void mark_rows(teff_team team, teff_view2_f32 u) {
  const teff_index j = teff_team_index(team);
  TEFF_TEAM_FOR(team, i, 0, u.extent[1]) { TEFF_AT(u, j, i) += (float)(j * i); }
}

static void use_views(void) {
  teff_view2_f32 u, turned, host, upper, lower;
  assert_ok(teff_view_create(&u, "u", TEFF_DEVICE, TEFF_LAYOUT_RIGHT, 9, 33));
  assert_ok(teff_view_create(&turned, "turned", TEFF_MANAGED, TEFF_LAYOUT_LEFT, 9, 33));
  assert_ok(teff_view_mirror(&host, u));
  assert_ok(teff_subview(&upper, u, teff_range(0, 8), teff_range(1, 30)));
  assert_ok(teff_subview(&lower, u, teff_range(1, 9), teff_range(1, 30)));
  assert_ok(teff_view_fill(u, 1));
  assert_ok(teff_view_fill(upper, 2));
  assert_ok(teff_parallel_teams(mark_rows, teff_range(0, 9), u));
  assert_ok(teff_deep_copy(lower, upper));
  assert_ok(teff_deep_copy(turned, u));
  assert_ok(teff_deep_copy(host, turned));
  assert_ok(teff_view_destroy(&u));
  assert_ok(teff_view_destroy(&turned));
  assert_ok(teff_view_destroy(&host));
}

static void use_library(teff_pool pool, float *x, float *y, const bool *large) {
  teff_index kept;
  assert_ok(teff_compact(y, x, large, COUNT, &kept));
  assert_ok(teff_sort_by_key(x, y, COUNT));
  assert_ok(teff_fill(y + 1, 3.0F, 100));
  teff_device_properties properties;
  assert_ok(teff_device_info(&properties));
  teff_discrete die;
  const double weights[] = {1, 2, 3};
  assert_ok(teff_discrete_create(&die, weights, 3));
  teff_pool part;
  void *const saved = malloc(teff_pool_bytes(pool));
  assert_ok(teff_pool_save(pool, saved, teff_pool_bytes(pool)));
  assert_ok(teff_pool_load_range(&part, saved, teff_pool_bytes(pool), teff_range(3, 70)));
  free(saved);
  assert_ok(teff_pool_destroy(&part));
  assert_ok(teff_discrete_destroy(&die));
}

TEST(every_backend_writes_the_same_trace) {
  const teff_range1 all = teff_range(0, COUNT);
  float *const x = TEFF_NEW_UNINIT(float, COUNT, TEFF_DEVICE), *const y = TEFF_NEW_UNINIT(float, COUNT, TEFF_DEVICE);
  bool *const large = TEFF_NEW_UNINIT(bool, COUNT, TEFF_DEVICE);
  teff_exact_f64 *const bins = TEFF_NEW(teff_exact_f64, 2, TEFF_DEVICE), exact;
  teff_loc_f32 *const least = TEFF_NEW(teff_loc_f32, 1, TEFF_DEVICE);
  float total;
  teff_pool pool;
  assert_ok(teff_pool_create(&pool, TEFF_XORWOW, 7, all));
  assert_ok(teff_parallel_for(draw, all, pool, x, large));
  assert_ok(teff_parallel_reduce_async(find_least, teff_minloc_f32, all, least, x));
  assert_ok(teff_parallel_reduce(tally, teff_sum_exact_f64, all, &exact, x, bins));
  assert_ok(teff_parallel_scan(accumulate, teff_sum_f32, all, &total, x, y));
  use_library(pool, x, y, large);
  assert_ok(teff_pool_destroy(&pool));
  const void *const arrays[] = {x, y, large, bins, least};
  for (int a = 0; a < 5; a++) assert_ok(teff_free(arrays[a]));
  use_views();

  read_new_lines();
  const uint64_t hash = hash_bytes(text, strlen(text));
  char steps[1024] = "";
  int last = 0;
  for (char *line = strtok(text, "\n"); line; line = strtok(NULL, "\n")) {
    char *name;
    const int step = (int)strtol(line, &name, 10);
    if (step != last) strncat(steps, name, 1 + strcspn(name + 1, " "));
    last = step;
  }
  ck_assert_str_eq(steps, " teff_pool_create draw find_least tally accumulate teff_compact teff_sort_by_key teff_fill"
                          " teff_device_info teff_discrete_create teff_pool_save teff_pool_load_range teff_view_fill"
                          " teff_view_fill mark_rows teff_deep_copy teff_deep_copy teff_deep_copy");
  ck_assert_msg(hash == UINT64_C(0xB94D3288E04784E0), "the trace's hash is %#" PRIx64, hash);
}
