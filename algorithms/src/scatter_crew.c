#include "scatter_crew.h"

#include <sched.h>
#include <string.h>

/* Until its first add a thread has a number that no seat holds, nor its complement. */
#define UNNUMBERED (UINT64_C(1) << 62)
__thread teff_impl_scatter_thread teff_impl_scatterer = {.number = UNNUMBERED};
static uint64_t threads_numbered;

/* Neighbouring cells share a region, and a crowd of cells still spreads over many. */
enum { REGION_SHIFT = 12, SPINS = 1000 };

/* A prime, or it would fall in step with a kernel's adds. */
enum { ADDS_A_VOTE = 4093 };

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "a window is read as one integer");

static void lock(scatter_lock *l) {
  while (__atomic_exchange_n(&l->held, 1, __ATOMIC_ACQUIRE))
    for (int64_t spins = 0; teff_atomic_load(&l->held); spins++)
      if (spins > SPINS) sched_yield();
}

static void unlock(scatter_lock *l) { __atomic_store_n(&l->held, 0, __ATOMIC_RELEASE); }

void teff_impl_scatter_open_plane(const teff_scatter *s, uint32_t k) {
  scatter_crew *const crew = crew_of(s);
  if (__atomic_load_n(&crew->open_planes, __ATOMIC_ACQUIRE) >> k & 1) return;
  lock(&crew->opening);
  const uint64_t open = teff_atomic_load(&crew->open_planes);
  if (!(open >> k & 1)) memset(s->impl_limbs + k * s->cells, 0, (size_t)s->cells * sizeof *s->impl_limbs);
  __atomic_store_n(&crew->open_planes, open | UINT64_C(1) << k, __ATOMIC_RELEASE);
  unlock(&crew->opening);
}

void teff_impl_scatter_wrapped(teff_impl_scatter_state *state, teff_index cell, int64_t factor) {
  teff_impl_window_overflow(&state->self, cell, teff_impl_window_base(&state->self), factor < 0 ? -1 : 1);
}

/* The term's factor is known. */
static inline void add_to_window(teff_impl_scatter_state *state, teff_impl_window *windows, scatter_term t) {
  const int64_t factor = teff_atomic_load(teff_impl_factor_of(state, t.x));
  if (teff_impl_window_add(windows + t.cell, t.x, factor)) teff_impl_scatter_wrapped(state, t.cell, factor);
}

static __attribute__((noinline)) void add_to_shared(const teff_scatter *s, teff_index region, const scatter_term *terms,
                                                    uint32_t count) {
  teff_impl_scatter_state *const state = s->impl_state;
  teff_impl_window *const windows = s->impl_windows;
  scatter_lock *const guard = &crew_of(s)->regions[region];
  for (uint32_t n = 0; n < count; n++) __builtin_prefetch(windows + terms[n].cell, 1, 2);
  lock(guard);
  for (uint32_t n = 0; n < count; n++) add_to_window(state, windows, terms[n]);
  unlock(guard);
}

static scatter_queues *queues_of(const teff_scatter *s) { return (scatter_queues *)(void *)(crew_of(s) + 1); }

void teff_impl_scatter_drain(const teff_scatter *s, teff_index region) {
  scatter_queues *const all = queues_of(s);
  for (scatter_queues *q = all; q < all + crew_size(crew_of(s)); q++) {
    if (!q->lengths[region]) continue;
    add_to_shared(s, region, q->terms[region], q->lengths[region]);
    q->lengths[region] = 0;
  }
}

/* The calling thread's seat, or NULL if another thread has it. Its memory is NULL if the thread came too late. */
static teff_impl_scatter_seat *find_seat(const teff_scatter *s, teff_impl_scatter_thread *me) {
  if (me->number == UNNUMBERED) {
    me->number = teff_atomic_add(&threads_numbered, 1) + 1;
    me->seat_offset = me->number % TEFF_IMPL_SCATTER_SEATS * sizeof(teff_impl_scatter_seat);
  }
  const uint64_t thread = me->number;
  teff_impl_scatter_seat *const seat = teff_impl_seat_of(s->impl_state, me);
  const uint64_t holder = teff_atomic_load(&seat->thread);
  if (holder) return holder == thread || holder == ~thread ? seat : NULL;
  if (teff_atomic_compare_exchange(&seat->thread, 0, ~thread)) return NULL;

  scatter_crew *const crew = crew_of(s);
  const uint32_t claim = teff_atomic_add(&crew->claims, 1);
  if (claim < crew->threads && s->impl_copies == 1) {
    seat->memory = queues_of(s) + claim;
  } else if (claim < crew->threads) {
    seat->memory = s->impl_windows + (claim + 1) * s->impl_stride;
    teff_atomic_store(&seat->thread, thread);
  }
  return seat;
}

static inline void enqueue(const teff_scatter *s, scatter_queues *q, teff_index region, scatter_term term) {
  const uint32_t length = q->lengths[region];
  q->terms[region][length] = term;
  q->lengths[region] = (uint8_t)((length + 1) % SCATTER_QUEUED);
  if (length + 1 == SCATTER_QUEUED) add_to_shared(s, region, q->terms[region], SCATTER_QUEUED);
}

static teff_index region_of(teff_index cell) { return cell >> REGION_SHIFT & (SCATTER_REGIONS - 1); }

static __attribute__((noinline)) void add_in_any_case(teff_impl_scatter_state *state, teff_impl_scatter_thread *me,
                                                      scatter_term term) {
  if (teff_impl_scatter_lacks(state, term.cell)) return;
  const teff_scatter *const s = &state->self;
  if (--me->until_vote < 0) {
    me->until_vote = ADDS_A_VOTE - 1;
    teff_impl_scatter_vote(s, term.x);
  }
  const uint32_t shift = teff_impl_biased_exponent(term.x) - teff_impl_window_settle(s, term.x);
  if (shift >= TEFF_IMPL_WINDOW_EXPONENTS) {
    teff_impl_scatter_miss(s, term.cell, term.x);
    return;
  }
  int64_t *const factor = teff_impl_factor_of(state, term.x);
  const int64_t power = INT64_C(1) << (shift + 64 - TEFF_IMPL_WINDOW_BITS);
  if (!teff_atomic_load(factor)) teff_atomic_store(factor, teff_f64_as_i64(term.x) < 0 ? -power : power);

  const teff_impl_scatter_seat *const seat = find_seat(s, me);
  if (!seat || !seat->memory)
    add_to_shared(s, region_of(term.cell), &term, 1);
  else if (s->impl_copies == 1)
    enqueue(s, seat->memory, region_of(term.cell), term);
  else
    add_to_window(state, seat->memory, term);
}

/* Queueing is the one common case here, and is spared the others' registers. */
void teff_impl_scatter_add_on_cpu(teff_impl_scatter_state *state, teff_impl_scatter_thread *me, teff_index cell,
                                  double x) {
  const scatter_term term = {cell, x};
  if (state && (uint64_t)cell < (uint64_t)state->self.cells && teff_atomic_load(teff_impl_factor_of(state, x))) {
    const teff_impl_scatter_seat *const seat = teff_impl_seat_of(state, me);
    if (teff_atomic_load(&seat->thread) == ~me->number && seat->memory && --me->until_vote >= 0) {
      enqueue(&state->self, seat->memory, region_of(cell), term);
      return;
    }
  }
  add_in_any_case(state, me, term);
}
