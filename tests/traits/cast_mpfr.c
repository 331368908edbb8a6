#include "cast_mpfr.h"

#include <mpfr.h>

static void set_argument(mpfr_t x, number_type type, uint64_t bits) {
  switch (type) {
  case TYPE_i32: mpfr_set_sj(x, ARGUMENT_i32(bits), MPFR_RNDN); break;
  case TYPE_u32: mpfr_set_uj(x, ARGUMENT_u32(bits), MPFR_RNDN); break;
  case TYPE_i64: mpfr_set_sj(x, ARGUMENT_i64(bits), MPFR_RNDN); break;
  case TYPE_u64: mpfr_set_uj(x, bits, MPFR_RNDN); break;
  case TYPE_f32: mpfr_set_flt(x, ARGUMENT_f32(bits), MPFR_RNDN); break;
  default: mpfr_set_d(x, ARGUMENT_f64(bits), MPFR_RNDN);
  }
}

static uint64_t round_to_format(mpfr_t x, int digits, int max_exponent, mpfr_rnd_t mode) {
  const mpfr_exp_t old_min = mpfr_get_emin(), old_max = mpfr_get_emax();
  mpfr_t y;
  mpfr_init2(y, digits);
  const int direction = mpfr_set(y, x, mode);
  mpfr_set_emin(4 - max_exponent - digits);
  mpfr_set_emax(max_exponent);
  mpfr_subnormalize(y, mpfr_check_range(y, direction, mode), mode);
  mpfr_set_emin(old_min);
  mpfr_set_emax(old_max);
  const double value = mpfr_get_d(y, MPFR_RNDN);
  mpfr_clear(y);
  return code_f64(value);
}

/* MPFR's own conversions to integers saturate and give 0 for NaN. */
uint64_t cast_by_mpfr(number_type from, number_type to, rounding mode, uint64_t bits) {
  const mpfr_rnd_t modes[MODES] = {MPFR_RNDN, MPFR_RNDZ, MPFR_RNDD, MPFR_RNDU}, direction = modes[mode];
  MPFR_DECL_INIT(x, 64);
  set_argument(x, from, bits);
  switch (to) {
  case TYPE_i32: {
    const intmax_t wide = mpfr_get_sj(x, direction);
    return code_i64(wide < INT32_MIN ? INT32_MIN : wide > INT32_MAX ? INT32_MAX : wide);
  }
  case TYPE_u32: {
    const uintmax_t wide = mpfr_get_uj(x, direction);
    return wide > UINT32_MAX ? UINT32_MAX : wide;
  }
  case TYPE_i64: return code_i64(mpfr_get_sj(x, direction));
  case TYPE_u64: return mpfr_get_uj(x, direction);
  case TYPE_f16: return round_to_format(x, 11, 16, direction);
  case TYPE_bf16: return round_to_format(x, 8, 128, direction);
  case TYPE_f32: return round_to_format(x, 24, 128, direction);
  default: return round_to_format(x, 53, 1024, direction);
  }
}
