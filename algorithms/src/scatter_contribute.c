/* Rounding a teff_scatter's sums, and readying it for the next. */
#include "scatter.h"

#include <teff/core.h>
#include <teff/core/array.h>
#include <teff/core/node.h>
#include <teff/core/step.h>

TEFF_KERNEL uint32_t copies_in_use(const teff_scatter *s) {
#ifdef TEFF_BACKEND_OPENMP
  return s->impl_copies == 1 ? 1 : 1 + crew_size(crew_of(s));
#else
  return s->impl_copies;
#endif
}

TEFF_KERNEL teff_impl_window read_window(const teff_impl_window *window) {
  teff_impl_window w = *window;
#ifdef TEFF_BACKEND_OPENMP
  w.low = (int64_t)((uint64_t)w.low >> (64 - TEFF_IMPL_WINDOW_BITS));
#endif
  return w;
}

/* The sum of a cell's windows: low + high 2^56 + top 2^112, with the first two from 0 to 2^56 - 1. */
typedef struct {
  uint64_t low, high;
  int64_t top;
} window_sum;

TEFF_KERNEL void add_window(window_sum *sum, teff_impl_window w) {
  const int bits = TEFF_IMPL_WINDOW_BITS;
  const uint64_t mask = (UINT64_C(1) << bits) - 1, low = sum->low + ((uint64_t)w.low & mask);
  const int64_t high = (int64_t)(sum->high + ((uint64_t)w.high & mask) + (low >> bits)) + (w.low >> bits);
  sum->low = low & mask;
  sum->high = (uint64_t)high & mask;
  sum->top += (w.high >> bits) + (high >> bits);
}

/* Sums a cell's windows, and empties them. */
TEFF_KERNEL window_sum take_windows(const teff_scatter *s, teff_index cell) {
  enum { AT_ONCE = 16 }; /* a GPU's thread would otherwise wait for each copy in turn */
  const uint32_t copies = copies_in_use(s);
  teff_impl_window *const windows = s->impl_windows + cell;
  window_sum sum = {0, 0, 0};
  uint64_t any = 0;
  uint32_t c = 0;
#ifndef TEFF_BACKEND_OPENMP
  TEFF_IMPL_NO_UNROLL
  for (; c + AT_ONCE <= copies; c += AT_ONCE) {
    teff_impl_window some[AT_ONCE];
    for (uint32_t n = 0; n < AT_ONCE; n++) some[n] = read_window(windows + (c + n) * s->impl_stride);
    for (uint32_t n = 0; n < AT_ONCE; n++) add_window(&sum, some[n]), any |= (uint64_t)(some[n].low | some[n].high);
  }
#endif
  for (; c < copies; c++) {
    const teff_impl_window w = read_window(windows + c * s->impl_stride);
    add_window(&sum, w);
    any |= (uint64_t)(w.low | w.high);
  }
  const teff_impl_window empty = {0, 0};
  for (c = 0; any && c < copies; c++) windows[c * s->impl_stride] = empty;
  return sum;
}

/* Takes a cell's limbs too, in a sum of full width. */
static __attribute__((noinline)) TEFF_IMPL_DEVICE double take_slowly(const teff_scatter *s, teff_index cell,
                                                                     window_sum windows) {
  teff_exact_f64 sum;
  teff_impl_exact_zero(&sum);
  const uint64_t marks = s->impl_marks[cell];
  s->impl_marks[cell] = 0;
  sum.infinities = (uint32_t)(marks >> TEFF_IMPL_INFINITY_MARKS);
  int first = TEFF_IMPL_LIMBS, last = 0; /* of the limbs in use */
  TEFF_IMPL_NO_UNROLL
  for (uint64_t left = marks & ((UINT64_C(1) << TEFF_IMPL_LIMBS) - 1); left; left &= left - 1) {
    last = (int)teff_impl_biased_exponent((double)(int64_t)(left & -left)) - 1023;
    if (last < first) first = last;
    sum.limb[last] = s->impl_limbs[last * s->cells + cell];
    s->impl_limbs[last * s->cells + cell] = 0;
  }
  const uint32_t position = teff_impl_window_base(s) - 1;
  const int64_t parts[] = {(int64_t)windows.low, (int64_t)windows.high, windows.top};
  for (uint32_t n = 0; n < 3; n++) {
    if (!parts[n]) continue;
    const uint32_t at = position + n * TEFF_IMPL_WINDOW_BITS;
    const int k = (int)(at / TEFF_IMPL_LIMB_BITS);
    teff_impl_exact_add_at(&sum, parts[n], at, false);
    if (k < first) first = k;
    if (k + 1 > last) last = k + 1;
  }
  /* One more may have taken a carry. */
  return teff_impl_exact_round(&sum, first, last + 2 < TEFF_IMPL_LIMBS ? last + 2 : TEFF_IMPL_LIMBS);
}

