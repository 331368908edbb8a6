/* A constant at the file scope of a kernel file has the linkage that C gives it. */
#include "constants.h"
#include "harness.h"

#include <string.h>

extern const double table[], gravity, density, matrix[2][2];
extern const struct element iron;
extern const char *const names[], *changing, file_of_this[];
extern double (*const laws[])(double);
extern const unsigned long line_of_this;
double weigh(void);

const double split = -1, behind_macro = -1, for_kernels = -1, left_out = -1, local = -1;

TEST(other_files_read_the_constants) {
  ck_assert(table[2] == 4 && gravity == 9.75 && density == 2 && declared_first == 3 && matrix[1][0] == 3);
  ck_assert(iron.protons == 26 && laws[0](4) == 8);
  ck_assert_str_eq(iron.name, "}; /* Fe");
  ck_assert_str_eq(names[1], "second");
  ck_assert_str_eq(changing, "mutable");
}

TEST(private_constants_stay_private) { ck_assert_double_eq(weigh(), 97.5 + 7); }

TEST(the_file_keeps_its_name_and_lines) {
  ck_assert_uint_eq(line_of_this, 24);
  ck_assert_str_eq(strrchr(file_of_this, '/'), "/constants.c");
}
