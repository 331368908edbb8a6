/* The C library of kernels in device sources, against the host's. */
#define _POSIX_C_SOURCE 200809L
#include "harness.h"

#include <float.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define DEVICE(name)                       \
  __extension__({                          \
    extern __typeof__(name) device_##name; \
    device_##name;                         \
  })

static bool same(double a, double b) { return teff_f64_as_u64(a) == teff_f64_as_u64(b) || (isnan(a) && isnan(b)); }

#define AGREE(name, ...)                                                     \
  if (!same((double)DEVICE(name)(__VA_ARGS__), (double)(name)(__VA_ARGS__))) \
  ck_abort_msg(#name " differs for x = %a, y = %a and shift = %d", (double)x, (double)y, shift)

/* Some libraries give a remainder of zero either sign, where IEEE 754 gives it that of x. */
#define COMPARE(Real, f)                                                                                         \
  static void compare##f(Real x, Real y, int shift) {                                                            \
    AGREE(fmod##f, x, y);                                                                                        \
    AGREE(fdim##f, x, y);                                                                                        \
    AGREE(nextafter##f, x, y);                                                                                   \
    AGREE(ldexp##f, x, shift);                                                                                   \
    AGREE(scalbn##f, x, shift);                                                                                  \
    AGREE(logb##f, x);                                                                                           \
    AGREE(nan##f, "");                                                                                           \
    AGREE(__fpclassify##f, x);                                                                                   \
    AGREE(__finite##f, x);                                                                                       \
    AGREE(__isinf##f, x);                                                                                        \
    const Real rest = remainder##f(x, y);                                                                        \
    Real wholes[2];                                                                                              \
    int exponents[2];                                                                                            \
    if (!same(DEVICE(remainder##f)(x, y), rest == 0 ? copysign##f(0, x) : rest) ||                               \
        !same(DEVICE(modf##f)(x, &wholes[0]), modf##f(x, &wholes[1])) || !same(wholes[0], wholes[1]) ||          \
        !same(DEVICE(frexp##f)(x, &exponents[0]), frexp##f(x, &exponents[1])) || exponents[0] != exponents[1] || \
        !DEVICE(__isnan##f)(x) != !isnan(x) || !DEVICE(__signbit##f)(x) != !signbit(x))                          \
      ck_abort_msg("the parts of x = %a, or its remainder by %a, differ", (double)x, (double)y);                 \
  }
COMPARE(double, )
COMPARE(float, f)

static void compare_both(double x, double y, int shift) {
  compare(x, y, shift);
  comparef((float)x, (float)y, shift);
}

TEST(special_numbers) {
  const double sizes[] = {
      0, DBL_TRUE_MIN, 3 * DBL_TRUE_MIN, DBL_MIN, FLT_TRUE_MIN, 3 * FLT_TRUE_MIN, FLT_MIN,  0.1, 0.5, 1, 1.5, 2, 2.5,
      3, 0x1p52,       0x1p53 - 1,       FLT_MAX, DBL_MAX / 2,  DBL_MAX,          INFINITY, NAN};
  const int shifts[] = {INT_MIN, -2100, -1075, -1074, -150, -1, 0, 1, 128, 1024, 2097, INT_MAX};
  const size_t count = 2 * sizeof sizes / sizeof *sizes;
  for (size_t i = 0; i < count; i++)
    for (size_t j = 0; j < count; j++)
      compare_both(i % 2 ? -sizes[i / 2] : sizes[i / 2], j % 2 ? -sizes[j / 2] : sizes[j / 2],
                   shifts[j % (sizeof shifts / sizeof *shifts)]);
}

TEST(random_numbers) {
  for (uint64_t i = 0; i < 20000; i++) {
    const uint64_t a = scramble(3 * i), b = scramble(3 * i + 1), c = scramble(3 * i + 2);
    const double x = teff_u64_as_f64(a), near = x * ldexp((double)(b >> 11), -(int)(c % 120));
    compare(x, teff_u64_as_f64(b), (int)(c % 4400) - 2200);
    compare(x, near, -1022 - (int)(c % 60) - (int)(a >> 52 & 0x7FF) + 1023);
    comparef(teff_u32_as_f32((uint32_t)a), teff_u32_as_f32((uint32_t)b), (int)(c % 600) - 300);
    /* Whole multiples and their neighbours, whose quotients round up to a whole number. */
    const double step = ldexp((double)(b >> 11), -50), multiple = step * (double)(a >> c % 64);
    compare_both(nextafter(multiple, c >> 63 ? 0 : multiple), step, 0);
    compare_both((double)(int8_t)a / 2, (double)(int8_t)b, -1074);
  }
}

#define COMPARE_INTEGERS(prefix, n, d)                                                                              \
  ck_assert(DEVICE(prefix##abs)(n) == prefix##abs(n) && DEVICE(prefix##div)(n, d).quot == prefix##div(n, d).quot && \
            DEVICE(prefix##div)(n, d).rem == prefix##div(n, d).rem)

TEST(integers) {
  for (uint64_t i = 0; i < 200; i++) {
    const long n = (long)scramble(i), d = (int16_t)scramble(i + 1000) | 1;
    COMPARE_INTEGERS(, (int)n, (int)d);
    COMPARE_INTEGERS(l, n, d);
    COMPARE_INTEGERS(ll, n, d);
    COMPARE_INTEGERS(imax, n, d);
  }
}

enum { LETTERS = 8, ROOM = 3 * LETTERS };

/* Few letters, so that texts match and end often. One is negative as a char. */
static void make_text(char text[LETTERS + 1], uint64_t bits) {
  for (int i = 0; i < LETTERS; i++) text[i] = "aaabb\xE9\xE9"[bits >> 3 * i & 7];
  text[LETTERS] = 0;
}

static int sign(int n) { return (n > 0) - (n < 0); }

#define EQUAL(name, ...) (DEVICE(name)(__VA_ARGS__) == (name)(__VA_ARGS__))
#define ORDERED(name, ...) (sign(DEVICE(name)(__VA_ARGS__)) == sign((name)(__VA_ARGS__)))
#define WRITTEN(name, ...)                                                     \
  __extension__({                                                              \
    char ours[ROOM], theirs[ROOM];                                             \
    memcpy(memset(ours, '#', ROOM), a, sizeof a);                              \
    (name)(memcpy(theirs, ours, ROOM), __VA_ARGS__);                           \
    DEVICE(name)(ours, __VA_ARGS__) == ours &&memcmp(ours, theirs, ROOM) == 0; \
  })

TEST(strings) {
  for (uint64_t i = 0; i < 5000; i++) {
    char a[LETTERS + 1], b[LETTERS + 1];
    make_text(a, scramble(2 * i));
    make_text(b, scramble(2 * i + 1));
    const size_t most = i % sizeof a;
    const int letter = (unsigned char)b[most] + (i % 2 ? 0 : -256);
    if (!(ORDERED(memcmp, a, b, most) && ORDERED(strcmp, a, b) && ORDERED(strncmp, a, b, most)))
      ck_abort_msg("'%s' and '%s' are ordered differently", a, b);
    if (!(EQUAL(strlen, a) && EQUAL(strnlen, a, most) && EQUAL(memchr, a, letter, most) && EQUAL(strchr, a, letter) &&
          EQUAL(strrchr, a, letter) && EQUAL(strstr, a, b + most) && EQUAL(strspn, a, b + most) &&
          EQUAL(strcspn, a, b + most) && EQUAL(strpbrk, a, b + most)))
      ck_abort_msg("a search of '%s' for '%s' differs", a, b + most);
    // NOLINTNEXTLINE(clang-analyzer-security.insecureAPI.strcpy)
    if (!(WRITTEN(strcpy, b) && WRITTEN(strncpy, b, most) && WRITTEN(strcat, b) && WRITTEN(strncat, b, most)))
      ck_abort_msg("a copy of '%s' over '%s' differs", b, a);
  }
}
