/* Exact sums in kernels, against known answers and a serial loop on the host. */
#include "terms.h"

#include <fenv.h>

typedef struct {
  teff_index count;
  double *host, *device;
  teff_exact_f64 sum;
} sample;

static sample make_sample(term_kind kind, teff_index count) {
  sample made = {count, TEFF_NEW(double, count, TEFF_HOST)};
  for (teff_index i = 0; i < count; i++) teff_exact_add(&made.sum, made.host[i] = term_of_kind(kind, 1, i));
  made.device = (double *)upload(made.host, (size_t)count * sizeof(double));
  return made;
}

static void free_sample(sample old) {
  teff_free(old.host);
  teff_free(old.device);
}

TEFF_KERNEL void add_one(teff_index i, teff_exact_f64 *sum, teff_index begin, const double *x) {
  teff_exact_add(sum, x[i - begin]);
}

static teff_exact_f64 sum_of(teff_range1 range, const double *x) {
  teff_exact_f64 sum;
  memset(&sum, 0xFF, sizeof sum);
  assert_ok(teff_parallel_reduce(add_one, teff_sum_exact_f64, range, &sum, range.begin, x));
  return sum;
}

TEST_EACH(every_kind_and_length, 0, KINDS) {
  const teff_index counts[] = {0, 1, 33, 256, 257, 5000, 300007, _i == WIDE || _i == ONE_SIGN ? 5000011 : 2};
  for (size_t n = 0; n < sizeof counts / sizeof *counts && counts[n] <= tiny_or(5000, INT64_MAX); n++) {
    const sample s = make_sample((term_kind)_i, counts[n]);
    assert_equal_sums(sum_of(teff_range(-7, s.count - 7), s.device), s.sum);
    free_sample(s);
  }
}

TEST(options_change_nothing) {
  const sample s = make_sample(DRIFTING, tiny_or(3003, 100003));
  const teff_range1 range = teff_range(INT64_MAX - s.count, INT64_MAX);
  const teff_index sizes[] = {1, 64, 100, 1024};
  for (size_t n = 0; n < sizeof sizes / sizeof *sizes; n++)
    assert_equal_sums(sum_of(teff_with_block(teff_with_dynamic(range, sizes[n]), sizes[n]), s.device), s.sum);
  fesetround(FE_UPWARD);
  const teff_exact_f64 sum = sum_of(range, s.device);
  fesetround(FE_TONEAREST);
  assert_equal_sums(sum, s.sum);
  free_sample(s);
}

/* The known terms lie among pairs that cancel, of each kind in turn, so that every path meets them. */
TEST_EACH(known_sums_among_other_terms, 0, KNOWN_SUMS) {
  static double x[2 * 20000 + KNOWN_TERMS];
  const teff_index half = tiny_or(300, 20000), count = 2 * half + KNOWN_TERMS;
  for (int kind = 0; kind < KINDS; kind++) {
    for (int i = 0; i < half; i++) x[count - 1 - i] = -(x[i] = term_of_kind((term_kind)kind, 2, i));
    memcpy(x + half, known_sums[_i].terms, sizeof known_sums[_i].terms);
    double *const device = (double *)upload(x, sizeof x);
    const teff_exact_f64 among = sum_of(teff_range(0, count), device);
    const teff_exact_f64 alone = sum_of(teff_range(0, KNOWN_TERMS), device + half);
    assert_same(teff_exact_round(&among), known_sums[_i].sum);
    assert_same(teff_exact_round(&alone), known_sums[_i].sum);
    teff_free(device);
  }
}

TEFF_KERNEL void round_known(teff_index i, const known_sum *known, double *rounded) {
  teff_exact_f64 parts[2] = {{0}, {0}};
  for (int n = 0; n < KNOWN_TERMS; n++) teff_exact_add(&parts[n % 2], known[i].terms[n]);
  teff_exact_join(&parts[0], &parts[1]);
  rounded[i] = teff_exact_round(&parts[0]);
}

