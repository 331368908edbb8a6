/* teff_kernel_fail: how a kernel, which returns no status, reports an error. */
#ifndef TEFF_CORE_FAILURE_H
#define TEFF_CORE_FAILURE_H

#include <teff/base/compiler.h>

#include <string.h>
#ifdef TEFF_IMPL_GPU_COMPILER
#include <stdio.h>
#endif

/* Makes the next wait return TEFF_ERROR_KERNEL, with a message that holds the calling function's name, the literal and
   the value, which is an integer or a floating-point number. Execution goes on. The first failure is the one kept. */
#define teff_kernel_fail(literal, value) teff_impl_fail(__func__, "" literal, TEFF_IMPL_FAIL_VALUE(value))

/* Longer names and literals are cut. */
enum { TEFF_IMPL_FAIL_FUNCTION_BYTES = 96, TEFF_IMPL_FAIL_TEXT_BYTES = 224 };

typedef enum { TEFF_IMPL_SIGNED, TEFF_IMPL_UNSIGNED, TEFF_IMPL_REAL } teff_impl_fail_value_kind;

typedef struct {
  uint64_t bits;
  teff_impl_fail_value_kind kind;
} teff_impl_fail_value;

TEFF_FUNCTION teff_impl_fail_value teff_impl_signed(int64_t value) {
  const teff_impl_fail_value number = {(uint64_t)value, TEFF_IMPL_SIGNED};
  return number;
}

TEFF_FUNCTION teff_impl_fail_value teff_impl_unsigned(uint64_t value) {
  const teff_impl_fail_value number = {value, TEFF_IMPL_UNSIGNED};
  return number;
}

TEFF_FUNCTION teff_impl_fail_value teff_impl_real(double value) {
  teff_impl_fail_value number = {0, TEFF_IMPL_REAL};
  memcpy(&number.bits, &value, sizeof value);
  return number;
}

/* Adding 0LL leaves one of four kinds of type, and each is told from the others by a constant expression. */
#define TEFF_IMPL_FAIL_VALUE(x) TEFF_IMPL_FAIL_VALUE_AS(__typeof__((x) + 0LL), x)
#define TEFF_IMPL_FAIL_VALUE_AS(T, x)              \
  ((T)0.5 > 0  ? teff_impl_real((double)(x))       \
   : (T)-1 > 0 ? teff_impl_unsigned((uint64_t)(x)) \
               : teff_impl_signed((int64_t)(x)))

/* A value as messages print it. */
typedef struct {
  char text[32];
} teff_impl_numeral;

TEFF_IMPL_BEGIN_C
teff_impl_numeral teff_impl_fail_numeral(teff_impl_fail_value value);
void teff_impl_fail_on_host(const char *function, const char *text, teff_impl_fail_value value) __attribute__((cold));
TEFF_IMPL_END_C

#if defined(TEFF_IMPL_DEVICE_PASS) && defined(TEFF_IMPL_KERNEL_FILE)
/* The backend defines it. The user's own CUDA and HIP files have nowhere to report to, and so must stop. */
TEFF_KERNEL void teff_impl_fail_on_device(const char *function, const char *text, teff_impl_fail_value value);
#endif

TEFF_FUNCTION void teff_impl_fail(const char *function, const char *text, teff_impl_fail_value value) {
#ifndef TEFF_IMPL_DEVICE_PASS
  teff_impl_fail_on_host(function, text, value);
#elif defined(TEFF_IMPL_KERNEL_FILE)
  teff_impl_fail_on_device(function, text, value);
#else
  (void)value;
  printf("%s failed: %s\n", function, text);
  TEFF_IMPL_TRAP();
#endif
}

#endif
