/* The team sizes and vector lengths that the tests of three levels ask for. */
#ifndef TEFF_TESTS_SHAPES_H
#define TEFF_TESTS_SHAPES_H

#include "harness.h"

/* A size of 0 is left to Teff. Teams lie within a part of 32 threads, fill one, and span many. */
static const teff_index shapes[][2] = {{1, 1}, {32, 1}, {64, 1}, {2, 2},   {128, 2}, {4, 4},  {16, 3},  {64, 4},
                                       {0, 8}, {8, 8},  {2, 16}, {32, 16}, {1, 32},  {4, 32}, {1024, 2}};
enum { SHAPES = sizeof shapes / sizeof *shapes };

static inline teff_range1 shaped(teff_range1 range, int s) {
  return teff_with_vector_length(shapes[s][0] ? teff_with_team_size(range, shapes[s][0]) : range, shapes[s][1]);
}

#define REQUIRE(condition) ((condition) ? (void)0 : teff_kernel_fail("not so: " #condition ", on line", __LINE__))

#endif
