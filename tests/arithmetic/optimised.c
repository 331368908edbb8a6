/* No optimiser changes a result: kernels, launched and called one item at a time, against their build at -O0. */
#include "harness.h"

#define PLAIN(name) name
#include "kernels.h"

#define LAUNCHER(name) \
  static teff_status launch_##name(PARAMETERS) { return teff_parallel_for(name, teff_range(0, ITEMS), ARGUMENTS); }
KERNELS(LAUNCHER)

#define ENTRY(name) {#name, launch_##name, name},
static const struct {
  const char *name;
  teff_status (*launch)(PARAMETERS);
  void (*call)(teff_index, PARAMETERS);
} kernels[] = {KERNELS(ENTRY)};

typedef struct {
  double a[ELEMENTS], b[ELEMENTS];
  float f[ELEMENTS], g[ELEMENTS];
  uint32_t n[ELEMENTS];
} inputs;

typedef struct {
  double wide[ELEMENTS];
  float narrow[ELEMENTS];
} outputs;

#define UNPACK(in, out) (in)->a, (in)->b, (in)->f, (in)->g, (in)->n, (out)->wide, (out)->narrow

/* Mostly numbers near 1, whose sums round and cancel. */
static double draw(uint64_t seed) {
  static const double special[] = {0, 0, 1, 0.5, 2.5, 1e-40, 1e-310, 1e300, INFINITY, NAN};
  const uint64_t bits = scramble(seed);
  const double size = bits % 8 ? (double)(bits >> 11) * 0x1p-51 : special[(bits >> 8) % 10];
  return bits & 8 ? -size : size;
}

static void compare(const char *name, const char *how, const outputs *got, const outputs *expected) {
  for (int e = 0; e < 2 * ELEMENTS; e++) {
    const double x = e % 2 ? got->narrow[e / 2] : got->wide[e / 2];
    const double y = e % 2 ? expected->narrow[e / 2] : expected->wide[e / 2];
    if (teff_f64_as_u64(x) != teff_f64_as_u64(y) && (x == x || y == y))
      ck_abort_msg("%s, %s: out_%s[%d] is %a, and %a at -O0", name, how, e % 2 ? "float" : "double", e / 2, x, y);
  }
}

TEST_EACH(each_kernel_has_the_bits_of_its_unoptimised_build, 0, sizeof kernels / sizeof *kernels) {
  inputs *const in = TEFF_NEW(inputs, 1, TEFF_MANAGED);
  outputs *const out = TEFF_NEW(outputs, 3, TEFF_MANAGED);
  for (uint64_t e = 0; e < ELEMENTS; e++) {
    in->a[e] = draw(5 * e), in->b[e] = draw(5 * e + 1);
    in->f[e] = teff_f64_to_f32_rn(draw(5 * e + 2)), in->g[e] = teff_f64_to_f32_rn(draw(5 * e + 3));
    in->n[e] = (uint32_t)scramble(5 * e + 4);
  }
  run_unoptimised(_i, UNPACK(in, out));
  for (teff_index i = 0; i < ITEMS; i++) kernels[_i].call(i, UNPACK(in, out + 1));
  assert_ok(kernels[_i].launch(UNPACK(in, out + 2)));
  assert_ok(teff_fence());
  compare(kernels[_i].name, "launched", out + 2, out);
  compare(kernels[_i].name, "called", out + 1, out);
  teff_free(in);
  teff_free(out);
}
