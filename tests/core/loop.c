/* teff_parallel_for: which indices run, and how often. */
#include "harness.h"

enum { VARIANTS = 8 };

static teff_range1 with_options(teff_range1 range, int variant) {
  static const teff_index chunks[] = {1, 77, INT64_MAX}, blocks[] = {1, 48, 100, 1024};
  if (variant == 0) return range;
  return variant <= 3 ? teff_with_dynamic(range, chunks[variant - 1]) : teff_with_block(range, blocks[variant - 4]);
}

typedef struct {
  teff_index begin[3], extent[3];
  int32_t *visits;
} grid;

TEFF_KERNEL void visit_3d(teff_index i, teff_index j, teff_index k, grid g) {
  const uint64_t at[3] = {(uint64_t)i - (uint64_t)g.begin[0], (uint64_t)j - (uint64_t)g.begin[1],
                          (uint64_t)k - (uint64_t)g.begin[2]};
  if (at[0] < (uint64_t)g.extent[0] && at[1] < (uint64_t)g.extent[1] && at[2] < (uint64_t)g.extent[2])
    teff_atomic_add(&g.visits[(at[0] * (uint64_t)g.extent[1] + at[1]) * (uint64_t)g.extent[2] + at[2]], 1);
  else
    teff_kernel_fail("an index outside the box, with k =", k);
}

TEFF_KERNEL void visit_2d(teff_index j, teff_index k, grid g) { visit_3d(g.begin[0], j, k, g); }
TEFF_KERNEL void visit_1d(teff_index k, grid g) { visit_2d(g.begin[1], k, g); }

static teff_status visit(grid g, int rank, int variant) {
  teff_range1 r[3];
  for (int d = 0; d < 3; d++) r[d] = teff_range(g.begin[d], g.begin[d] + g.extent[d]);
  r[3 - rank] = with_options(r[3 - rank], variant);
  if (rank == 1) return teff_parallel_for(visit_1d, r[2], g);
  if (rank == 2) return teff_parallel_for_2d(visit_2d, r[1], r[2], g);
  return teff_parallel_for_3d(visit_3d, r[0], r[1], r[2], g);
}

static void assert_each_visited_once(grid g, int rank, int variant) {
  const teff_index count = g.extent[0] * g.extent[1] * g.extent[2];
  g.visits = TEFF_NEW(int32_t, count, TEFF_DEVICE);
  assert_ok(visit(g, rank, variant));
  int32_t *const visits = (int32_t *)download(g.visits, (size_t)count * sizeof *visits);
  teff_index wrong = 0;
  for (teff_index n = 0; n < count; n++) wrong += visits[n] != 1;
  ck_assert_msg(wrong == 0, "%lld x %lld x %lld, variant %d", (long long)g.extent[0], (long long)g.extent[1],
                (long long)g.extent[2], variant);
  teff_free(visits);
  teff_free(g.visits);
}

TEST(the_range_from_minus_one_to_two) {
  const grid g = {{0, 0, -1}, {1, 1, 3}, NULL};
  assert_each_visited_once(g, 1, 0);
}

TEST(seeded_boxes_with_every_option) {
  static const uint64_t longest[] = {3000, 150, 40};
  for (uint64_t seed = 0; seed < 192; seed++) {
    const int rank = (int)(seed % 3) + 1;
    grid g = {{0, 0, 0}, {1, 1, 1}, NULL};
    for (int d = 3 - rank; d < 3; d++) {
      const uint64_t bits = scramble(seed * 3 + (uint64_t)d);
      g.extent[d] = (teff_index)(bits % (bits >> 62 ? longest[rank - 1] : 3));
      const teff_index begins[] = {0, -g.extent[d] / 2, INT64_MIN, INT64_MAX - g.extent[d]};
      g.begin[d] = begins[bits >> 32 & 3];
    }
    assert_each_visited_once(g, rank, (int)(seed / 3 % VARIANTS));
  }
}

TEST(boxes_longer_than_a_grid) {
  const grid tall = {{0, -5, 2}, {1, 70001, 3}, NULL}, deep = {{-5, 1, 2}, {70001, 2, 2}, NULL};
  assert_each_visited_once(tall, 2, 4);
  assert_each_visited_once(deep, 3, 4);
}

TEFF_KERNEL void mark_sparsely(teff_index i, int64_t *marks) {
  if ((i & ((1 << 24) - 1)) == 5) marks[i >> 24] = i;
}

TEST_IF(a_loop_past_32_bits, !is_brief()) {
  int64_t *const marks = TEFF_NEW(int64_t, 257, TEFF_MANAGED);
  assert_ok(teff_parallel_for(mark_sparsely, teff_range(0, ((teff_index)1 << 32) + 6), marks));
  assert_ok(teff_fence());
  for (int64_t m = 0; m < 257; m++) ck_assert_int_eq(marks[m], (m << 24) + 5);
  teff_free(marks);
}

