/* The types of constants.c, which finds this header beside itself. */
#ifndef TEFF_TESTS_KERNEL_FILES_CONSTANTS_H
#define TEFF_TESTS_KERNEL_FILES_CONSTANTS_H

typedef double real;

struct element {
  const char *name;
  int protons;
};

extern const int declared_first;

#endif
