/* How a teff_scatter holds its sums, and the arithmetic that all backends share.

   A cell's sum is exact, and has two parts. Most terms go to its window, two integers in one memory sector, which takes
   55 exponents. The rest spill into the limbs of a teff_exact_f64, which lie in planes so that only those in use take
   up the cache. Since nothing is rounded, the window's place and the number of its copies change only the speed. */
#ifndef TEFF_ALGORITHMS_SCATTER_SUMS_H
#define TEFF_ALGORITHMS_SCATTER_SUMS_H

#include <teff/base/config.h>
#include <teff/core/exact_limbs.h>
#include <teff/core/failure.h>

enum {
  TEFF_IMPL_WINDOW_EXPONENTS = 55,
  TEFF_IMPL_WINDOW_BITS = 56,
  TEFF_IMPL_HIGHEST_WINDOW = 2047 - TEFF_IMPL_WINDOW_BITS,
  TEFF_IMPL_NO_WINDOW = 4096,   /* so high that every term misses it */
  TEFF_IMPL_VOTE_EXPONENTS = 8, /* that share a count */
  TEFF_IMPL_VOTE_COUNTS = 2048 / TEFF_IMPL_VOTE_EXPONENTS,
  TEFF_IMPL_INFINITY_MARKS = TEFF_IMPL_LIMBS /* the marks' first bit that stands for no limb */
};

/* (low + high 2^56) 2^(base - 1075), where `base` is the lowest biased exponent that the window takes. A CPU has an
   addition with carry, and so keeps `low` at the top of its word. */
typedef struct {
  TEFF_IMPL_ALIGNAS(16) int64_t low;
  int64_t high;
} teff_impl_window;

/* Sums that kernels add to. Pass it by value; copies refer to the same sums. Fields other than `cells` are private. */
typedef struct teff_scatter {
  teff_index cells;
  struct teff_impl_scatter_state *impl_state;
  teff_impl_window *impl_windows;
  uint64_t *impl_marks; /* for each cell, a bit for each limb in use, and then its infinities */
  int64_t *impl_limbs;
  teff_index impl_stride; /* between copies of the windows */
  uint64_t impl_serial;
  uint32_t impl_copies;
} teff_scatter;

typedef struct teff_impl_scatter_state {
  uint32_t place; /* TEFF_IMPL_NO_WINDOW less the base; once set, it is fixed until the sums are taken */
  uint32_t spilled, failed;
  teff_scatter self; /* for the functions that are out of line, so that a kernel's handle stays in registers */
  TEFF_IMPL_ALIGNAS(64) uint32_t votes[TEFF_IMPL_VOTE_COUNTS]; /* a sample of the terms' exponents */
} teff_impl_scatter_state;

#ifdef TEFF_BACKEND_OPENMP
/* Zeroes a plane of limbs at its first use, so that the others take no memory. */
TEFF_IMPL_BEGIN_C
void teff_impl_scatter_open_plane(const teff_scatter *s, uint32_t k);
TEFF_IMPL_END_C
#endif

/* Reads a word that changes rarely, where an old value does no harm. A GPU's atomic load would pass its cache by. */
#ifdef TEFF_IMPL_DEVICE_PASS
#define TEFF_IMPL_GLANCE(pointer) (*(pointer))
#else
#define TEFF_IMPL_GLANCE(pointer) teff_atomic_load(pointer)
#endif

TEFF_IMPL_INLINE uint32_t teff_impl_window_base(const teff_scatter *s) {
  return TEFF_IMPL_NO_WINDOW - TEFF_IMPL_GLANCE(&s->impl_state->place);
}

TEFF_IMPL_INLINE uint32_t teff_impl_window_place(int base) {
  return (uint32_t)(TEFF_IMPL_NO_WINDOW - (base < 1                          ? 1
                                           : base > TEFF_IMPL_HIGHEST_WINDOW ? TEFF_IMPL_HIGHEST_WINDOW
                                                                             : base));
}

TEFF_IMPL_INLINE uint32_t teff_impl_biased_exponent(double x) { return (uint32_t)(teff_f64_as_u64(x) << 1 >> 53); }

/* 1 or -1 if adding `value` took an integer past that end, and otherwise 0. */
TEFF_IMPL_INLINE int64_t teff_impl_wraps(int64_t before, int64_t value) {
  const int64_t after = (int64_t)((uint64_t)before + (uint64_t)value);
  return ((before ^ after) & (value ^ after)) >= 0 ? 0 : value < 0 ? -1 : 1;
}

