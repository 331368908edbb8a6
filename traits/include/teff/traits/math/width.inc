/* Defines the functions of the width that TEFF_PICK selects. These macros last only to the end of this file.

   The algorithms use only operations whose results IEEE 754 fixes. Those that are always inlined read no tables
   (huge angles aside) and, on a CPU, take only branches that a vectoriser can blend, so that loops vectorise with AVX2.
   Changing any rounding changes TEFF_BITS_VERSION. */
#define TEFF_REAL TEFF_PICK(double, float)
#define TEFF_WORD TEFF_PICK(uint64_t, uint32_t)
#define TEFF_PAIR TEFF_PICK(teff_impl_pair, teff_impl_pairf)
#define TEFF_API(name) TEFF_PICK(TEFF_IMPL_ALGORITHM(teff_##name), TEFF_IMPL_ALGORITHM(teff_##name##f))
#define TEFF_OWN(name) TEFF_PICK(teff_impl_##name, teff_impl_##name##f)
#define TEFF_C(constant) ((TEFF_REAL)(constant))
#define TEFF_BITS TEFF_PICK(teff_f64_as_u64, teff_f32_as_u32)
#define TEFF_FROM_BITS TEFF_PICK(teff_u64_as_f64, teff_u32_as_f32)
#define TEFF_FMA TEFF_PICK(fma, fmaf)
#define TEFF_ABS TEFF_PICK(fabs, fabsf)
#define TEFF_RINT TEFF_PICK(rint, rintf)
#define TEFF_SQRT TEFF_PICK(sqrt, sqrtf)
#define TEFF_SELECT TEFF_OWN(select)
#define TEFF_INF TEFF_C(INFINITY)
#define TEFF_FRACTION_BITS TEFF_PICK(52, 23)
#define TEFF_SIGN_BIT TEFF_PICK(63, 31)
#define TEFF_MIN_NORMAL TEFF_PICK(0x1p-1022, 0x1p-126f)

/* Adding this rounds a number to an integer, and leaves that integer in the low bits of the sum. */
#define TEFF_SHIFTER TEFF_PICK(0x1.8p52, 0x1.8p23f)

#include <teff/traits/math/arithmetic.inc>

#include <teff/traits/math/exp.inc>
#include <teff/traits/math/huge_angle.inc>
#include <teff/traits/math/log.inc>

#include <teff/traits/math/atan2.inc>
#include <teff/traits/math/pow.inc>
#include <teff/traits/math/trig.inc>

/* Where the widths are best served by different algorithms. */
#if TEFF_PICK(1, 0)
#include <teff/traits/math/double/cbrt.inc>
#include <teff/traits/math/double/exp.inc>
#include <teff/traits/math/double/log.inc>
#include <teff/traits/math/double/pieces.inc>
#include <teff/traits/math/double/trig.inc>

#include <teff/traits/math/double/bessel.inc>
#include <teff/traits/math/double/erf.inc>
#include <teff/traits/math/double/gamma.inc>
#else
#include <teff/traits/math/float/bessel.inc>
#include <teff/traits/math/float/cbrt.inc>
#include <teff/traits/math/float/exp.inc>
#include <teff/traits/math/float/gamma.inc>
#include <teff/traits/math/float/log.inc>
#include <teff/traits/math/float/trig.inc>

#include <teff/traits/math/float/erf.inc>
#endif

#include <teff/traits/math/inverse_hyperbolic.inc>

#undef TEFF_REAL
#undef TEFF_WORD
#undef TEFF_PAIR
#undef TEFF_API
#undef TEFF_OWN
#undef TEFF_C
#undef TEFF_BITS
#undef TEFF_FROM_BITS
#undef TEFF_FMA
#undef TEFF_ABS
#undef TEFF_RINT
#undef TEFF_SQRT
#undef TEFF_SELECT
#undef TEFF_INF
#undef TEFF_FRACTION_BITS
#undef TEFF_SIGN_BIT
#undef TEFF_MIN_NORMAL
#undef TEFF_SHIFTER
