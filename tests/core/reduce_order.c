/* Reductions give the bits of the documented order, whatever the options and the number of threads. */
#include "values.h"

#include <string.h>

SUMS(one_float, float, 1);
SUMS(one_double, double, 1);
SUMS(three_floats, float, 3);
SUMS(three_doubles, double, 3);
SUMS(nine_doubles, double, 9);
SUMS(kilobyte, double, 128);

enum { VARIANTS = 7 };

static teff_range1 with_options(teff_range1 range, int variant) {
  static const teff_index chunks[] = {1, 40, 5000}, blocks[] = {1, 100, 1024};
  if (variant == 0) return range;
  return variant <= 3 ? teff_with_dynamic(range, chunks[variant - 1]) : teff_with_block(range, blocks[variant - 4]);
}

/* A brief run gives each large case one of the variants, in turn. */
static bool is_left_out(int variant, size_t number, teff_index items) {
  return is_brief() && items > 5000 && variant != (int)(number % VARIANTS);
}

/* Around a bundle, a block, a group of blocks, and each change of depth up to `most`. */
static int sizes_up_to(teff_index most, teff_index sizes[64]) {
  static const teff_index edges[] = {1, 32, 200, 256, 600, 1024, 4096, 32768, 1 << 18, 1 << 19, 1 << 21, 1 << 23};
  int count = 0;
  for (size_t e = 0; e < sizeof edges / sizeof *edges && edges[e] <= most; e++) {
    if (edges[e] < 1 << 19) sizes[count++] = edges[e] - 1;
    if (edges[e] < 1 << 21) sizes[count++] = edges[e];
    sizes[count++] = edges[e] + 1 + (e % 2 ? (teff_index)(scramble(e) % (uint64_t)edges[e]) / 8 : 0);
  }
  return count;
}

#define ORDER_TEST(name, most)                                                                               \
  TEFF_KERNEL void name##_kernel(teff_index i, name *acc, teff_index begin) { name##_fold(i - begin, acc); } \
  TEST(name##_follows_the_order) {                                                                           \
    teff_index sizes[64];                                                                                    \
    for (int s = 0, count = sizes_up_to(most, sizes); s < count; s++) {                                      \
      name expected, found;                                                                                  \
      replay_reduce(name##_ops, sizes[s], &expected);                                                        \
      for (int variant = 0; variant < VARIANTS; variant++) {                                                 \
        if (is_left_out(variant, (size_t)s + sizeof(name), sizes[s])) continue;                              \
        const teff_index begin = 1000 - 777 * (teff_index)variant;                                           \
        const teff_range1 range = with_options(teff_range(begin, begin + sizes[s]), variant);                \
        memset(&found, 0xFF, sizeof found);                                                                  \
        assert_ok(teff_parallel_reduce(name##_kernel, name##_sum, range, &found, begin));                    \
        assert_same_bits(&found, &expected, sizeof found, sizes[s], variant);                                \
      }                                                                                                      \
    }                                                                                                        \
  }

static void assert_same_bits(const void *found, const void *expected, size_t bytes, teff_index size, int variant) {
  ck_assert_msg(memcmp(found, expected, bytes) == 0, "%lld items, variant %d", (long long)size, variant);
}

ORDER_TEST(one_float, 1 << 19)
ORDER_TEST(one_double, 1 << 23)
ORDER_TEST(three_floats, 1 << 18)
ORDER_TEST(three_doubles, 1 << 19)
ORDER_TEST(nine_doubles, 1 << 18)
ORDER_TEST(kilobyte, 32768)

TEFF_KERNEL void plane(teff_index i, teff_index j, one_double *acc, teff_index nj) {
  one_double_fold((i + 3) * nj + (j - 5), acc);
}

TEFF_KERNEL void cube(teff_index i, teff_index j, teff_index k, one_double *acc, teff_index nj, teff_index nk) {
  one_double_fold(((i - 7) * nj + (j + 3)) * nk + (k - 5), acc);
}

TEST(a_box_is_reduced_as_its_flattened_range) {
  static const teff_index shapes[][3] = {{1, 1, 1},      {3, 5, 7},      {0, 4, 4},     {4, 4, 0},     {700, 1, 1},
                                         {1, 700, 1},    {9, 100, 256},  {130, 70, 65}, {90001, 2, 3}, {2, 300001, 1},
                                         {2, 3, 100003}, {600001, 1, 1}, {31, 129, 255}};
  for (size_t s = 0; s < sizeof shapes / sizeof *shapes; s++) {
    const teff_index ni = shapes[s][0], nj = shapes[s][1], nk = shapes[s][2];
    one_double expected, found;
    replay_reduce(one_double_ops, ni * nj * nk, &expected);
    for (int variant = 0; variant < VARIANTS; variant++) {
      if (is_left_out(variant, s, ni * nj * nk)) continue;
      assert_ok(teff_parallel_reduce_3d(cube, one_double_sum, with_options(teff_range(7, 7 + ni), variant),
                                        teff_range(-3, nj - 3), teff_range(5, 5 + nk), &found, nj, nk));
      assert_same_bits(&found, &expected, sizeof found, ni * nj * nk, variant);
      assert_ok(teff_parallel_reduce_2d(plane, one_double_sum, with_options(teff_range(-3, ni * nj - 3), variant),
                                        teff_range(5, 5 + nk), &found, nk));
      assert_same_bits(&found, &expected, sizeof found, ni * nj * nk, variant);
    }
  }
}

TEST(async_forms_write_the_same_bits_to_the_device) {
  one_double *const device = TEFF_NEW(one_double, 4, TEFF_DEVICE), expected[4], found[4];
  const teff_range1 i = teff_range(7, 67), j = teff_range(-3, 67), k = teff_range(5, 85);
  assert_ok(teff_copy(device, memset(found, 0xFF, sizeof found), sizeof found));
  assert_ok(teff_parallel_reduce_async(one_double_kernel, one_double_sum, teff_range(0, 336000), device, 0));
  assert_ok(teff_parallel_reduce_2d_async(plane, one_double_sum, teff_range(-3, 4197), k, device + 1, 80));
  assert_ok(teff_parallel_reduce_3d_async(cube, one_double_sum, i, j, k, device + 2, 70, 80));
  assert_ok(teff_parallel_reduce_async(one_double_kernel, one_double_sum, teff_range(9, 9), device + 3, 0));
  assert_ok(teff_copy(found, device, sizeof found));
  for (int n = 0; n < 4; n++) replay_reduce(one_double_ops, n < 3 ? 336000 : 0, &expected[n]);
  ck_assert_mem_eq(found, expected, sizeof found);
  teff_free(device);
}

TEFF_KERNEL void add_product(teff_index i, double *sum) { *sum += rough(i) * rough(~i); }

/* Past the last change of depth. It also fails if the product and the sum are contracted. */
TEST(a_long_sum_has_its_pinned_bits) {
  double sum;
  assert_ok(teff_parallel_reduce(add_product, teff_sum_f64, teff_range(0, (1 << 29) + 12345), &sum));
  ck_assert_msg(sum == 0x1.a11988fde82a8p+59, "%a", sum);
}
