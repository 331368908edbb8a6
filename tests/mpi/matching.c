/* Each transfer lands in its own view or in none, however many are under way. Every rank can work out the whole plan.
 */
#include "ranks.h"

#include <stdlib.h>

enum { ROOM = 96, UNTOUCHED = -1 };

typedef struct {
  teff_index rows, columns;
  teff_layout layout;
} form;

typedef struct {
  form out, in;
} plan;

typedef plan planner(uint64_t number);

static int64_t letter(uint64_t number, int sender, teff_index i, teff_index j) {
  return (((int64_t)number * 64 + sender) * ROOM + i) * ROOM + j;
}

static teff_view2_i64 wrap(int64_t *memory, form f) {
  teff_view2_i64 view;
  if (teff_view_wrap(&view, "slot", memory, f.layout, f.rows, f.columns)) ck_abort_msg("%s", teff_last_error());
  return view;
}

static bool arrived_as_planned(teff_status status, int64_t *memory, uint64_t number, plan p) {
  const bool fits = p.out.rows == p.in.rows && p.out.columns == p.in.columns;
  const teff_view2_i64 in = wrap(memory, p.in);
  bool right = status == (fits ? TEFF_OK : TEFF_ERROR_ARGUMENT);
  for (teff_index i = 0; i < p.in.rows; i++)
    for (teff_index j = 0; j < p.in.columns; j++)
      right &= TEFF_AT(in, i, j) == (fits ? letter(number, previous, i, j) : UNTOUCHED);
  for (teff_index past = p.in.rows * p.in.columns; past < ROOM; past++) right &= memory[past] == UNTOUCHED;
  return right;
}

/* Starts `count` exchanges, the last of them blocking, and finishes them in an order of the rank's own. */
static void run_batch(planner *plan_of, uint64_t first, uint64_t count) {
  struct {
    int64_t out[ROOM], in[ROOM];
    teff_mpi_exchange *exchange;
    teff_status status;
  } *const slots = calloc(count, sizeof *slots);
  ck_assert(slots);
  for (uint64_t n = 0; n < count; n++) {
    const plan p = plan_of(first + n);
    const teff_view2_i64 out = wrap(slots[n].out, p.out), in = wrap(slots[n].in, p.in);
    for (int at = 0; at < ROOM; at++) slots[n].in[at] = UNTOUCHED;
    for (teff_index i = 0; i < p.out.rows; i++)
      for (teff_index j = 0; j < p.out.columns; j++) TEFF_AT(out, i, j) = letter(first + n, rank, i, j);
    slots[n].status = n + 1 < count
                          ? teff_mpi_sendrecv_start(&slots[n].exchange, MPI_COMM_WORLD, out, next, in, previous)
                          : teff_mpi_sendrecv(MPI_COMM_WORLD, out, next, in, previous);
    /* MPI's search of its unexpected messages is linear, so the ranks keep pace, and take some in. */
    if (n % 1000 == 999) {
      int32_t one = 1;
      MPI_Allreduce(MPI_IN_PLACE, &one, 1, MPI_INT32_T, MPI_SUM, MPI_COMM_WORLD);
    }
  }
  uint64_t wrong = 0;
  for (uint64_t k = 0; k < count; k++) {
    const uint64_t n = rank % 2 ? k : count - 1 - k;
    if (!slots[n].status) slots[n].status = teff_mpi_sendrecv_finish(&slots[n].exchange);
  }
  for (uint64_t n = 0; n < count; n++)
    wrong += !arrived_as_planned(slots[n].status, slots[n].in, first + n, plan_of(first + n));
  free(slots);
  ck_assert_uint_eq(wrong, 0);
}

/* Most come from a few shapes, some of equal size. The rest are too many to be remembered, and some are short. */
static form any_form(uint64_t bits) {
  static const teff_index common[][2] = {{6, 12}, {12, 6}, {8, 9}, {8, 12}};
  const teff_layout layout = bits % 8 ? TEFF_LAYOUT_RIGHT : TEFF_LAYOUT_LEFT;
  const uint64_t pick = bits >> 16;
  if (bits >> 8 & 3) return (form){common[pick % 4][0], common[pick % 4][1], layout};
  return (form){1 + (teff_index)(pick % 2), (teff_index)(pick / 2 % 49), layout};
}

static plan at_random(uint64_t number) {
  const uint64_t bits = scramble(number), more = scramble(bits);
  plan p = {any_form(bits), any_form(more % 4 ? bits : more >> 2)};
  if (more >> 60 == 0) p.in.layout = TEFF_LAYOUT_LEFT;
  return p;
}

TEST(random_shapes_layouts_and_mismatches_never_meet_the_wrong_view) {
  for (uint64_t first = 0, count; first < 4000; first += count) {
    count = first == 0 ? 1200 : 1 + scramble(~first) % 100;
    run_batch(at_random, first, count);
  }
}

/* Each receive that is sent the wrong shape is followed, at every distance, by data that would fit it. */
static plan with_decoys(uint64_t number) {
  const form tall = {12, 6, TEFF_LAYOUT_RIGHT}, wide = {6, 12, TEFF_LAYOUT_RIGHT};
  return (plan){number % 7 == 3 ? wide : tall, number % 11 == 5 ? wide : tall};
}

TEST(a_waiting_receive_takes_no_later_transfer) {
  for (uint64_t round = 0; round < 3; round++) run_batch(with_decoys, 8 * round, 8);
  run_batch(with_decoys, 24, 1100);
}

static plan between_layouts(uint64_t number) {
  const teff_index rows = 5 + (teff_index)(number % 3);
  return (plan){{rows, 12, TEFF_LAYOUT_RIGHT}, {rows, 12, number % 2 ? TEFF_LAYOUT_RIGHT : TEFF_LAYOUT_LEFT}};
}

TEST_IF(more_exchanges_than_tags_stay_apart, ranks == 2 && !getenv("TEFF_MPI_GPU_AWARE")) {
  run_batch(between_layouts, 0, 33000);
}
