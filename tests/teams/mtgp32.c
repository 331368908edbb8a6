/* A team's draws and fills from mtgp32 continue the stream of the serial engine. */
#include "sizes.h"

enum { SEED = 2718, OUTPUTS = 3000, DRAWN = 2048 };

/* There a barrier passes through each member's thread, and no team has 256 members. */
#if defined(TEFF_CHECKED) && defined(TEFF_BACKEND_OPENMP)
enum { STREAMS = 2, WIDE_STREAMS = 8 };
#else
enum { STREAMS = 35, WIDE_STREAMS = TEFF_MTGP32_PARAMETER_SETS };
#endif

/* A fill whose length differs between teams, draws, and a fill of the rest, with a trip through the pool between. */
TEFF_KERNEL void draw(teff_team team, teff_pool pool, uint32_t *all) {
  const teff_index t = teff_team_index(team), filled = t * 37 % 700;
  teff_mtgp32 *const g = (teff_mtgp32 *)teff_team_scratch(team);
  uint32_t *const out = all + t * OUTPUTS;
  teff_team_mtgp32_get(team, pool, t, g);
  teff_team_mtgp32_fill(team, g, out, filled);
  teff_team_mtgp32_put(team, pool, t, g);
  teff_team_mtgp32_get(team, pool, t, g);
  TEFF_TEAM_FOR(team, i, filled, filled + DRAWN) {
    const uint32_t output = teff_team_mtgp32_u32(team, g);
    if (teff_vector_leader(team)) out[i] = output;
  }
  teff_team_mtgp32_fill(team, g, out + filled + DRAWN, OUTPUTS - filled - DRAWN);
}

static void check_streams(teff_index streams, int s) {
  teff_pool pool;
  assert_ok(teff_pool_create(&pool, TEFF_MTGP32, SEED, teff_range(0, streams)));
  uint32_t *const device = TEFF_NEW(uint32_t, streams * OUTPUTS, TEFF_DEVICE);
  const teff_range1 league = teff_with_vector_length(sized(teff_range(0, streams), s), team_sizes[s] == 16 ? 4 : 1);
  const teff_range1 teams = teff_with_scratch(league, sizeof(teff_mtgp32));
  assert_ok(teff_parallel_teams(draw, teams, pool, device));
  uint32_t *const found = (uint32_t *)download(device, (size_t)streams * OUTPUTS * sizeof *found);
  for (teff_index t = 0; t < streams; t++) {
    teff_mtgp32 serial;
    assert_ok(teff_rng_init(&serial, SEED, (uint64_t)t, 0));
    for (int n = 0; n < OUTPUTS; n++)
      if (found[t * OUTPUTS + n] != teff_rng_u32(&serial))
        ck_abort_msg("teams of %d: output %d of stream %d differs", (int)team_sizes[s], n, (int)t);
  }
  assert_ok(teff_free(found));
  assert_ok(teff_free(device));
  assert_ok(teff_pool_destroy(&pool));
}

TEST(every_team_size_gives_the_serial_stream) {
  for (int s = 0; s < TEAM_SIZES; s++) check_streams(STREAMS, s);
}

TEST(every_parameter_set_allows_256_at_once) {
  int s = 0;
  while (team_sizes[s] != 256) s++;
  check_streams(WIDE_STREAMS, s);
}

TEFF_KERNEL void move(teff_team team, teff_pool pool, teff_index from, teff_index to, teff_index count) {
  teff_mtgp32 *const g = (teff_mtgp32 *)teff_team_scratch(team);
  if (teff_team_mtgp32_get(team, pool, from, g)) return;
  teff_team_mtgp32_fill(team, g, (uint32_t *)(g + 1), count);
  teff_team_mtgp32_put(team, pool, to, g);
}

static teff_status move_and_wait(teff_pool pool, teff_index from, teff_index to, teff_index count) {
  const teff_range1 team = teff_with_scratch(teff_range(0, 1), sizeof(teff_mtgp32) + sizeof(uint32_t));
  assert_ok(teff_parallel_teams(move, team, pool, from, to, count));
  return teff_fence();
}

TEST(bad_arguments_fail_the_kernel) {
  teff_pool pool, other;
  assert_ok(teff_pool_create(&pool, TEFF_MTGP32, SEED, teff_range(2, 5)));
  assert_ok(teff_pool_create(&other, TEFF_XORWOW, SEED, teff_range(2, 5)));
  assert_error(move_and_wait(other, 2, 2, 1), TEFF_ERROR_KERNEL, "teff_team_mtgp32_get failed: wrong engine");
  assert_error(move_and_wait(pool, 5, 2, 1), TEFF_ERROR_KERNEL, "get failed: the pool has no stream: 5");
  assert_error(move_and_wait(pool, 2, 1, 1), TEFF_ERROR_KERNEL, "put failed: the pool has no stream: 1");
  assert_error(move_and_wait(pool, 2, 3, 1), TEFF_ERROR_KERNEL, "put failed: the engine is not from stream: 3");
  assert_error(move_and_wait(pool, 2, 2, -4), TEFF_ERROR_KERNEL, "fill failed: the count is negative: -4");
  assert_ok(move_and_wait(pool, 4, 4, 1));
  assert_ok(teff_pool_destroy(&pool));
  assert_ok(teff_pool_destroy(&other));
}