TEFF_KERNEL double power_of_two(int exponent) { return teff_u64_as_f64((uint64_t)(exponent + 1023) << 52); }

/* The double nearest to (high 2^56 + low) 2^exponent, for a low below 2^56. Only the conversion rounds, since a sum of
   doubles that is subnormal is a double. */
TEFF_KERNEL double nearest(int64_t high, uint64_t low, int exponent) {
  const uint64_t one = UINT64_C(1) << TEFF_IMPL_WINDOW_BITS;
  const bool negative = high < 0, borrows = negative && low;
  const uint64_t upper = negative ? (uint64_t)-high - borrows : (uint64_t)high, lower = borrows ? one - low : low;
  /* The conversion may round the width up by 1, which leaves 61 bits or more. The last bit stands for all below. */
  const int width = (int)teff_impl_biased_exponent((double)(int64_t)upper) - 1022, dropped = width > 7 ? width - 7 : 0;
  const uint64_t leading = upper << (TEFF_IMPL_WINDOW_BITS - dropped) | lower >> dropped;
  const double rounded = (double)(int64_t)(leading | ((lower & ((UINT64_C(1) << dropped) - 1)) != 0));
  const int scale = exponent + dropped;
  return (negative ? -rounded : rounded) * power_of_two(scale / 2) * power_of_two(scale - scale / 2);
}

TEFF_KERNEL double take(const teff_scatter *s, teff_index cell) {
  const int64_t most_top = INT64_C(1) << (61 - TEFF_IMPL_WINDOW_BITS);
  const bool marked = s->impl_state->spilled && s->impl_marks[cell];
  const window_sum sum = take_windows(s, cell);
  if (marked || sum.top < -most_top || sum.top >= most_top) return take_slowly(&s->impl_state->self, cell, sum);
  const int64_t high = (int64_t)((uint64_t)sum.top << TEFF_IMPL_WINDOW_BITS | sum.high);
  return high || sum.low ? nearest(high, sum.low, (int)teff_impl_window_base(s) - 1075) : 0;
}

/* Processors differ in the NaN that an addition gives. */
TEFF_KERNEL void contribute_cell(teff_index cell, teff_scatter s, void *array, bool is_float) {
  /* Old votes would outweigh those of the day that the terms change. */
  for (teff_index k = cell; k < TEFF_IMPL_VOTE_COUNTS && !s.impl_state->spilled; k += s.cells)
    s.impl_state->votes[k] = 0;
  const double sum = take(&s, cell);
  if (sum == 0 || s.impl_state->failed) return;
  const double total = (is_float ? (double)((float *)array)[cell] : ((double *)array)[cell]) + sum;
  if (is_float)
    ((float *)array)[cell] = total == total ? (float)total : teff_u32_as_f32(0x7FC00000);
  else
    ((double *)array)[cell] = total == total ? total : teff_u64_as_f64(UINT64_C(0x7FF8) << 48);
}

/* The counts that a window covers, with one count's exponents to spare on each side. */
enum { SPAN = TEFF_IMPL_WINDOW_BITS / TEFF_IMPL_VOTE_EXPONENTS - 2 };

