/* long long and unsigned long long go wherever int64_t and uint64_t do, although those are long on Linux. */
#include "harness.h"

#include <stdlib.h>

enum { N = 1000 };

typedef long long ll;
typedef unsigned long long ull;

static ll item(teff_index i) { return (ll)scramble((uint64_t)i) >> 12; }

static ll *new_items(void) {
  ll *const x = TEFF_NEW(ll, N, TEFF_MANAGED);
  for (teff_index i = 0; i < N; i++) x[i] = item(i);
  return x;
}

TEFF_KERNEL void add(teff_index i, ll *sum, const ll *x) { *sum += x[i]; }
TEFF_KERNEL void least(teff_index i, ll *acc, const ll *x) { teff_min_i64_update(acc, x[i]); }
TEFF_KERNEL void most(teff_index i, ull *acc, const ll *x) { teff_max_u64_update(acc, (ull)x[i]); }
TEFF_KERNEL void add_before(teff_index i, ll *sum, bool final, const ll *x, ll *before) {
  if (final) before[i] = *sum;
  *sum += x[i];
}

TEFF_KERNEL void add_in_team(teff_team team, const ll *x, ll *before, ll *out) {
  ll sum, total;
  teff_team_reduce(team, add, teff_sum_i64, teff_range(0, N), &sum, x);
  teff_team_scan(team, add_before, teff_sum_i64, teff_range(0, N), &total, x, before);
  if (teff_team_leader(team)) out[0] = sum, out[1] = total;
  TEFF_TEAM_FOR(team, i, 0, N) teff_team_add(team, &out[2], x[i]);
}

TEST(reducers_take_them) {
  ll *const x = new_items(), *const before = TEFF_NEW(ll, 2 * N + 3, TEFF_MANAGED), *const out = before + N + N;
  const teff_range1 all = teff_range(0, N);
  ll sum = 0, low = 0, want = 0, want_low = x[0];
  ull high = 0, want_high = 0;
  assert_ok(teff_parallel_teams(add_in_team, teff_range(0, 1), x, before + N, out));
  assert_ok(teff_parallel_scan(add_before, teff_sum_i64, all, (ll *)NULL, x, before));
  assert_ok(teff_parallel_reduce(add, teff_sum_i64, all, &sum, x));
  assert_ok(teff_parallel_reduce(least, teff_min_i64, all, &low, x));
  assert_ok(teff_parallel_reduce(most, teff_max_u64, all, &high, x));
  for (teff_index i = 0; i < N; want += x[i++]) {
    ck_assert(before[i] == want && before[N + i] == want);
    if (x[i] < want_low) want_low = x[i];
    if ((ull)x[i] > want_high) want_high = (ull)x[i];
  }
  ck_assert(sum == want && low == want_low && high == want_high);
  ck_assert(out[0] == want && out[1] == want && out[2] == want);
  teff_free(x);
  teff_free(before);
}

static int by_value(const void *a, const void *b) {
  return (*(const ll *)a > *(const ll *)b) - (*(const ll *)a < *(const ll *)b);
}

TEST(sorts_searches_and_compaction_take_them) {
  ll *const x = new_items(), want[N], kept = 0;
  ull *const y = TEFF_NEW(ull, N, TEFF_MANAGED);
  int64_t *const copy = TEFF_NEW(int64_t, N, TEFF_MANAGED);
  for (teff_index i = 0; i < N; i++) y[i] = (ull)(want[i] = x[i]);
  qsort(want, N, sizeof *want, by_value);
  assert_ok(teff_sort(x, N));
  assert_ok(teff_sort(y, N));
  assert_ok(teff_compact(copy, x, x, N, &kept));
  ck_assert(kept == N);
  ck_assert_mem_eq(copy, want, sizeof want);
  const teff_index negative = teff_lower_bound(x, N, 0);
  ck_assert(want[negative - 1] < 0 && want[negative] >= 0);
  for (teff_index i = 0; i < N; i++) ck_assert(y[i] == (ull)want[(i + negative) % N]);
  ck_assert_int_eq(teff_upper_bound(y, N, y[17]), 18);
  teff_free(x);
  teff_free(y);
  teff_free(copy);
}

TEFF_VIEW_TYPE(row, ll, 1);

/* Wrong if the compiler takes the view's element and the pointer's for two objects. */
TEFF_KERNEL void mix(teff_index i, teff_view1_i64 v, ll *x) {
  TEFF_AT(v, i) = 1;
  x[i] = i;
  TEFF_AT(v, i) += 2;
}

TEST(views_and_fills_take_them) {
  ll *const x = new_items();
  ull few[3];
  teff_view1_i64 v;
  teff_view1_u64 w;
  row host;
  assert_ok(teff_view_wrap(&v, "v", x, TEFF_LAYOUT_RIGHT, N));
  assert_ok(teff_parallel_for(mix, teff_range(0, N), v, x));
  assert_ok(teff_view_mirror(&host, v));
  assert_ok(teff_deep_copy(host, v));
  for (teff_index i = 0; i < N; i++) ck_assert(TEFF_AT(host, i) == i + 2);
  assert_ok(teff_view_wrap(&w, "w", few, TEFF_LAYOUT_RIGHT, 3));
  assert_ok(teff_view_fill(w, ~0ull));
  assert_ok(teff_fill(x, -(1ll << 40), N));
  assert_ok(teff_fence());
  ck_assert(few[2] == ~0ull && x[N - 1] == -(1ll << 40));
  assert_ok(teff_view_destroy(&host));
  teff_free(x);
}
