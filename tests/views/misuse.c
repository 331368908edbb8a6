/* Each case must fail to compile. Without CASE the file is correct. */
#include <teff/teff.h>

TEFF_VIEW_TYPE(fixed2, const double, 2);

#if CASE == 9
TEFF_VIEW_TYPE(too_deep, double, 9);
#endif

void misuse(teff_view2_f64 u, fixed2 fixed, teff_view2_i64 integers, teff_view1_f64 row);
void misuse(teff_view2_f64 u, fixed2 fixed, teff_view2_i64 integers, teff_view1_f64 row) {
  (void)integers, (void)row;
  teff_deep_copy(u, fixed);
#if CASE == 1
  TEFF_AT(u, 0) = 1;
#elif CASE == 2
  TEFF_AT(row, 0, 0) = 1;
#elif CASE == 3
  TEFF_AT(u, 0, 0.5) = 1;
#elif CASE == 4
  teff_view_create(&u, "u", TEFF_DEVICE, TEFF_LAYOUT_RIGHT, 3);
#elif CASE == 5
  teff_subview(&u, fixed, teff_all(), teff_all());
#elif CASE == 6
  teff_deep_copy(fixed, u);
#elif CASE == 7
  teff_deep_copy(u, integers);
#elif CASE == 8
  teff_deep_copy(u, row);
#elif CASE == 10
  teff_subview(&row, u, teff_all(), 3);
#elif CASE == 11
  teff_offset_view1_f64 line;
  teff_view_create(&line, "line", TEFF_DEVICE, TEFF_LAYOUT_RIGHT, 3);
#elif CASE == 12
  teff_offset_view1_f64 line = {0};
  teff_view_mirror(&row, line);
#endif
}