/* The best span has the most votes, and of those that tie it is the lowest. */
TEFF_KERNEL void rate_span(teff_index top, uint64_t *best, const uint32_t *votes) {
  uint64_t covered = 0;
  for (int n = 0; n < SPAN; n++) covered += top >= n ? votes[top - n] : 0;
  teff_max_u64_update(best, covered * TEFF_IMPL_VOTE_COUNTS + (uint64_t)(TEFF_IMPL_VOTE_COUNTS - 1 - top));
}

/* Puts the window over the most votes. With none, the next term will place it. */
TEFF_KERNEL void move_window(teff_team team, teff_impl_scatter_state *state) {
  uint64_t best;
  teff_team_reduce(team, rate_span, teff_max_u64, teff_range(0, TEFF_IMPL_VOTE_COUNTS), &best, state->votes);
  teff_team_barrier(team);
  TEFF_TEAM_FOR(team, k, 0, TEFF_IMPL_VOTE_COUNTS) state->votes[k] = 0;
  const int top = TEFF_IMPL_VOTE_COUNTS - 1 - (int)(best % TEFF_IMPL_VOTE_COUNTS);
  if (teff_team_leader(team))
    state->place = best >= TEFF_IMPL_VOTE_COUNTS ? teff_impl_window_place((top - SPAN) * TEFF_IMPL_VOTE_EXPONENTS) : 0;
}

TEFF_KERNEL void start_again(teff_team team, teff_scatter s) {
  teff_impl_scatter_state *const state = s.impl_state;
  if (state->spilled) move_window(team, state);
  teff_team_barrier(team);
  if (!teff_team_leader(team)) return;
#ifdef TEFF_BACKEND_OPENMP
  scatter_crew *const crew = crew_of(&s);
  memset(crew->tables.seats, 0, sizeof crew->tables.seats);
  if (state->spilled) memset(crew->tables.factors, 0, sizeof crew->tables.factors);
  crew->claims = 0;
#endif
  state->spilled = state->failed = 0;
}

#ifdef TEFF_BACKEND_OPENMP
TEFF_KERNEL void drain_region(teff_index region, teff_scatter s) { teff_impl_scatter_drain(&s, region); }
#endif

typedef struct {
  const char *call;
  teff_scatter scatter;
  void *array;
  size_t item_bytes;
} contribution;

static teff_status replay(void *state, teff_impl_stream *stream) {
  const contribution *const c = (const contribution *)state;
  return teff_impl_scatter_contribute(c->call, c->scatter, c->array, c->item_bytes, stream->handle);
}

static teff_status contribute(const char *call, teff_scatter s, void *array, size_t item_bytes, teff_stream *handle) {
  const teff_impl_array destination = {"destination", array, s.cells, item_bytes};
  teff_impl_stream *stream = NULL;
  teff_status status = teff_impl_enter_stream(call, handle, &stream);
  if (!status) status = teff_impl_check_scatter(call, &s, stream);
  if (!status) status = teff_impl_check_array(call, destination, stream);
  /* The kernels depend on the backend and the threads, so tools must not see them one by one. */
  if (!status && stream->recording && teff_impl_tools_see_steps()) {
    const contribution recorded = {call, s, array, item_bytes};
    return teff_impl_record_call(call, replay, &recorded, sizeof recorded, stream);
  }
#ifdef TEFF_BACKEND_OPENMP
  if (!status && s.impl_copies == 1)
    status = teff_parallel_for(drain_region, teff_on(teff_range(0, SCATTER_REGIONS), handle), s);
#endif
  if (!status)
    status = teff_parallel_for(contribute_cell, teff_on(teff_range(0, s.cells), handle), s, array,
                               item_bytes == sizeof(float));
  return status ? status : teff_parallel_teams(start_again, teff_on(teff_range(0, 1), handle), s);
}

teff_status teff_impl_scatter_contribute(const char *call, teff_scatter scatter, void *array, size_t item_bytes,
                                         teff_stream *stream) {
  return TEFF_IMPL_STEP_OF(TEFF_IMPL_STEP_CALL, call, stream, contribute(call, scatter, array, item_bytes, stream));
}