TEST(kernels_add_join_and_round) {
  known_sum *const known = (known_sum *)upload(known_sums, sizeof known_sums);
  double *const device = TEFF_NEW(double, KNOWN_SUMS, TEFF_DEVICE), rounded[KNOWN_SUMS];
  assert_ok(teff_parallel_for(round_known, teff_range(0, KNOWN_SUMS), known, device));
  assert_ok(teff_copy(rounded, device, sizeof rounded));
  for (int n = 0; n < KNOWN_SUMS; n++) assert_same(rounded[n], known_sums[n].sum);
  teff_free(known);
  teff_free(device);
}

/* Out of line, so that the kind of `sum` is known only at run time. */
static TEFF_IMPL_DEVICE __attribute__((noinline)) void add_hidden(teff_exact_f64 *sum, double x) {
  teff_exact_add(sum, x);
}

/* Item i takes a share that grows with i, from none at first. */
TEFF_KERNEL void add_share(teff_index i, teff_exact_f64 *sum, teff_index items, teff_index count, const double *x) {
  for (teff_index n = count * i * i / (items * items); n < count * (i + 1) * (i + 1) / (items * items); n++)
    add_hidden(sum, x[n]);
}

TEST_EACH(items_add_none_or_many, 0, KINDS) {
  const sample s = make_sample((term_kind)_i, tiny_or(2003, 200003));
  const teff_index items[] = {1, 256, tiny_or(10000, 1000000)};
  for (size_t n = 0; n < sizeof items / sizeof *items; n++) {
    teff_exact_f64 sum;
    assert_ok(teff_parallel_reduce(add_share, teff_sum_exact_f64, teff_range(0, items[n]), &sum, items[n], s.count,
                                   s.device));
    assert_equal_sums(sum, s.sum);
  }
  free_sample(s);
}

TEFF_KERNEL void add_ones(teff_index i, teff_exact_f64 *sum, int repeats) {
  for (int n = 0; n < repeats; n++) teff_exact_add(sum, 0x1.fffffffffffffp-1020);
  teff_exact_add(sum, i == 3 ? 0x1p-1074 : 0);
}

/* Significands of all ones fill the bins fastest. */
TEST_IF(full_bins_do_not_overflow, !is_tiny()) {
  teff_exact_f64 sum;
  assert_ok(teff_parallel_reduce(add_ones, teff_sum_exact_f64, teff_range(0, 512), &sum, 8192));
  teff_exact_add(&sum, -0x1.fffffffffffffp-998);
  assert_same(teff_exact_round(&sum), 0x1p-1074);
}

TEFF_KERNEL void add_2d(teff_index i, teff_index j, teff_exact_f64 *sum, teff_index nj, const double *x) {
  teff_exact_add(sum, x[(i + 2) * nj + j - 5]);
}

TEFF_KERNEL void add_3d(teff_index i, teff_index j, teff_index k, teff_exact_f64 *sum, teff_index nj, teff_index nk,
                        const double *x) {
  teff_exact_add(sum, x[((i - 1) * nj + j + 2) * nk + k - 5]);
}

static const teff_index boxes[][3] = {{3, 0, 4},     {1, 1, 1},     {7, 5, 3},     {400000, 1, 1}, {1, 400000, 1},
                                      {2, 3, 70001}, {9000, 7, 11}, {33, 64, 256}, {170, 171, 173}};

