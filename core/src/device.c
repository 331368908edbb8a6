/* teff_device_info. The kernel finds each trait by arithmetic, so it sees what the device does and not what the
   compiler's headers say: flushed subnormals, for instance. */
#include "pool.h"

#include <teff/core.h>
#include <teff/core/backend.h>

/* Both formats are measured through double, which holds each result of a float operation exactly. */
typedef enum { ADD, MULTIPLY, DIVIDE } operation;

TEFF_KERNEL double compute(bool single, double a, operation op, double b) {
  const volatile float x = (float)a, y = (float)b;
  const volatile double u = a, v = b;
  if (single) return op == ADD ? x + y : op == MULTIPLY ? x * y : x / y;
  return op == ADD ? u + v : op == MULTIPLY ? u * v : u / v;
}

/* floor(n log10(2)), for the digit counts and exponents of C's types. */
TEFF_KERNEL int decimal_digits(int n) { return n * 30103 / 100000; }

TEFF_KERNEL void measure_precision(bool single, teff_measured_real *t) {
  t->epsilon = 1;
  for (t->digits = 1; compute(single, 1, ADD, t->epsilon / 2) != 1; t->digits++) t->epsilon /= 2;
  t->digits10 = decimal_digits(t->digits - 1);
  t->max_digits10 = decimal_digits(t->digits) + 2;

  /* The radix is the gap between the first numbers that are more than 1 apart. */
  const double coarse = 2 / t->epsilon;
  double step = 1;
  while (compute(single, coarse, ADD, step) == coarse) step++;
  t->radix = (int)(compute(single, coarse, ADD, step) - coarse);

  t->round_error = 0;
  for (int eighths = 1; eighths < 8; eighths++) {
    const double error = (compute(single, 1, ADD, t->epsilon * eighths / 8) - 1) / t->epsilon - eighths / 8.0;
    teff_max_f64_update(&t->round_error, error < 0 ? -error : error);
  }
}

TEFF_KERNEL void measure_range(bool single, teff_measured_real *t) {
  double top = 1;
  for (t->max_exponent = 1; compute(single, top, MULTIPLY, 2) / 2 == top; t->max_exponent++) top *= 2;
  t->finite_max = compute(single, top, MULTIPLY, 2 - t->epsilon);
  t->finite_min = -t->finite_max;
  t->infinity = compute(single, top, MULTIPLY, 2);
  t->max_exponent10 = decimal_digits(t->max_exponent);
  const double invalid = compute(single, t->infinity, MULTIPLY, 0);
  t->has_quiet_NaN = invalid != invalid;

  /* A power of two is normal while its last digit still counts. */
  t->norm_min = 1;
  for (t->min_exponent = 1; compute(single, t->norm_min / 2, MULTIPLY, 1 + t->epsilon) > t->norm_min / 2;
       t->min_exponent--)
    t->norm_min /= 2;
  t->min_exponent10 = -decimal_digits(1 - t->min_exponent);

  t->denorm_min = t->norm_min;
  while (compute(single, t->denorm_min, DIVIDE, 2) > 0) t->denorm_min /= 2;

  /* LAPACK's safe minimum, as in Kokkos. */
  const double least = compute(single, 1, DIVIDE, t->finite_max);
  t->reciprocal_overflow_threshold =
      least < t->norm_min ? t->norm_min : compute(single, least, MULTIPLY, 1 + t->epsilon);
}

TEFF_KERNEL void describe_integer(teff_measured_integer *t, bool is_signed, int digits) {
  t->digits = digits;
  t->digits10 = decimal_digits(digits);
  t->finite_max = UINT64_MAX >> (64 - digits);
  t->finite_min = is_signed ? -(int64_t)t->finite_max - 1 : 0;
}

#define INTEGER_TYPES(X) \
  X(bool)                \
  X(char)                \
  X(signed char)         \
  X(unsigned char)       \
  X(short) X(unsigned short) X(int) X(unsigned int) X(long) X(unsigned long) X(long long) X(unsigned long long)

/* Counts the powers of two that T holds unchanged. */
#define MEASURE_INTEGER(T)                                                                          \
  {                                                                                                 \
    int digits = 0;                                                                                 \
    for (volatile uint64_t bit = 1; (T)bit > 0 && (uint64_t)(T)bit == bit; bit = bit * 2) digits++; \
    describe_integer(integer++, !((T)-1 > 0), digits);                                              \
  }
#define NAME_INTEGER(T) #T,

TEFF_KERNEL void measure_traits(teff_index i, teff_device_properties *out) {
  if (i < 2) {
    teff_measured_real *const real = i == 0 ? &out->f32 : &out->f64;
    measure_precision(i == 0, real);
    measure_range(i == 0, real);
  } else {
    teff_measured_integer *integer = out->integers;
    INTEGER_TYPES(MEASURE_INTEGER)
  }
}

static teff_status measure(const char *call, teff_device_properties *found) {
  void *measured = NULL;
  teff_status status = teff_impl_allocate(call, 1, sizeof *found, TEFF_DEVICE, true, &measured);
  if (!status) status = teff_parallel_for(measure_traits, teff_range(0, 3), (teff_device_properties *)measured);
  if (!status) status = teff_impl_copy(call, found, measured, sizeof *found);
  teff_impl_discard(measured);
  return status;
}

teff_status teff_device_info(teff_device_properties *properties) {
  static const char call[] = "teff_device_info";
  static const char *const names[TEFF_MEASURED_INTEGERS] = {INTEGER_TYPES(NAME_INTEGER)};
  if (!properties) return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the pointer is NULL", call);
  teff_impl_stream *stream = NULL;
  teff_status status = teff_impl_enter_stream(call, NULL, &stream);
  if (!status) status = teff_impl_refuse_in_graph(call, NULL);
  if (status) return status;

  teff_device_properties found;
  status = TEFF_IMPL_STEP(call, measure(call, &found));
  if (status) return status;
  teff_impl_backend_describe(stream, &found);
  found.scratch_bytes = teff_impl_pool_bytes(stream->device);

  for (int t = 0; t < TEFF_MEASURED_INTEGERS; t++) found.integers[t].name = names[t];
  *properties = found;
  return TEFF_OK;
}
