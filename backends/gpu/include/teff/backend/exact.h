/* Where a GPU block adds the terms of an exact reduction: 32-bit bins in shared memory, since those have the fastest
   atomics. The cost of a term does not depend on its value. */
#ifndef TEFF_BACKEND_EXACT_H
#define TEFF_BACKEND_EXACT_H

#include <teff/core/exact_limbs.h>
#include <teff/gpu/services.h>

enum {
  TEFF_IMPL_EXACT_THREADS = 256, /* the most in a block */
  TEFF_IMPL_DIGIT_BITS = 18,     /* the narrowest that cuts any term into four digits */
  TEFF_IMPL_EXACT_ROWS = 2046 / TEFF_IMPL_DIGIT_BITS + 4,
  TEFF_IMPL_EXACT_COLUMNS = 32, /* one for each memory bank */
  /* No bin overflows if each thread of a column empties it once in this many terms. */
  TEFF_IMPL_MOST_DEPOSITS = (1 << (31 - TEFF_IMPL_DIGIT_BITS)) / (TEFF_IMPL_EXACT_THREADS / TEFF_IMPL_EXACT_COLUMNS)
};

typedef struct teff_impl_exact_sink {
  teff_exact_f64 sum;
  int32_t bins[TEFF_IMPL_EXACT_ROWS][TEFF_IMPL_EXACT_COLUMNS];
} teff_impl_exact_sink;

#if defined(TEFF_IMPL_DEVICE_PASS) && defined(__cplusplus)
/* Other threads may go on adding meanwhile, so no barrier is needed. */
static __device__ __attribute__((noinline, unused)) void teff_impl_exact_empty_column(teff_impl_exact_sink *sink) {
  TEFF_IMPL_NO_UNROLL
  for (uint32_t row = 0; row < TEFF_IMPL_EXACT_ROWS; row++) {
    const int32_t digits = atomicExch(&sink->bins[row][threadIdx.x % TEFF_IMPL_EXACT_COLUMNS], 0);
    teff_impl_exact_add_at(&sink->sum, digits, row * TEFF_IMPL_DIGIT_BITS, true);
  }
}

/* Deposits `count` terms, which is a small constant. */
TEFF_IMPL_INLINE void teff_impl_exact_deposit(teff_impl_exact_relay *relay, const double *terms, uint32_t count) {
  teff_impl_exact_sink *const sink = relay->sink;
  if (__builtin_expect((relay->deposits += count) > TEFF_IMPL_MOST_DEPOSITS, 0)) {
    teff_impl_exact_empty_column(sink);
    relay->deposits = count;
  }
  const uint32_t bits = TEFF_IMPL_DIGIT_BITS, mask = (1u << bits) - 1, column = threadIdx.x % TEFF_IMPL_EXACT_COLUMNS;
  uint32_t largest = 0;
  TEFF_IMPL_UNROLL
  for (uint32_t n = 0; n < count; n++) {
    /* What an infinity or a NaN leaves in the bins is harmless, as it decides the result alone. */
    const teff_impl_exact_term term = teff_impl_exact_decode(terms[n]);
    const uint32_t row = term.position * ((1u << 16) / bits + 1) >> 16, shift = term.position - row * bits;
    const int64_t upper = term.significand >> (bits - shift);
    int32_t(*const rows)[TEFF_IMPL_EXACT_COLUMNS] = sink->bins + row;
    atomicAdd(&rows[0][column], (int32_t)((uint32_t)term.significand << shift & mask));
    atomicAdd(&rows[1][column], (int32_t)(upper & mask));
    atomicAdd(&rows[2][column], (int32_t)(upper >> bits & mask));
    atomicAdd(&rows[3][column], (int32_t)(upper >> 2 * bits));
    largest = term.position > largest ? term.position : largest;
  }
  if (__builtin_expect(largest <= 2045, 1)) return;
  uint32_t infinities = 0;
  TEFF_IMPL_UNROLL
  for (uint32_t n = 0; n < count; n++) infinities |= teff_impl_exact_decode(terms[n]).infinities;
  atomicOr(&sink->sum.infinities, infinities);
}
#elif defined(TEFF_IMPL_DEVICE_PASS)
TEFF_IMPL_INLINE void teff_impl_exact_deposit(teff_impl_exact_relay *relay, const double *terms, uint32_t count) {
  for (uint32_t n = 0; n < count; n++) teff_impl_service_deposit(relay, terms[n]);
}
#else
/* Host code never meets a relay, but must parse the kernels that use one. */
TEFF_IMPL_INLINE void teff_impl_exact_deposit(teff_impl_exact_relay *relay, const double *terms, uint32_t count) {
  (void)relay, (void)terms, (void)count;
}
#endif

TEFF_IMPL_INLINE void teff_impl_exact_pass_on(teff_impl_exact_relay *relay, double x) {
  teff_impl_exact_deposit(relay, &x, 1);
}

#endif
