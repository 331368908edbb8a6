/* MPFR's answer for a cast, as a code of cast_reference.h. */
#ifndef TEFF_TESTS_CAST_MPFR_H
#define TEFF_TESTS_CAST_MPFR_H

#include "cast_reference.h"

TEFF_IMPL_BEGIN_C

typedef enum { TYPE_i32, TYPE_u32, TYPE_i64, TYPE_u64, TYPE_f16, TYPE_bf16, TYPE_f32, TYPE_f64 } number_type;

uint64_t cast_by_mpfr(number_type from, number_type to, rounding mode, uint64_t bits);

TEFF_IMPL_END_C

#endif
