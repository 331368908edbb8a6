/* Teff's <complex.h> and complex operators, against the host's for long double. Each part's worst error is printed. */
#include "harness.h"

#include <complex.h>
#include <float.h>
#include <math.h>
#include <stdio.h>

typedef long double complex wide;

typedef struct {
  const char *name;
  double limit;    /* in ulps of each part */
  bool by_modulus; /* or of the modulus */
  wide (*reference)(wide, wide);
  wide (*ours[2])(wide, wide); /* for double and for float */
} function;

#define DEVICE(name)                       \
  __extension__({                          \
    extern __typeof__(name) device_##name; \
    device_##name;                         \
  })
#define AS_WIDE(name, result)        \
  static wide name(wide z, wide w) { \
    (void)w;                         \
    return result;                   \
  }
#define UNARY(name)                                       \
  AS_WIDE(name##_reference, name##l(z))                   \
  AS_WIDE(name##_double, DEVICE(name)((double complex)z)) \
  AS_WIDE(name##_float, DEVICE(name##f)((float complex)z))
#define OPERATOR(name, Real, callee)           \
  Real complex callee(Real, Real, Real, Real); \
  AS_WIDE(name##_##Real, callee((Real)creall(z), (Real)cimagl(z), (Real)creall(w), (Real)cimagl(w)))

// clang-format off
UNARY(cabs) UNARY(cacos) UNARY(cacosh) UNARY(carg) UNARY(casin) UNARY(casinh) UNARY(catan) UNARY(catanh) UNARY(ccos)
UNARY(ccosh) UNARY(cexp) UNARY(cimag) UNARY(clog) UNARY(conj) UNARY(cproj) UNARY(creal) UNARY(csin) UNARY(csinh)
UNARY(csqrt) UNARY(ctan) UNARY(ctanh)

AS_WIDE(product_reference, z * w)
OPERATOR(product, double, device___muldc3)
OPERATOR(product, float, device___mulsc3)
AS_WIDE(quotient_reference, z / w)
OPERATOR(quotient, double, device___divdc3)
OPERATOR(quotient, float, device___divsc3)
AS_WIDE(cpow_reference, cpowl(z, w))
AS_WIDE(cpow_double, DEVICE(cpow)((double complex)z, (double complex)w))
AS_WIDE(cpow_float, DEVICE(cpowf)((float complex)z, (float complex)w))

#define ROW(name, limit, by_modulus) {#name, limit, by_modulus, name##_reference, {name##_double, name##_float}}
static const function unary[] = {
    ROW(cabs, 1, false),   ROW(carg, 1, false),   ROW(creal, 0, false), ROW(cimag, 0, false),  ROW(conj, 0, false),
    ROW(cproj, 0, false),  ROW(cexp, 4, false),   ROW(clog, 3, false),  ROW(csqrt, 3, false),  ROW(csin, 4, false),
    ROW(ccos, 4, false),   ROW(ctan, 7, false),   ROW(csinh, 4, false), ROW(ccosh, 4, false),  ROW(ctanh, 7, false),
    ROW(casin, 7, false),  ROW(cacos, 7, false),  ROW(catan, 5, false), ROW(casinh, 7, false), ROW(cacosh, 7, false),
    ROW(catanh, 5, false)};
static const function product = ROW(product, 2, true), quotient = ROW(quotient, 5, true), power = ROW(cpow, 4, true);
// clang-format on

static wide make(long double re, long double im) { return __builtin_complex(re, im); }
static long double rounded(long double x, bool single) { return single ? (float)x : (double)x; }

/* How far `got` is from `exact`, in ulps of `size`. Past the largest number, an infinity is right. */
static double ulps(long double got, long double exact, long double size, bool single) {
  if (isnan(got) || isnan(exact)) return isnan(got) && isnan(exact) ? 0 : HUGE_VAL;
  if (got == exact || (isinf(got) && got == rounded(exact, single))) return 0;
  const int least = single ? FLT_MIN_EXP : DBL_MIN_EXP, exponent = size == 0 || isinf(size) ? least : ilogbl(size) + 1;
  return (double)ldexpl(fabsl(got - exact),
                        (single ? FLT_MANT_DIG : DBL_MANT_DIG) - (exponent < least ? least : exponent));
}

/* Fails if the error, divided by `allowance`, is over the limit. */
static double error_of(const function *f, bool single, wide z, wide w, double allowance) {
  const wide got = f->ours[single](z, w), exact = f->reference(z, w);
  const double re = ulps(creall(got), creall(exact), f->by_modulus ? cabsl(exact) : creall(exact), single);
  const double im = ulps(cimagl(got), cimagl(exact), f->by_modulus ? cabsl(exact) : cimagl(exact), single);
  const double error = fmax(re, im) / allowance;
  if (!(error <= (single && !f->by_modulus ? fmin(f->limit, 1) : f->limit)))
    ck_abort_msg("%s%s of %a%+ai and %a%+ai is %a%+ai, and not %La%+Lai: %g ulps", f->name, single ? "f" : "",
                 (double)creall(z), (double)cimagl(z), (double)creall(w), (double)cimagl(w), (double)creall(got),
                 (double)cimagl(got), creall(exact), cimagl(exact), error);
  return error;
}

static double signed_power(uint64_t bits, int octaves) {
  const double fraction = teff_u64_as_f64((bits & 0x800FFFFFFFFFFFFFu) | teff_f64_as_u64(1));
  return ldexp(fraction, (int)(scramble(bits) % (uint64_t)(2 * octaves)) - octaves);
}

/* In turn: moderate parts, parts of any size, and points beside the unit circle, 1, i, and the edge of overflow. */
static wide sample(uint64_t i, bool single) {
  const int all = single ? 150 : 1075, most = single ? 88 : 709;
  const uint64_t a = scramble(2 * i), b = scramble(2 * i + 1);
  const double x = signed_power(a, 4), y = signed_power(b, 4), small = ldexp(x, -(int)(a % 70));
  const double tiny = ldexp(y, -(int)(b % (uint64_t)(i % 3 ? 70 : all))), edge = copysign(most, x) + x;
  const wide choices[] = {make(x, y),
                          make(signed_power(a, 70), signed_power(b, 70)),
                          make(signed_power(a, all), signed_power(b, all)),
                          make(cos(y) * (1 + small), sin(y)),
                          make(copysign(1, y) + small, tiny),
                          make(tiny, copysign(1, y) + small),
                          make(edge, tiny),
                          make(y, edge)};
  const wide z = choices[i % (sizeof choices / sizeof *choices)];
  const wide kept = make(rounded(creall(z), single), rounded(cimagl(z), single));
  return isinf(cabsl(kept)) ? 1 : kept;
}

static void report(const function *f, const double worst[2]) {
  printf("%-8s %.2f %.2f\n", f->name, worst[0], worst[1]);
}

TEST_EACH(errors_of_functions, 0, sizeof unary / sizeof *unary) {
  double worst[2] = {0, 0};
  for (uint64_t i = 0; i < SAMPLES; i++)
    for (int single = 0; single < 2; single++)
      worst[single] = fmax(worst[single], error_of(&unary[_i], single, sample(i, single), 0, 1));
  report(&unary[_i], worst);
}

TEST_EACH(errors_of_two_arguments, 0, 3) {
  const function *const f = _i == 0 ? &product : _i == 1 ? &quotient : &power;
  double worst[2] = {0, 0};
  for (uint64_t i = 0; i < SAMPLES; i++)
    for (int single = 0; single < 2; single++) {
      const wide z = sample(i, single), w = sample(scramble(i) >> 2, single);
      /* A product's terms may overflow where its parts do not, and a power magnifies the error of its logarithm. */
      const double growth = f == &power ? (double)cabsl(w * clogl(z)) : 0;
      if (f != &quotient && isinf(rounded(2 * cabsl(f->reference(z, w)), single))) continue;
      if (growth < 1000) worst[single] = fmax(worst[single], error_of(f, single, z, w, single ? 1 : 1 + growth));
    }
  report(f, worst);
}

static const double specials[] = {0, -0.0, 0.5, -0.5, 1, -1, 2, -2, 4, -4, INFINITY, -INFINITY, NAN};
enum { SPECIALS = sizeof specials / sizeof *specials };

static wide special(int n) { return make(specials[n % SPECIALS], specials[n / SPECIALS % SPECIALS]); }

/* Annex G leaves open the signs of a result whose argument has a NaN, and of a sine or cosine of infinity. */
TEST_EACH(special_values_of_functions, 0, sizeof unary / sizeof *unary) {
  const function *const f = &unary[_i];
  for (int n = 0; n < SPECIALS * SPECIALS; n++)
    for (int single = 0; single < 2; single++) {
      const wide z = special(n), got = f->ours[single](z, 0), exact = f->reference(z, 0);
      const bool open = isnan(creall(z)) || isnan(cimagl(z)) || isnan(creall(exact)) || isnan(cimagl(exact)) ||
                        (isinf(creall(z)) && isinf(cimagl(z)) && (creall(exact) == 0 || cimagl(exact) == 0) &&
                         f->reference != catan_reference && f->reference != catanh_reference);
      const long double parts[2][2] = {{creall(got), creall(exact)}, {cimagl(got), cimagl(exact)}};
      for (int part = 0; part < 2; part++) {
        const long double ours = parts[part][0], theirs = parts[part][1];
        if (ulps(fabsl(ours), fabsl(theirs), theirs, single) > f->limit ||
            (!open && !signbit(ours) != !signbit(theirs)))
          ck_abort_msg("%s(%Lg%+Lgi) is %Lg%+Lgi, and not %Lg%+Lgi", f->name, creall(z), cimagl(z), creall(got),
                       cimagl(got), creall(exact), cimagl(exact));
      }
    }
}

/* Annex G asks only whether a result is infinite, zero or neither. */
static int kind_of(wide z) { return isinf(creall(z)) || isinf(cimagl(z)) ? FP_INFINITE : fpclassify(cabsl(z)); }

TEST_EACH(special_values_of_operators, 0, 2) {
  const function *const f = _i ? &quotient : &product;
  for (int n = 0; n < SPECIALS * SPECIALS * SPECIALS * SPECIALS; n++)
    for (int single = 0; single < 2; single++) {
      const wide z = special(n), w = special(n / SPECIALS / SPECIALS);
      if (kind_of(f->ours[single](z, w)) != kind_of(f->reference(z, w)))
        ck_abort_msg("the %s of %Lg%+Lgi and %Lg%+Lgi is of the wrong kind", f->name, creall(z), cimagl(z), creall(w),
                     cimagl(w));
    }
}

TEST(powers_of_zero_and_to_zero) {
  ck_assert(cpow_double(0, 2) == 0 && cpow_double(0, make(0.5, 3)) == 0 && isinf(creall(cpow_double(0, -1))));
  ck_assert(cpow_double(0, 0) == 1 && cpow_float(make(3, INFINITY), 0) == 1);
}
