#undef NDEBUG
#include "guards.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static void die(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fputs("fatal: ", stderr);
  vfprintf(stderr, format, arguments);
  va_end(arguments);
  fflush(stderr);
  exit(4);
}

double guarded(enum guard guard, int cell, double density) {
  if (guard == BY_ASSERT) assert(density >= 0);
  if (density >= 0) return 2 * density;
  if (guard == BY_DIE) die("%s %d has density %.2f\n", "cell", cell, density);
  fprintf(stderr, "cell %d has density %g\n", cell, density);
  if (guard == BY_EXIT) exit(3);
  if (guard == BY_ABORT) abort();
  return 0;
}

void print_conversions(int seven) {
  char word[] = "cell?";
  word[4] = (char)('0' + seven);
  printf("%d %i %5d %-3d: %03u %hhd %hd %ld %lld %zu\n", -seven, seven, seven, seven, (unsigned)seven,
         (signed char)-seven, (short)seven, -5000000000L * seven, 1LL << (33 + seven), (size_t)seven);
  printf("%x %#X %o %c %s %.3s %6s %%\n", 37u * (unsigned)seven, 0xABu, 9u, 'a' + seven, word, word, "text");
  printf("%f %.2e %g %G %a %*.*f\n", seven / 8.0, seven * 100.0, (float)seven / 2, 1e-10 * seven, 0.5, 8, 3,
         1.0 / seven);
  printf("plain\n");
  puts(word);
  fprintf(stdout, "%s", "last");
  putchar('\n');
}