/* The 3-D launch is asynchronous, and on a stream of its own. */
TEST_EACH(boxes_and_streams, 0, (int)tiny_or(3, sizeof boxes / sizeof *boxes)) {
  const teff_index ni = boxes[_i][0], nj = boxes[_i][1], nk = boxes[_i][2];
  const sample s = make_sample(NARROW, ni * nj * nk);
  teff_exact_f64 sum, *const device = TEFF_NEW(teff_exact_f64, 1, TEFF_DEVICE);
  teff_stream *const stream = new_stream();
  for (int repeat = 0; repeat < 2; repeat++)
    assert_ok(teff_parallel_reduce_3d_async(add_3d, teff_sum_exact_f64, teff_on(teff_range(1, ni + 1), stream),
                                            teff_range(-2, nj - 2), teff_range(5, nk + 5), device, nj, nk, s.device));
  assert_ok(teff_parallel_reduce_2d(add_2d, teff_sum_exact_f64, teff_range(-2, ni * nj - 2), teff_range(5, nk + 5),
                                    &sum, nk, s.device));
  assert_equal_sums(sum, s.sum);
  assert_ok(teff_stream_fence(stream));
  assert_ok(teff_copy(&sum, device, sizeof sum));
  assert_equal_sums(sum, s.sum);
  assert_ok(teff_stream_destroy(stream));
  teff_free(device);
  free_sample(s);
}

enum { TALLIES = 3 };

TEFF_KERNEL void tally(teff_index i, teff_exact_f64 *tallies, const double *x) {
  teff_exact_atomic_add(&tallies[i % TALLIES], x[i]);
}

TEFF_KERNEL void join_tally(teff_index i, teff_exact_f64 *sum, const teff_exact_f64 *tallies) {
  teff_exact_join(sum, &tallies[i]);
}

TEST_EACH(contended_tallies, 0, KINDS) {
  const sample s = make_sample((term_kind)_i, tiny_or(4009, 400009));
  teff_exact_f64 sum, *const tallies = TEFF_NEW(teff_exact_f64, TALLIES, TEFF_DEVICE);
  assert_ok(teff_parallel_for(tally, teff_range(0, s.count), tallies, s.device));
  assert_ok(teff_parallel_reduce(join_tally, teff_sum_exact_f64, teff_range(0, TALLIES), &sum, tallies));
  assert_equal_sums(sum, s.sum);
  teff_free(tallies);
  free_sample(s);
}

TEFF_KERNEL void prefix(teff_index i, teff_exact_f64 *sum, bool final, const double *x, double *before) {
  if (final) before[i] = teff_exact_round(sum);
  teff_exact_add(sum, x[i]);
}

TEST(scans_give_exact_prefixes) {
  const sample s = make_sample(NARROW, tiny_or(301, 3001));
  double *const device = TEFF_NEW(double, s.count, TEFF_DEVICE);
  teff_exact_f64 total, serial = {0};
  assert_ok(teff_parallel_scan(prefix, teff_sum_exact_f64, teff_range(0, s.count), &total, s.device, device));
  assert_equal_sums(total, s.sum);
  double *const before = (double *)download(device, (size_t)s.count * sizeof(double));
  for (teff_index i = 0; i < s.count; i++) {
    assert_same(before[i], teff_exact_round(&serial));
    teff_exact_add(&serial, s.host[i]);
  }
  teff_free(before);
  teff_free(device);
  free_sample(s);
}

TEFF_KERNEL void refuse(teff_index i, teff_exact_f64 *sum) {
  if (i == 5) teff_kernel_fail("bad item", i);
  teff_exact_add(sum, 1);
}

static teff_status launch_refuse(teff_index end, teff_exact_f64 *sum) {
  return teff_parallel_reduce(refuse, teff_sum_exact_f64, teff_range(0, end), sum);
}

TEST(errors) {
  teff_exact_f64 sum;
  assert_ok(launch_refuse(5, &sum));
  assert_error(launch_refuse(-1, &sum), TEFF_ERROR_ARGUMENT, "[0, -1) ends before it begins");
  assert_same(teff_exact_round(&sum), 5);
  assert_error(launch_refuse(5, NULL), TEFF_ERROR_ARGUMENT, "the result's pointer is NULL");
  assert_error(launch_refuse(6, &sum), TEFF_ERROR_KERNEL, "bad item");
}
