/* One format alone, which the optimiser then knows. */
#include <stdio.h>
#include <stdlib.h>

void complain(const char *text);

void complain(const char *text) {
  fprintf(stderr, "bad %s\n", text);
  exit(2);
}
