/* Fills of more than 2^32 values or bytes, held to the model at their ends and wherever 32 bits would overflow. */
#include "model.h"

#include <inttypes.h>
#include <stdio.h>

#define GIB ((teff_index)1 << 30)

enum { LEAD = 3, WINDOW = 6, MOST_WINDOWS = 16, GUARD = 0xA5 };

static const struct {
  kind kind;
  teff_index gibibytes;
} fills[] = {{U8, 4}, {F64, 4}, {F32, 16}};

/* Where the windows start. The first and the last reach outside the fill. */
static int find_windows(teff_index count, teff_index size, teff_index *starts) {
  int found = 0;
  starts[found++] = -1;
  for (teff_index at = 2 * GIB / size; at < count; at *= 2) starts[found++] = at - WINDOW / 2;
  for (int i = 0; i < 3; i++) starts[found++] = (teff_index)(scramble(count + i) % (count - WINDOW));
  starts[found++] = count + 1 - WINDOW;
  return found;
}

static void assert_window(const model *m, kind k, const char *out, teff_index count, teff_index start) {
  const teff_index size = (teff_index)bytes_of(k);
  uint64_t found[WINDOW], guard;
  memset(&guard, GUARD, sizeof guard);
  assert_ok(teff_copy(found, out + start * size, WINDOW * size));
  for (teff_index i = start; i < start + WINDOW; i++) {
    const uint64_t want = i < 0 || i >= count ? value_at(&guard, k, 0) : model_value(*m, k, i, count);
    const uint64_t got = value_at(found, k, i - start);
    ck_assert_msg(got == want, "%s, kind %d: value %" PRId64 " of %" PRId64 " is %#" PRIx64 ", not %#" PRIx64,
                  teff_engine_name(m->engine), k, i, count, got, want);
  }
}

/* A short fill goes first, so that the long one starts within a row, and another last, to see where that ended. */
static void assert_huge_fill(teff_engine engine, kind k, char *out, teff_index count) {
  const teff_index size = (teff_index)bytes_of(k);
  const uint64_t dimensions = engine == TEFF_SCRAMBLED_SOBOL32 || engine == TEFF_SCRAMBLED_SOBOL64 ? LEAD : 1;
  teff_generator *g = generator_of(engine, SEED, 0, dimensions);
  model m = model_of(engine, SEED, 0, dimensions);
  assert_fill_follows(g, &m, k, LEAD, 0);

  teff_index starts[MOST_WINDOWS];
  uint64_t guards[WINDOW];
  memset(guards, GUARD, sizeof guards);
  const int windows = find_windows(count, size, starts);
  for (int w = 0; w < windows; w++) assert_ok(teff_copy(out + starts[w] * size, guards, WINDOW * size));
  assert_ok(generate(g, k, out, count));
  for (int w = 0; w < windows; w++) assert_window(&m, k, out, count, starts[w]);

  model_pass(&m, k, count);
  assert_fill_follows(g, &m, k, LEAD, 0);
  assert_ok(teff_generator_destroy(g));
}

TEST_EACH(huge_fills_follow_the_model, 0, sizeof fills / sizeof *fills) {
  const kind k = fills[_i].kind;
  const teff_index size = (teff_index)bytes_of(k), count = (fills[_i].gibibytes * GIB / size + 1000003) / LEAD * LEAD;
  if ((teff_index)device_info().memory_bytes < 2 * count * size) {
    printf("skipped: too little memory for fills of %" PRId64 " GiB\n", fills[_i].gibibytes);
    return;
  }
  /* The fill lies LEAD values in, which keeps a GPU's wide stores aligned. */
  char *memory = TEFF_NEW_UNINIT(char, (LEAD + count + 1) * size, TEFF_DEVICE);
  ck_assert_ptr_nonnull(memory);
  for (int e = 0; e < ENGINES; e++) assert_huge_fill(engines[e], k, memory + LEAD * size, count);
  assert_ok(teff_free(memory));
}
