/* teff_scatter_add on a GPU: atomic additions to one of a few copies of the windows. */
#ifndef TEFF_ALGORITHMS_SCATTER_GPU_H
#define TEFF_ALGORITHMS_SCATTER_GPU_H

#include <teff/algorithms/scatter_sums.h>

#ifndef TEFF_BACKEND_OPENMP

/* For an x whose exponent is `shift` above the base. */
TEFF_IMPL_INLINE teff_impl_window teff_impl_window_term(double x, uint32_t shift) {
  const int64_t bits = teff_f64_as_i64(x), sign = bits >> 63, one = INT64_C(1) << 52;
  const int64_t significand = (((bits & (one - 1)) | one) ^ sign) - sign;
  const teff_impl_window term = {
      (int64_t)((uint64_t)significand << shift & ~UINT64_C(0) >> (64 - TEFF_IMPL_WINDOW_BITS)),
      significand >> (TEFF_IMPL_WINDOW_BITS - shift)};
  return term;
}

#ifdef TEFF_IMPL_NVIDIA_PASS
/* The cache counts the sectors that each instruction touches. So two neighbouring threads add the even one's window in
   one instruction, and the odd one's in another, which costs no more than a double's atomic addition would. */
TEFF_IMPL_INLINE teff_impl_window teff_impl_window_add_in_pairs(teff_impl_window *window, teff_impl_window term) {
  typedef unsigned long long word;
  uint32_t lane;
  __asm__("mov.u32 %0, %%laneid;" : "=r"(lane));
  const uint32_t here = __activemask(), partner = here >> (lane ^ 1) & 1 ? lane ^ 1 : lane;
  const bool odd = lane & 1;
  /* Each adds one half of its own term, and the other half of its partner's; a thread alone is its own partner. */
  word *const own = (word *)window + odd;
  word *const other = (word *)__shfl_sync(here, (word)own ^ sizeof(word), (int)partner);
  const word kept = (word)(odd ? term.high : term.low);
  const word taken = __shfl_sync(here, (word)(odd ? term.low : term.high), (int)partner);
  word *const first = odd ? other : own, *const second = odd ? own : other;
  __builtin_assume(__isGlobal(first));
  __builtin_assume(__isGlobal(second));
  const word at_first = atomicAdd(first, odd ? taken : kept), at_second = atomicAdd(second, odd ? kept : taken);
  const word returned = __shfl_sync(here, odd ? at_first : at_second, (int)partner);
  const teff_impl_window before = {(int64_t)(odd ? returned : at_first), (int64_t)(odd ? at_second : returned)};
  return before;
}
#endif

/* Gives what the window held. */
TEFF_IMPL_INLINE teff_impl_window teff_impl_window_atomic_add(teff_impl_window *window, teff_impl_window term) {
#ifdef TEFF_IMPL_NVIDIA_PASS
  return teff_impl_window_add_in_pairs(window, term);
#else
  const teff_impl_window before = {teff_atomic_add(&window->low, term.low), teff_atomic_add(&window->high, term.high)};
  return before;
#endif
}

/* Picks one add in 4096, by a hash of what it found in the cell, which differs even among equal terms. */
TEFF_IMPL_INLINE bool teff_impl_is_polled(teff_index cell, int64_t held) {
  return (uint64_t)(held ^ ~cell) * UINT64_C(0x9E3779B97F4A7C15) >> 52 == 0;
}

/* Any choice is right. A device source cannot ask which thread it is, and goes by the term. */
TEFF_IMPL_INLINE uint32_t teff_impl_window_copy(const teff_scatter *s, double x) {
#if defined(TEFF_IMPL_DEVICE_PASS) && defined(TEFF_IMPL_GPU_COMPILER)
  (void)x;
  return (blockIdx.x + blockIdx.y + threadIdx.x / 32) & (s->impl_copies - 1);
#else
  return (uint32_t)(teff_f64_as_u64(x) * UINT64_C(0x9E3779B97F4A7C15) >> 52) & (s->impl_copies - 1);
#endif
}

/* The rare cases are out of line, as a kernel may add in many places. */
#define TEFF_IMPL_RARE static __attribute__((noinline, unused)) TEFF_IMPL_DEVICE

/* The window's base if the term is yet to be added there after all, and otherwise 0. */
TEFF_IMPL_RARE uint32_t teff_impl_scatter_outside(teff_impl_scatter_state *state, teff_index cell, double x) {
  if (teff_impl_scatter_lacks(state, cell)) return 0;
  const uint32_t base = teff_impl_window_settle(&state->self, x);
  if (teff_impl_biased_exponent(x) - base < TEFF_IMPL_WINDOW_EXPONENTS) return base;
  if (teff_impl_is_polled(cell, teff_impl_scatter_miss(&state->self, cell, x))) teff_impl_scatter_vote(&state->self, x);
  return 0;
}

TEFF_IMPL_RARE void teff_impl_scatter_overflow(teff_impl_scatter_state *state, teff_index cell, uint32_t base,
                                               int64_t wraps) {
  teff_impl_window_overflow(&state->self, cell, base, wraps);
}

TEFF_KERNEL void teff_impl_scatter_add(teff_scatter s, teff_index cell, double x) {
  const bool exists = (uint64_t)cell < (uint64_t)s.cells;
  const uint32_t exponent = teff_impl_biased_exponent(x);
  uint32_t base = s.cells ? teff_impl_window_base(&s) : 0;
  if (__builtin_expect(!exists || exponent - base >= TEFF_IMPL_WINDOW_EXPONENTS, 0)) {
    base = exists && teff_f64_as_u64(x) << 1 == 0 ? 0 : teff_impl_scatter_outside(s.impl_state, cell, x);
    if (!base) return;
  }
  teff_impl_window *const window = s.impl_windows + teff_impl_window_copy(&s, x) * s.impl_stride + cell;
  const teff_impl_window term = teff_impl_window_term(x, exponent - base);
  const teff_impl_window before = teff_impl_window_atomic_add(window, term);
  /* Whoever wraps an integer carries for it. */
  int64_t wraps = teff_impl_wraps(before.high, term.high);
  if (teff_impl_wraps(before.low, term.low)) {
    const int64_t carry = 1 << (64 - TEFF_IMPL_WINDOW_BITS);
    wraps += teff_impl_wraps(teff_atomic_add(&window->high, carry), carry);
  }
  if (__builtin_expect(wraps != 0, 0)) teff_impl_scatter_overflow(s.impl_state, cell, base, wraps);
  if (teff_impl_is_polled(cell, before.low ^ before.high)) teff_impl_scatter_vote(&s, x);
}

#endif
#endif
