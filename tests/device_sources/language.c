/* Device sources are compiled as C, with the host's struct layouts. */
#include "physics/language.h"
#include "items.h"
#include "physics/layouts.h"

KNOWN(void_pointers, 6, 49 + 3 * 6)
KNOWN(enums, 4, 23)
KNOWN(generic, 7, 112457)
KNOWN(vla_pointers, 2, 6 + 7 + 8)
KNOWN(designators, 2, 102 + 5 * 0.25)
KNOWN(cxx_names, 5, 6)
KNOWN(const_tables, 1, 4.0026 * 11 + 'e')
KNOWN(recursion, 40, 1 + 1000 + 10000 * (40 * 41 / 2.0))
KNOWN(jumps, 26, 111)
KNOWN(memory_functions, 9, 3 * 12 + 2)

TEFF_KERNEL void sum_rows(teff_index i, int columns, double (*matrix)[columns], double *sums) {
  sums[i] = row_sum(columns, matrix, (int)i) + matrix[i][1];
}

TEST(a_launch_takes_a_pointer_to_a_vla) {
  for (int columns = 2; columns <= 7; columns += 5) {
    double(*const matrix)[columns] = (void *)TEFF_NEW(double, (teff_index)ITEMS *columns, TEFF_MANAGED);
    double *const sums = new_items();
    for (int i = 0; i < ITEMS; i++)
      for (int c = 0; c < columns; c++) matrix[i][c] = i + c;
    assert_ok(teff_parallel_for(sum_rows, teff_range(0, ITEMS), columns, matrix, sums));
    assert_ok(teff_fence());
    for (int i = 0; i < ITEMS; i++) ck_assert_double_eq(sums[i], i * columns + columns * (columns - 1) / 2.0 + i + 1);
    teff_free(matrix);
    teff_free(sums);
  }
}

TEFF_KERNEL void scale_flux(teff_index i, const struct spectrum *s, double *out) { out[i] = (double)i * total_flux(s); }

TEST(flexible_array_members) {
  void *const block = TEFF_NEW(char, sizeof(struct spectrum) + 10 * sizeof(double), TEFF_MANAGED);
  struct spectrum *const s = block;
  s->groups = 10;
  for (int g = 0; g < 10; g++) s->flux[g] = g + 1;
  double *const out = new_items();
  assert_ok(teff_parallel_for(scale_flux, teff_range(0, ITEMS), s, out));
  assert_ok(teff_fence());
  for (int i = 0; i < ITEMS; i++) ck_assert_double_eq(out[i], 55 * i);
  teff_free(s);
  teff_free(out);
}

TEST(host_code_keeps_the_io_of_a_device_source) {
  ck_assert_int_eq(write_and_read(launch_const_tables(), ITEMS), ITEMS);
}

TEFF_KERNEL void advance(teff_index i, struct record *records) { advance_record(&records[i]); }

TEST(layouts_are_the_hosts) {
  struct record *const records = TEFF_NEW(struct record, ITEMS, TEFF_MANAGED);
  for (int i = 0; i < ITEMS; i++)
    records[i] = (struct record){.kind = 3,
                                 .alive = i % 2 == 1,
                                 .species = (unsigned)i & 31,
                                 .charge = -2,
                                 .history = i / 3.0L,
                                 .real = (float)i + 1,
                                 .wire = {2, i, -7},
                                 .last = i};
  assert_ok(teff_parallel_for(advance, teff_range(0, ITEMS), records));
  assert_ok(teff_fence());
  for (int i = 0; i < ITEMS; i++) {
    const struct record r = records[i];
    ck_assert(r.kind == 3 && r.alive == (i + 1) % 2 && r.species == (i + 1) % 32 && r.charge == -3);
    ck_assert(r.history == i / 3.0L && r.real == (float)(-i - 1));
    ck_assert(r.wire.tag == 2 && r.wire.value == i - 14 && r.wire.count == -7);
    ck_assert_int_eq(r.last, i + (long)sizeof r + 3);
  }
  teff_free(records);
}

typedef struct {
  struct pair pair;
  struct mixed mixed;
  struct colour colour;
  struct tensor before, after;
  struct wire wire;
  long last;
} passed;

TEFF_KERNEL void pass(teff_index i, struct pair p, struct colour c, struct mixed m, char small, struct tensor t,
                      struct wire w, struct record r, passed *out) {
  t.t[0][1] += (double)i;
  out[i].after = transposed(t);
  out[i].before = t;
  out[i].pair = swapped(p);
  out[i].mixed = with_sample(m, (double)i);
  out[i].colour = rotated(c);
  out[i].wire = w;
  out[i].last = r.last + r.charge + small;
}

TEST(structs_pass_and_return_by_value) {
  passed *const out = TEFF_NEW(passed, ITEMS, TEFF_MANAGED);
  const struct tensor t = {{{1, 2, 3}, {4, 5, 6}, {7, 8, 9}}};
  const struct record r = {.charge = -5, .last = 1000};
  assert_ok(teff_parallel_for(pass, teff_range(0, ITEMS), ((struct pair){1.5f, -2}), ((struct colour){1, 2, 3}),
                              ((struct mixed){3, 8}), 20, t, ((struct wire){9, 0.125, -4}), r, out));
  assert_ok(teff_fence());
  for (int i = 0; i < ITEMS; i++) {
    const passed *const p = &out[i];
    ck_assert(p->pair.x == -2 && p->pair.y == 1.5f);
    ck_assert(p->mixed.count == 4 && p->mixed.mean == (24 + i) / 4.0);
    ck_assert(p->colour.r == 2 && p->colour.g == 3 && p->colour.b == 1);
    ck_assert(p->before.t[0][1] == 2 + i && p->before.t[1][0] == 4);
    ck_assert(p->after.t[1][0] == 2 + i && p->after.t[0][1] == 4 && p->after.t[2][2] == 9);
    ck_assert(p->wire.tag == 9 && p->wire.value == 0.125 && p->wire.count == -4);
    ck_assert_int_eq(p->last, 1015);
  }
  teff_free(out);
}
