/* Seeded subviews, deep copies and fills of every rank, layout and space, against plain loops over bytes. */
#include "harness.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_RANK = 8, TRIALS = 96 };

/* An array, and the part of it that a trial uses. `step` then thins out or reverses the part through its fields. */
typedef struct {
  teff_space space;
  teff_layout layout;
  teff_index extent[MAX_RANK], begin[MAX_RANK], step[MAX_RANK];
  teff_range1 cut[MAX_RANK];
  int kept[MAX_RANK]; /* the array's dimension for each of the part's */
  size_t bytes;
  unsigned char *before;
} side;

typedef struct {
  uint64_t seed, draws;
  int rank, part_rank;
  size_t size;
  teff_index extent[MAX_RANK];
  bool fills, one_array;
  side to, from;
} trial;

static teff_index below(trial *t, teff_index bound) {
  return (teff_index)(scramble(t->seed + t->draws++) % (uint64_t)bound);
}

/* Sizes on both sides of the tiles' edges, with a bounded product. */
static void draw_extents(trial *t) {
  static const teff_index choices[] = {1, 2, 3, 5, 8, 16, 17, 33, 64, 67, 130, 2100};
  teff_index room = 100000 >> t->rank;
  const teff_index first = below(t, t->part_rank);
  for (int n = 0; n < t->part_rank; n++) {
    teff_index extent = choices[below(t, sizeof choices / sizeof *choices)];
    if (extent > room) extent = room > 1 ? 2 : 1;
    room /= extent;
    t->extent[(first + n) % t->part_rank] = extent;
  }
  if (below(t, 12) == 0) t->extent[below(t, t->part_rank)] = 0;
}

static void draw_shape(trial *t, side *s, teff_space space) {
  s->space = space;
  s->layout = below(t, 2) ? TEFF_LAYOUT_LEFT : TEFF_LAYOUT_RIGHT;
  const bool margins = below(t, 3) > 0, steps = below(t, 4) == 0;
  s->bytes = t->size;
  for (int d = 0, p = 0; d < t->rank; d++) {
    s->extent[d] = 1;
    if (below(t, t->rank - d) < t->part_rank - p) {
      s->step[p] = steps && below(t, 2) ? (below(t, 2) ? 2 : -1) : 1;
      s->extent[d] = t->extent[p] * llabs(s->step[p]);
      s->kept[p++] = d;
    }
    if (margins && below(t, t->rank) < 2) s->extent[d] += 1 + below(t, 3);
    s->bytes *= (size_t)s->extent[d];
  }
}

static void draw_cuts(trial *t, side *s) {
  for (int d = 0, p = 0; d < t->rank; d++) {
    const bool kept = p < t->part_rank && s->kept[p] == d;
    const teff_index length = kept ? t->extent[p] * llabs(s->step[p]) : 1;
    s->begin[d] = below(t, s->extent[d] - length + 1);
    s->cut[d] = !kept                    ? teff_one(s->begin[d])
                : length == s->extent[d] ? teff_all()
                                         : teff_range(s->begin[d], s->begin[d] + length);
    p += kept;
  }
}

static void draw_contents(trial *t, side *s) {
  s->before = malloc(s->bytes + sizeof(uint64_t));
  for (size_t b = 0; b < s->bytes; b += sizeof(uint64_t)) {
    const uint64_t word = scramble(t->seed + t->draws++);
    memcpy(s->before + b, &word, sizeof word);
  }
}

static void draw_trial(trial *t, int number) {
  t->fills = below(t, 5) == 0;
  t->one_array = below(t, 5) == 0;
  draw_extents(t);
  draw_shape(t, &t->to, (teff_space)(number % 4));
  draw_contents(t, &t->to);
  if (t->one_array) {
    t->from = t->to;
    if (below(t, 4) == 0) t->from.step[0] = t->to.step[0] == 2 ? 2 : -t->to.step[0];
  } else {
    draw_shape(t, &t->from, (teff_space)(number / 4 % 4));
    draw_contents(t, &t->from);
  }
  draw_cuts(t, &t->to);
  draw_cuts(t, &t->from);
}

/* Where the part's element `number` lies in the array, worked out with no view. */
static size_t byte_offset(const trial *t, const side *s, teff_index number) {
  teff_index index[MAX_RANK], offset = 0;
  memcpy(index, s->begin, sizeof index);
  for (int p = 0; p < t->part_rank; p++) {
    const teff_index i = number % t->extent[p];
    index[s->kept[p]] += s->step[p] < 0 ? t->extent[p] - 1 - i : i * s->step[p];
    number /= t->extent[p];
  }
  for (int n = 0; n < t->rank; n++) {
    const int d = s->layout == TEFF_LAYOUT_RIGHT ? n : t->rank - 1 - n;
    offset = offset * s->extent[d] + index[d];
  }
  return (size_t)offset * t->size;
}

static const unsigned char fill_value[] = "any forty bytes will do, if they differ.";

