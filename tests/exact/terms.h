/* Terms whose sums are known, and seeded ones of several kinds. */
#ifndef TEFF_TESTS_EXACT_TERMS_H
#define TEFF_TESTS_EXACT_TERMS_H

#include "harness.h"

#include <float.h>
#include <math.h>

#define assert_same(actual, expected)                                                                            \
  do {                                                                                                           \
    const double got = (actual), wanted = (expected);                                                            \
    if (teff_f64_as_u64(got) != teff_f64_as_u64(wanted)) ck_abort_msg("%s is %a, not %a", #actual, got, wanted); \
  } while (0)

enum { KNOWN_TERMS = 6 };

/* Terms left out are 0. */
typedef struct {
  double sum, terms[KNOWN_TERMS];
} known_sum;

static const known_sum known_sums[] = {
    {0, {0}},
    {0, {-0.0, -0.0, -0.0, -0.0, -0.0, -0.0}},
    {0, {-1.5, 1.5}},
    {1, {1e300, 1, -1e300}},
    {-0x1p-1074, {DBL_MAX, -0x1p-1074, -DBL_MAX}},
    {0x1p-55, {0.1, 0.2, -0.3}},
    /* Ties, and the least bit that breaks them. */
    {1, {1, 0x1p-53}},
    {0x1.0000000000002p0, {0x1.0000000000001p0, 0x1p-53}},
    {0x1.0000000000001p0, {1, 0x1p-53, 0x1p-1074}},
    {0x1.0000000000001p0, {0x1.0000000000001p0, 0x1p-53, -0x1p-1074}},
    {-1, {-1, 0x1p-54}},
    {-0x1.fffffffffffffp-1, {-1, 0x1p-54, 0x1p-1074}},
    {2, {0x1.fffffffffffffp0, 0x1p-53}},
    /* Subnormals, and the first binades that round. */
    {0x3p-1074, {0x1p-1074, 0x1p-1074, 0x1p-1074}},
    {0x0.fffffffffffffp-1022, {DBL_MIN, -0x1p-1074}},
    {DBL_MIN, {0x0.fffffffffffffp-1022, 0x1p-1074}},
    {0x1.0000000000001p-1022, {DBL_MIN, 0x1p-1074}},
    {0x1.0000000000002p-1021, {0x1p-1021, 0x3p-1074}},
    /* Overflow, on the way and at the end. */
    {DBL_MAX, {DBL_MAX, DBL_MAX, DBL_MAX, -DBL_MAX, -DBL_MAX}},
    {DBL_MAX, {DBL_MAX, 0x1p970, -0x1p-1074}},
    {INFINITY, {DBL_MAX, 0x1p970}},
    {-INFINITY, {-DBL_MAX, -DBL_MAX, -DBL_MAX}},
    {INFINITY, {INFINITY, -DBL_MAX, -DBL_MAX, INFINITY}},
    {-INFINITY, {1, -INFINITY}},
    {NAN, {INFINITY, 1, -INFINITY}},
    {NAN, {1, NAN}},
    {NAN, {-NAN, -INFINITY}},
};

enum { KNOWN_SUMS = sizeof known_sums / sizeof *known_sums };

typedef enum { NARROW, ONE_SIGN, DRIFTING, OUTLIERS, WIDE, TINY, HUGE_TERMS, SPARSE, KINDS } term_kind;

/* A random sign and fraction, with a biased exponent among the `span` from `least`. */
TEFF_FUNCTION double random_term(uint64_t key, uint64_t least, uint64_t span) {
  const uint64_t bits = scramble(key);
  return teff_u64_as_f64((bits & 0x800FFFFFFFFFFFFFu) | (least + scramble(bits) % span) << 52);
}

TEFF_FUNCTION double term_of_kind(term_kind kind, uint64_t seed, teff_index i) {
  const uint64_t key = seed << 40 | (uint64_t)i;
  switch (kind) {
  case NARROW: return random_term(key, 1000, 40);
  case ONE_SIGN: return -fabs(random_term(key, 1039, 2));
  case DRIFTING: return random_term(key, (seed + (uint64_t)i / 300 * 7) % 1900, 20);
  case OUTLIERS: return i % 199 ? fabs(random_term(key, 1023, 1)) : random_term(key, 800, 200);
  case WIDE: return random_term(key, 0, 2000);
  case TINY: return random_term(key, 0, 3);
  case HUGE_TERMS: return random_term(key, 2040, 7);
  default: return scramble(~key) % 4 ? -0.0 : random_term(key, 0, 2000);
  }
}

/* Takes every bit of a sum out by rounding and subtracting, so that errors far below its leading bits show. */
static inline void assert_equal_sums(teff_exact_f64 a, teff_exact_f64 b) {
  for (double part = 1; part != 0;) {
    part = teff_exact_round(&b);
    assert_same(teff_exact_round(&a), part);
    if (isinf(part)) part = copysign(DBL_MAX, part);
    teff_exact_add(&a, -part);
    teff_exact_add(&b, -part);
  }
}

#endif