TEFF_KERNEL void never_1d(teff_index i) { teff_kernel_fail("ran at", i); }
TEFF_KERNEL void never_2d(teff_index i, teff_index j) { never_1d(i + j); }
TEFF_KERNEL void never_3d(teff_index i, teff_index j, teff_index k) { never_1d(i + j + k); }

TEST(bad_ranges_and_options_are_refused_and_nothing_runs) {
  const teff_range1 some = teff_range(0, 10), huge = teff_range(0, (teff_index)1 << 40), none = teff_range(4, 4);
  assert_error(teff_parallel_for_2d(never_2d, teff_range(100, 95), teff_range(100, 105)), TEFF_ERROR_ARGUMENT,
               "teff_parallel_for_2d(never_2d): the first range [100, 95) ends before it begins");
  assert_error(teff_parallel_for_3d(never_3d, none, some, teff_range(0, -1)), TEFF_ERROR_ARGUMENT,
               "third range [0, -1)");
  assert_error(teff_parallel_for(never_1d, teff_range(INT64_MIN, INT64_MAX)), TEFF_ERROR_ARGUMENT, "overflows");
  assert_error(teff_parallel_for(never_1d, teff_range(0, INT64_MAX)), TEFF_ERROR_ARGUMENT, "overflows");
  assert_error(teff_parallel_for_2d(never_2d, huge, huge), TEFF_ERROR_ARGUMENT, "[0, 1099511627776) overflows");
  assert_error(teff_parallel_for(never_1d, teff_with_block(some, 0)), TEFF_ERROR_ARGUMENT, "block of 0");
  assert_error(teff_parallel_for(never_1d, teff_with_block(some, 1025)), TEFF_ERROR_ARGUMENT, "block of 1025");
  assert_error(teff_parallel_for(never_1d, teff_with_dynamic(some, -3)), TEFF_ERROR_ARGUMENT, "chunk of -3");
  assert_ok(teff_parallel_for(never_1d, none));
  assert_ok(teff_parallel_for_3d(never_3d, huge, huge, none));
  assert_ok(teff_fence());
}

/* Under `omp simd`, clang shares such an array between SIMD lanes. */
TEFF_KERNEL void look_up(teff_index i, int32_t *out, const int32_t *x) {
  const int32_t table[4] = {x[i], x[i] + 7, x[i] * 3, -x[i]};
  out[i] = table[x[i] & 3];
}

TEST(a_local_array_belongs_to_its_item) {
  enum { N = 4099 };
  int32_t *const x = TEFF_NEW(int32_t, N, TEFF_MANAGED), *const out = TEFF_NEW(int32_t, N, TEFF_MANAGED), wrong = 0;
  for (uint64_t i = 0; i < N; i++) x[i] = (int32_t)(scramble(i) % 100000);
  assert_ok(teff_parallel_for(look_up, teff_range(0, N), out, x));
  assert_ok(teff_fence());
  for (int i = 0; i < N; i++)
    wrong += out[i] != (x[i] % 4 == 0 ? x[i] : x[i] % 4 == 1 ? x[i] + 7 : x[i] % 4 == 2 ? 3 * x[i] : -x[i]);
  ck_assert_int_eq(wrong, 0);
  teff_free(x);
  teff_free(out);
}

/* Keeps enough values live that a GPU has no registers for 1024 such threads. */
TEFF_FUNCTION void crowded(teff_index i, uint64_t *out) {
  uint64_t state[2][24];
  TEFF_IMPL_UNROLL
  for (int s = 0; s < 24; s++) state[0][s] = state[1][s] = scramble((uint64_t)(i + s));
  for (uint64_t round = 0; round < out[i] + 3; round++) {
    TEFF_IMPL_UNROLL
    for (int s = 0; s < 24; s++) state[0][s] += state[1][(s + 7) % 24] ^= state[0][(s + 1) % 24] >> 3;
  }
  out[i] = state[0][0] ^ state[1][11];
}

TEST(a_block_too_large_for_the_kernel_still_runs) {
  uint64_t *const out = TEFF_NEW(uint64_t, 2000, TEFF_MANAGED), expected[2000] = {0};
  assert_ok(teff_parallel_for(crowded, teff_with_block(teff_range(0, 2000), 1024), out));
  assert_ok(teff_fence());
  for (int i = 0; i < 2000; i++) crowded(i, expected);
  ck_assert_mem_eq(out, expected, sizeof expected);
  teff_free(out);
}
