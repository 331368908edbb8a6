/* A host-only file, in C that C++ refuses. */
#include <teff/teff.h>

#include <stdio.h>

void report(int new, const double values[new]);

void report(int new, const double values[new]) {
  const volatile double tiny = 0x1p-30;
  printf("%s %g", teff_backend_name(), (1 + tiny) * (1 - tiny) - 1);
  for (int i = 0; i < new; i++) printf(" %g", values[i]);
  printf("\n");
}
