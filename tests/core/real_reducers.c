#include "reducers.h"

#include <math.h>

NUMBER_TESTS(f32, float, -INFINITY, INFINITY)
NUMBER_TESTS(f64, double, -INFINITY, INFINITY)

typedef struct {
  double values[20];
  teff_index count;
  double min, max;
  teff_index min_at, max_at;
} corner;

#define NONE TEFF_NO_INDEX

static const corner corners[] = {
    {{-2, -1}, 2, -2, -1, 0, 1},
    {{1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1}, 20, 1, 1, 0, 0},
    {{NAN, -0.5, NAN, 0}, 4, -0.5, 0, 1, 3},
    {{NAN, -NAN}, 2, INFINITY, -INFINITY, NONE, NONE},
    {{0.0, -0.0, 0.0, -0.0}, 4, -0.0, 0.0, 1, 0},
    {{-0.0, 0.0, -0.0, 0.0}, 4, -0.0, 0.0, 0, 1},
    {{NAN, INFINITY, INFINITY}, 3, INFINITY, INFINITY, 1, 1},
    {{NAN, -INFINITY, -INFINITY}, 3, -INFINITY, -INFINITY, 1, 1},
    {{0x1p-149, 0, -0x1p-149}, 3, -0x1p-149, 0x1p-149, 2, 0},
};

static bool identical(double a, double b) { return a == b && !signbit(a) == !signbit(b); }

/* The values lie `gap` items apart with NaN between them, so that they meet in one lane, in a bundle and in the tree.
 */
#define CORNER_TEST(s, T)                                                                            \
  TEFF_KERNEL T s##_at(teff_index i, const corner *c, teff_index gap) {                              \
    return i % gap || i / gap >= c->count ? NAN : (T)c->values[i / gap];                             \
  }                                                                                                  \
  TEFF_KERNEL void s##_bounds(teff_index i, teff_bounds_##s *acc, const corner *c, teff_index gap) { \
    teff_minmax_##s##_update(acc, s##_at(i, c, gap));                                                \
  }                                                                                                  \
  TEFF_KERNEL void s##_least(teff_index i, teff_loc_##s *acc, const corner *c, teff_index gap) {     \
    teff_minloc_##s##_update(acc, s##_at(i, c, gap), i);                                             \
  }                                                                                                  \
  TEFF_KERNEL void s##_greatest(teff_index i, teff_loc_##s *acc, const corner *c, teff_index gap) {  \
    teff_maxloc_##s##_update(acc, s##_at(i, c, gap), i);                                             \
  }                                                                                                  \
  TEST_EACH(corners_##s, 0, 3 * (int)(sizeof corners / sizeof *corners)) {                           \
    const corner c = corners[_i / 3], *const device = (const corner *)upload(&c, sizeof c);          \
    const teff_index gap = _i % 3 == 0 ? 1 : _i % 3 == 1 ? 32 : 1001;                                \
    const teff_range1 range = teff_range(0, _i % 3 == 1 && !is_brief() ? 1 << 20 : c.count * gap);   \
    teff_bounds_##s bounds;                                                                          \
    teff_loc_##s least, greatest;                                                                    \
    assert_ok(teff_parallel_reduce(s##_bounds, teff_minmax_##s, range, &bounds, device, gap));       \
    assert_ok(teff_parallel_reduce(s##_least, teff_minloc_##s, range, &least, device, gap));         \
    assert_ok(teff_parallel_reduce(s##_greatest, teff_maxloc_##s, range, &greatest, device, gap));   \
    ck_assert(identical(bounds.min, c.min) && identical(bounds.max, c.max));                         \
    ck_assert(identical(least.value, c.min) && identical(greatest.value, c.max));                    \
    ck_assert_int_eq(least.index, c.min_at == NONE ? NONE : c.min_at * gap);                         \
    ck_assert_int_eq(greatest.index, c.max_at == NONE ? NONE : c.max_at * gap);                      \
    teff_free(device);                                                                               \
  }

CORNER_TEST(f32, float)
CORNER_TEST(f64, double)
