/* A static library of device sources, of which the program needs only some. */
#include "archived.h"
#include "items.h"
#include "physics/eos.h"
#include "physics/habits.h"
#include "physics/opacity.h"

KNOWN(from_const_table, 7, 49)
LAUNCHER(opacity)

TEST(the_program_and_the_library_share_its_globals) {
  set_opacity_factor(2);
  ck_assert_double_eq(launch_opacity()[3], 6.25);
  ck_assert_double_eq(total_opacity(4), 13.5);
  set_opacity_factor(3);
  ck_assert_double_eq(total_opacity(4), 19.5);
  ck_assert_double_eq(launch_opacity()[3], 9.25);
}

TEFF_KERNEL void add_initial(teff_index i, double *sum) { *sum += initial((int)i); }

TEST(a_member_that_only_a_kernel_calls) {
  double sum;
  assert_ok(teff_parallel_reduce(add_initial, teff_sum_f64, teff_range(0, 2), &sum));
  ck_assert_double_eq(sum, 'H' + 'X');
}
