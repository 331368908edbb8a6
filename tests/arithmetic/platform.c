/* A target that gives up the same bits keeps the platform's functions. */
#include "harness.h"

#include <math.h>

TEST(exp_is_the_c_librarys) {
  const volatile double x = 5.875; /* Teff's is the other neighbour of the true value */
  ck_assert(exp(x) == 0x1.64065029667e6p+8);
}