static void check_array(const trial *t, const void *array) {
  unsigned char *const expected = malloc(t->to.bytes + 1), *const found = download(array, t->to.bytes);
  memcpy(expected, t->to.before, t->to.bytes);
  teff_index count = 1;
  for (int p = 0; p < t->part_rank; p++) count *= t->extent[p];
  for (teff_index n = 0; n < count; n++)
    memcpy(expected + byte_offset(t, &t->to, n), t->fills ? fill_value : t->from.before + byte_offset(t, &t->from, n),
           t->size);
  ck_assert_msg(memcmp(found, expected, t->to.bytes) == 0, "seed %#llx: %s of rank %d, size %zu, space %d from %d",
                (unsigned long long)t->seed, t->fills ? "fill" : "copy", t->part_rank, t->size, t->to.space,
                t->from.space);
  teff_free(found);
  free(expected);
}

/* Returns how far the part's data moves. */
static teff_index apply_steps(const trial *t, const side *s, teff_index *extent, teff_index *stride) {
  teff_index shift = 0;
  bool empty = false;
  for (int p = 0; p < t->part_rank; p++) {
    extent[p] /= llabs(s->step[p]);
    if (s->step[p] < 0) shift += (extent[p] - 1) * stride[p];
    stride[p] *= s->step[p];
    empty |= extent[p] == 0;
  }
  return empty ? 0 : shift;
}

#define LIST_1(a) (a)[0]
#define LIST_2(a) LIST_1(a), (a)[1]
#define LIST_3(a) LIST_2(a), (a)[2]
#define LIST_4(a) LIST_3(a), (a)[3]
#define LIST_5(a) LIST_4(a), (a)[4]
#define LIST_6(a) LIST_5(a), (a)[5]
#define LIST_7(a) LIST_6(a), (a)[6]
#define LIST_8(a) LIST_7(a), (a)[7]

#define CREATE(view, s, rank)                                                                \
  assert_ok(teff_view_create(&view, #view, (s).space, (s).layout, LIST_##rank((s).extent))); \
  assert_ok(teff_copy(view.data, (s).before, (s).bytes))

#define CUT(part, view, s, rank)                              \
  assert_ok(teff_subview(&part, view, LIST_##rank((s).cut))); \
  part.data += apply_steps(t, &(s), part.extent, part.stride)

/* The typed half of a trial. */
#define DEFINE_RUN(size, rank, part_rank)                                       \
  static void run_##size##_##rank##_##part_rank(const trial *t) {               \
    typedef struct {                                                            \
      unsigned char bytes[size];                                                \
    } element;                                                                  \
    TEFF_VIEW_TYPE(array, element, rank);                                       \
    TEFF_VIEW_TYPE(target, element, part_rank);                                 \
    TEFF_VIEW_TYPE(origin, const element, part_rank);                           \
    array a, b = {0};                                                           \
    target to = {0};                                                            \
    origin from = {0};                                                          \
    element value;                                                              \
    memcpy(&value, fill_value, size);                                           \
    CREATE(a, t->to, rank);                                                     \
    if (!t->one_array) {                                                        \
      CREATE(b, t->from, rank);                                                 \
    }                                                                           \
    CUT(to, a, t->to, rank);                                                    \
    CUT(from, t->one_array ? a : b, t->from, rank);                             \
    assert_ok(t->fills ? teff_view_fill(to, value) : teff_deep_copy(to, from)); \
    check_array(t, a.data);                                                     \
    assert_ok(teff_view_destroy(&a));                                           \
    assert_ok(teff_view_destroy(&b));                                           \
  }

/* An element's size, an array's rank, and its part's rank. */
// clang-format off
#define KINDS(f) \
  f(8, 1, 1) f(8, 2, 2) f(8, 3, 3) f(4, 4, 4) f(8, 5, 5) f(4, 6, 6) f(2, 7, 7) f(24, 8, 8) f(8, 3, 2) f(4, 2, 1) \
  f(8, 8, 3) f(1, 2, 2) f(2, 2, 2) f(4, 2, 2) f(16, 2, 2) f(3, 3, 3) f(40, 3, 2)
// clang-format on

KINDS(DEFINE_RUN)

#define KIND(size, rank, part_rank) {size, rank, part_rank, run_##size##_##rank##_##part_rank},
static const struct {
  size_t size;
  int rank, part_rank;
  void (*run)(const trial *);
} kinds[] = {KINDS(KIND)};

TEST_EACH(copies_and_fills_of_parts_equal_plain_loops, 0, sizeof kinds / sizeof *kinds) {
  for (int number = 0; number < TRIALS; number++) {
    trial t = {.seed = (uint64_t)(_i * TRIALS + number) << 32,
               .rank = kinds[_i].rank,
               .part_rank = kinds[_i].part_rank,
               .size = kinds[_i].size};
    draw_trial(&t, number);
    kinds[_i].run(&t);
    free(t.to.before);
    if (!t.one_array) free(t.from.before);
  }
}
