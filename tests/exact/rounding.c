/* Exact sums in host code, against known answers and MPFR. The launches are then tested against these. */
#include "terms.h"

#include <fenv.h>

#ifdef HAVE_MPFR
#include <mpfr.h>
#endif

TEST_EACH(known_sums_in_every_rotation, 0, KNOWN_SUMS) {
  const known_sum *const known = &known_sums[_i];
  for (int start = 0; start < KNOWN_TERMS; start++) {
    teff_exact_f64 plain = {0}, atomic = {0}, parts[2] = {{0}, {0}};
    for (int n = 0; n < KNOWN_TERMS; n++) {
      const double term = known->terms[(start + n) % KNOWN_TERMS];
      teff_exact_add(&plain, term);
      teff_exact_atomic_add(&atomic, term);
      teff_exact_add(&parts[n % 2], term);
    }
    teff_exact_join(&parts[0], &parts[1]);
    assert_same(teff_exact_round(&plain), known->sum);
    assert_same(teff_exact_round(&atomic), known->sum);
    assert_same(teff_exact_round(&parts[0]), known->sum);
  }
}

/* The hardware rounds the sum of two doubles correctly. */
TEST(pairs_round_as_the_hardware_does) {
  for (uint64_t n = 0; n < 100000; n++) {
    const uint64_t least = n % 1988;
    const double a = random_term(2 * n, least, 60), b = random_term(2 * n + 1, least, 60);
    teff_exact_f64 sum = {0};
    teff_exact_add(&sum, a);
    assert_same(teff_exact_round(&sum), a);
    teff_exact_add(&sum, b);
    assert_same(teff_exact_round(&sum), a + b);
  }
}

TEST(any_far_bit_breaks_a_tie) {
  for (int top = 900; top < 952; top++)
    for (int far = -1074; far < top - 53; far++) {
      teff_exact_f64 sum = {0};
      teff_exact_add(&sum, ldexp(-1, top));
      teff_exact_add(&sum, ldexp(-1, top - 53));
      teff_exact_add(&sum, ldexp(-1, far));
      assert_same(teff_exact_round(&sum), ldexp(-1 - DBL_EPSILON, top));
    }
}

/* Joining a sum to itself doubles it, which reaches the limit on the number of terms. */
TEST(two_to_the_96_terms) {
  teff_exact_f64 up = {0}, down = {0}, small = {0};
  teff_exact_add(&up, DBL_MAX);
  teff_exact_add(&up, 0x1p-1074);
  teff_exact_add(&down, -DBL_MAX);
  teff_exact_add(&small, -0.1);
  for (int n = 0; n < 96; n++) {
    teff_exact_join(&up, &up);
    teff_exact_join(&down, &down);
    teff_exact_join(&small, &small);
    assert_same(teff_exact_round(&up), INFINITY);
    assert_same(teff_exact_round(&down), -INFINITY);
  }
  teff_exact_join(&up, &down);
  assert_same(teff_exact_round(&up), 0x1p-978);
  assert_same(teff_exact_round(&small), -0.1 * 0x1p96);
}

TEST(the_rounding_mode_is_ignored) {
  volatile double one = 1;
  teff_exact_f64 sum = {0};
  fesetround(FE_UPWARD);
  teff_exact_add(&sum, one);
  teff_exact_add(&sum, 0x1p-60);
  volatile double rounded = teff_exact_round(&sum);
  fesetround(FE_TONEAREST);
  assert_same(rounded, 1);
}

#ifdef HAVE_MPFR
/* Checks the sum's rounding, and then each remainder's. */
static void compare_with_mpfr(teff_exact_f64 sum, term_kind kind, uint64_t seed, teff_index count) {
  mpfr_t reference;
  mpfr_init2(reference, 2200);
  mpfr_set_zero(reference, 1);
  for (teff_index i = 0; i < count; i++) mpfr_add_d(reference, reference, term_of_kind(kind, seed, i), MPFR_RNDN);
  for (double part = 1; part != 0;) {
    part = mpfr_get_d(reference, MPFR_RNDN);
    assert_same(teff_exact_round(&sum), part);
    if (isinf(part)) part = copysign(DBL_MAX, part);
    teff_exact_add(&sum, -part);
    mpfr_sub_d(reference, reference, part, MPFR_RNDN);
  }
  mpfr_clear(reference);
}
#endif

TEST(any_order_and_split) {
  enum { SEEDS = 12, PARTS = 5, STRIDE = 1000003 /* a prime, so it permutes */ };
  double sums[KINDS][SEEDS];
  for (int k = 0; k < KINDS; k++)
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
      const term_kind kind = (term_kind)k;
      const teff_index count = (teff_index)(seed * seed * seed * 40 + 3);
      teff_exact_f64 in_order = {0}, parts[PARTS] = {{0}};
      for (teff_index i = 0; i < count; i++) {
        teff_exact_add(&in_order, term_of_kind(kind, seed, i));
        teff_exact_atomic_add(&parts[scramble((uint64_t)i) % PARTS], term_of_kind(kind, seed, i * STRIDE % count));
      }
      for (int part = 1; part < PARTS; part++) teff_exact_join(&parts[part], &parts[part - 1]);
      assert_equal_sums(parts[PARTS - 1], in_order);
      sums[k][seed] = teff_exact_round(&in_order);
#ifdef HAVE_MPFR
      compare_with_mpfr(in_order, kind, seed, count);
#endif
    }
  /* MPFR agrees with each of these, so the hash stands in for it where it is missing. */
  ck_assert_uint_eq(hash_bytes(sums, sizeof sums), 2513366545626918327u);
}
