/* Every function of <math.h> has the same bits in a kernel, in its file's host code and through a pointer. */
#define _GNU_SOURCE
#include "functions.h"
#include "harness.h"

#include <float.h>
#include <math.h>
#include <string.h>

#define OF_ONE(name) *out++ = (double)name(x);
#define OF_TWO(name) *out++ = (double)name(x, y);
#define AS_CALLED(call, expected) STORE(call)
#define EVALUATE(Real, f)                                                                                            \
  static __attribute__((noinline)) TEFF_IMPL_HOST_DEVICE void evaluate##f(Real x, Real y, long power, double *out) { \
    int n;                                                                                                           \
    Real part, cosine;                                                                                               \
    sincos##f(x, &part, &cosine);                                                                                    \
    UNARY(OF_ONE, f) BINARY(OF_TWO, f) *out++ = (double)part, *out++ = (double)cosine;                               \
    EXACT(STORE, f) SETTLED(AS_CALLED, f)                                                                            \
  }

EVALUATE(double, )
EVALUATE(float, f)

#define NAME(call, ...) #call,
#define NAME_THRICE(call, ...) #call, "the integer from " #call, "the part from " #call,
#define NAMES(f) UNARY(NAME, f) BINARY(NAME, f) "sincos", "sincos", EXACT(NAME_THRICE, f) SETTLED(NAME_THRICE, f)
static const char *const names[] = {NAMES() NAMES(f)};

TEFF_CONSTANT double edges[] = {0,        0.5,     1,       1.5,     2.5,       3,         15,      0x1p31,   0x1p63,
                                0x1p-149, FLT_MIN, FLT_MAX, DBL_MIN, 0x1p-1074, 0x3p-1074, DBL_MAX, INFINITY, NAN};
enum { EDGES = 2 * sizeof edges / sizeof *edges, ITEMS = EDGES * EDGES + 2000, BOTH = 2 * RESULTS };

/* Each pair of edges with either sign, and then numbers near 1 and of any size. */
TEFF_FUNCTION double argument(teff_index i, teff_index which) {
  const teff_index edge = which ? i / EDGES : i % EDGES;
  if (i < (teff_index)EDGES * EDGES) return edge % 2 ? -edges[edge / 2] : edges[edge / 2];
  const uint64_t bits = scramble((uint64_t)(2 * i + which));
  const uint64_t exponent = i % 4 ? 1019 + bits % 10 : bits % 2047;
  return teff_u64_as_f64((bits & 0x800FFFFFFFFFFFFF) | exponent << 52);
}

TEFF_FUNCTION long power_of(teff_index i) { return (long)(scramble((uint64_t)i) % 2401) - 1200; }

TEFF_FUNCTION void evaluate_item(teff_index i, double *results) {
  const double x = argument(i, 0), y = argument(i, 1);
  evaluate(x, y, power_of(i), results + i * BOTH);
  evaluatef((float)x, (float)y, power_of(i), results + i * BOTH + RESULTS);
}

static bool same(double a, double b) { return teff_f64_as_u64(a) == teff_f64_as_u64(b) || (a != a && b != b); }

static void compare(teff_index i, const double *got, int first, int count) {
  double expected[BOTH];
  expected_results(argument(i, 0), argument(i, 1), power_of(i), expected);
  for (int r = first; r < first + count; r++)
    if (!same(got[r], expected[r]))
      ck_abort_msg("%s with x = %a, y = %a, power = %ld is %a, not %a", names[r], argument(i, 0), argument(i, 1),
                   power_of(i), got[r], expected[r]);
}

static void check_and_free(double *results) {
  for (teff_index i = 0; i < ITEMS; i++) compare(i, results + i * BOTH, 0, BOTH);
  /* Which special values ilogb shares is the host's choice. */
  for (teff_index r = 0; r < (teff_index)ITEMS * BOTH; r++)
    // NOLINTNEXTLINE(misc-redundant-expression)
    if (results[r] != results[r] || strstr(names[r % BOTH], "==")) results[r] = 0;
  ck_assert_uint_eq(hash_bytes(results, sizeof(double) * ITEMS * BOTH), 9021328637467229395u);
  teff_free(results);
}

TEST(in_a_kernel) {
  double *const results = TEFF_NEW(double, (teff_index)ITEMS *BOTH, TEFF_MANAGED);
  assert_ok(teff_parallel_for(evaluate_item, teff_range(0, ITEMS), results));
  assert_ok(teff_fence());
  check_and_free(results);
}

TEST(in_host_code) {
  double *const results = TEFF_NEW(double, (teff_index)ITEMS *BOTH, TEFF_HOST);
  for (teff_index i = 0; i < ITEMS; i++) evaluate_item(i, results);
  check_and_free(results);
}

#define POINTED_ONE(name) of_one = name, *out++ = (double)of_one(x);
#define POINTED_TWO(name) of_two = name, *out++ = (double)of_two(x, y);
#define THROUGH_POINTERS(Real, f)                                  \
  static void through_pointers##f(Real x, Real y, double *out) {   \
    Real (*volatile of_one)(Real), (*volatile of_two)(Real, Real); \
    UNARY(POINTED_ONE, f) BINARY(POINTED_TWO, f)                   \
  }

THROUGH_POINTERS(double, )
THROUGH_POINTERS(float, f)

TEST(through_a_pointer) {
  double got[BOTH];
  for (teff_index i = 0; i < ITEMS; i++) {
    through_pointers(argument(i, 0), argument(i, 1), got);
    through_pointersf((float)argument(i, 0), (float)argument(i, 1), got + RESULTS);
    compare(i, got, 0, ROUNDED - 2);
    compare(i, got, RESULTS, ROUNDED - 2);
  }
}
