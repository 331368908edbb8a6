/* Reading the file in TEFF_TRACE, which CTest sets, and the kernels that both of its suites launch. */
#ifndef TEFF_TESTS_TRACE_H
#define TEFF_TESTS_TRACE_H

#include "harness.h"

#include <stdio.h>
#include <stdlib.h>

enum { COUNT = 5000 };

static char text[1 << 17];

static void read_new_lines(void) {
  static long done;
  const char *const name = getenv("TEFF_TRACE");
  ck_assert_msg(name, "this test needs TEFF_TRACE");
  FILE *const file = fopen(name, "r");
  ck_assert(file && fseek(file, done, SEEK_SET) == 0);
  text[fread(text, 1, sizeof text - 1, file)] = '\0';
  ck_assert(feof(file));
  done = ftell(file);
  fclose(file);
}

TEFF_KERNEL void find_least(teff_index i, teff_loc_f32 *least, const float *x) {
  teff_minloc_f32_update(least, x[i], i);
}

TEFF_KERNEL void accumulate(teff_index i, float *sum, bool final, const float *x, float *before) {
  if (final) before[i] = *sum;
  *sum += x[i];
}

#endif
