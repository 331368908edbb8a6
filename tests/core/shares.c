/* Shares of ranges, and tallies that teams keep. */
#include <harness.h>

TEST(shares_cover_a_range_evenly) {
  for (teff_index length = 0; length < 20; length++)
    for (teff_index shares = 1; shares < 8; shares++) {
      teff_index end = -7;
      for (teff_index share = 0; share < shares; share++) {
        const teff_range1 part = teff_range_share(teff_range(-7, length - 7), share, shares);
        ck_assert_int_eq(part.begin, end);
        for (teff_index i = 0; i < length; i++) end += i % shares == share;
        ck_assert_int_eq(part.end, end);
      }
    }
  const teff_range1 upper = teff_range_share(teff_range(INT64_MIN, INT64_MAX), 1, 2);
  ck_assert(upper.begin == 0 && upper.end == INT64_MAX);
}

TEST(a_share_that_does_not_exist_is_empty) {
  teff_range1 part = teff_range_share(teff_range(0, 9), 3, 3);
  ck_assert(part.begin == part.end);
  assert_error(teff_fence(), TEFF_ERROR_KERNEL, "teff_range_share failed: there is no share: 3");
  part = teff_range_share(teff_range(9, 2), 0, 3);
  ck_assert(part.begin == part.end);
  assert_error(teff_fence(), TEFF_ERROR_KERNEL, "ends before it begins, at: 2");
}

enum { TEAMS = 9, ITEMS = 1000 };

typedef struct {
  teff_exact_f64 sum;
  int64_t count;
} tally;

/* The large terms cancel between teams, and would swamp the small ones in any rounded sum. */
TEFF_KERNEL void score(teff_team team, tally *total) {
  tally *const own = (tally *)teff_team_scratch(team);
  if (teff_team_leader(team)) memset(own, 0, sizeof *own);
  teff_team_barrier(team);
  TEFF_TEAM_FOR(team, i, 0, ITEMS) {
    teff_team_exact_add(team, &own->sum, i % 2 ? (double)(2 * teff_team_index(team) + 1 - TEAMS) * 0x1p200 : 0.25);
    teff_team_add(team, &own->count, i);
  }
  teff_team_barrier(team);
  if (!teff_team_leader(team)) return;
  teff_exact_atomic_join(&total->sum, &own->sum);
  teff_atomic_add(&total->count, own->count);
}

TEST_EACH(teams_tally_in_scratch, 0, 2) {
  tally *const total = TEFF_NEW(tally, 1, TEFF_DEVICE), host;
  const teff_range1 teams = teff_with_team_size(teff_range(0, TEAMS), _i ? 128 : 1);
  assert_ok(teff_parallel_teams(score, teff_with_scratch(teams, sizeof(tally)), total));
  assert_ok(teff_copy(&host, total, sizeof host));
  ck_assert(teff_exact_round(&host.sum) == TEAMS * ITEMS / 8.0);
  ck_assert_int_eq(host.count, TEAMS * ITEMS * (ITEMS - 1) / 2);
  assert_ok(teff_free(total));
}

/* Enough terms of full width to wrap both halves of a limb many times, and to leave only the smallest. */
TEFF_KERNEL void wrap_limbs(teff_team team, double sign, teff_exact_f64 *total, bool in_halves) {
  enum { TERMS = 20000 };
  teff_exact_f64 *const own = (teff_exact_f64 *)teff_team_scratch(team);
  if (teff_team_leader(team)) memset(own, 0, sizeof *own);
  teff_team_barrier(team);
  TEFF_TEAM_FOR(team, i, 0, TERMS + 2) {
    const double x = sign * (i < TERMS ? 0x1.fffffffffffffp17 : i == TERMS ? -TERMS * 0x1p18 : 0x1p-60);
    in_halves ? teff_impl_exact_add_halves(own, x) : teff_team_exact_add(team, own, x);
  }
  teff_team_barrier(team);
  if (teff_team_leader(team)) teff_exact_atomic_join(total, own);
}

TEST_EACH(tallies_in_scratch_carry, 0, 4) {
  const double sign = _i % 2 ? -1 : 1;
  teff_exact_f64 *const total = TEFF_NEW(teff_exact_f64, 1, TEFF_DEVICE), host;
  const teff_range1 team = teff_with_scratch(teff_with_team_size(teff_range(0, 1), 64), sizeof *total);
  assert_ok(teff_parallel_teams(wrap_limbs, team, sign, total, _i / 2 != 0));
  assert_ok(teff_copy(&host, total, sizeof host));
  ck_assert_double_eq(teff_exact_round(&host), sign * (0x1p-60 - 20000 * 0x1p-35));
  assert_ok(teff_free(total));
}
