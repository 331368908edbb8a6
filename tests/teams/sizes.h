/* The team sizes that every test asks for. */
#ifndef TEFF_TESTS_SIZES_H
#define TEFF_TESTS_SIZES_H

#include "harness.h"

/* 0 leaves the size to Teff. */
static const teff_index team_sizes[] = {0, 1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 3, 100};
enum { TEAM_SIZES = sizeof team_sizes / sizeof *team_sizes };

static inline teff_range1 sized(teff_range1 range, int s) {
  return team_sizes[s] ? teff_with_team_size(range, team_sizes[s]) : range;
}

#endif