TEFF_IMPL_INLINE void teff_impl_scatter_vote(const teff_scatter *s, double x) {
  teff_atomic_add(&s->impl_state->votes[teff_impl_biased_exponent(x) / TEFF_IMPL_VOTE_EXPONENTS], 1);
}

TEFF_IMPL_INLINE void teff_impl_scatter_mark(const teff_scatter *s, teff_index cell, uint64_t marks) {
  if ((TEFF_IMPL_GLANCE(&s->impl_marks[cell]) & marks) == marks) return;
  teff_atomic_or(&s->impl_marks[cell], marks);
  if (!TEFF_IMPL_GLANCE(&s->impl_state->spilled)) teff_atomic_store(&s->impl_state->spilled, 1);
}

/* Adds value 2^(position - 1074) to the cell's limbs, where whoever wraps one carries for it. Gives a mix of what they
   held. */
TEFF_IMPL_INLINE int64_t teff_impl_scatter_spill(const teff_scatter *s, teff_index cell, int64_t value,
                                                 uint32_t position) {
  const uint32_t shift = position % TEFF_IMPL_LIMB_BITS;
  int64_t held = 0, next = value >> (TEFF_IMPL_LIMB_BITS - shift);
  value = (int64_t)((uint64_t)value << shift) & TEFF_IMPL_LIMB_MASK;
  TEFF_IMPL_NO_UNROLL
  for (uint32_t k = position / TEFF_IMPL_LIMB_BITS; (value || next) && k < TEFF_IMPL_LIMBS;
       k++, value = next, next = 0) {
    if (!value) continue;
#ifdef TEFF_BACKEND_OPENMP
    teff_impl_scatter_open_plane(s, k);
#endif
    teff_impl_scatter_mark(s, cell, UINT64_C(1) << k);
    const int64_t before = teff_atomic_add(&s->impl_limbs[k * s->cells + cell], value);
    next += teff_impl_wraps(before, value) * (1 << (64 - TEFF_IMPL_LIMB_BITS));
    held ^= before;
  }
  return held;
}

/* The window's high integer has wrapped, by 1 or -1 times 2^64. */
TEFF_IMPL_INLINE void teff_impl_window_overflow(const teff_scatter *s, teff_index cell, uint32_t base, int64_t wraps) {
  teff_impl_scatter_spill(s, cell, wraps, base - 1 + TEFF_IMPL_WINDOW_BITS + 64);
}

/* The window's base. The first term of all places it, with more room below than above. */
TEFF_IMPL_INLINE uint32_t teff_impl_window_settle(const teff_scatter *s, double x) {
  const uint32_t known = teff_impl_window_base(s);
  if (known != TEFF_IMPL_NO_WINDOW) return known;
  uint32_t *const place = &s->impl_state->place;
  const uint32_t wish = teff_impl_window_place((int)teff_impl_biased_exponent(x) - 36), seen = teff_atomic_load(place);
  const uint32_t found = seen ? seen : teff_atomic_compare_exchange(place, 0, wish);
  return TEFF_IMPL_NO_WINDOW - (found ? found : wish);
}

/* Adds a term that lies outside the window. Gives a mix of what the limbs held. */
TEFF_IMPL_INLINE int64_t teff_impl_scatter_miss(const teff_scatter *s, teff_index cell, double x) {
  const teff_impl_exact_term term = teff_impl_exact_decode(x);
  if (term.infinities) teff_impl_scatter_mark(s, cell, (uint64_t)term.infinities << TEFF_IMPL_INFINITY_MARKS);
  return teff_impl_scatter_spill(s, cell, term.infinities ? 0 : term.significand, term.position);
}

/* Fails the kernel if so. */
TEFF_IMPL_INLINE bool teff_impl_scatter_lacks(teff_impl_scatter_state *state, teff_index cell) {
  if (state && (uint64_t)cell < (uint64_t)state->self.cells) return false;
  if (state) teff_atomic_store(&state->failed, 1);
  teff_impl_fail("teff_scatter_add", state ? "the scatter has no cell" : "the scatter is not created, and has no cell",
                 teff_impl_signed(cell));
  return true;
}

#endif
