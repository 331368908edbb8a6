#include "language.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *element(void *base, size_t size, int i) {
  char *bytes = base;
  return bytes + size * (size_t)i;
}

double void_pointers(int i) {
  double cells[4] = {1, 2, 4, 8};
  double *cell = element(cells, sizeof *cells, i % 4);
  *cell += i;
  return cells[0] + 2 * cells[1] + 3 * cells[2] + 4 * cells[3];
}

enum phase { SOLID, LIQUID, GAS, PHASES };

double enums(int i) {
  int sum = 0;
  for (enum phase p = (unsigned)i % PHASES; p < PHASES; p++) sum = 10 * sum + (int)p + 1;
  return sum;
}

#define KIND(x) _Generic((x), int : 1, float : 2, double : 3, const char * : 4, default : 5)

/* A character constant and a comparison are both ints in C. */
double generic(int i) {
  const char *name = "argon";
  return i + 100000 * KIND('a') + 10000 * KIND(i < 3) + 1000 * KIND(1.0f) + 100 * KIND(name) + 10 * KIND(&i);
}

double row_sum(int columns, double (*matrix)[columns], int row) {
  double sum = 0;
  for (size_t c = 0; c < sizeof *matrix / sizeof **matrix; c++) sum += matrix[row][c];
  return sum;
}

double vla_pointers(int i) {
  double cells[12];
  for (int c = 0; c < 12; c++) cells[c] = c;
  const int columns = 1 + i % 4;
  double(*matrix)[columns] = (void *)cells;
  return row_sum(columns, matrix, 2);
}

double designators(int i) {
  const struct {
    double3 at;
    int counts[5];
  } probe = {.counts = {[3] = 7, [1] = 2, 5}, .at.z = 100, .at.x = i};
  const double *weights = (const double[]){[2] = 0.25, [0] = 0.5};
  return probe.at.x + probe.at.y + probe.at.z + probe.counts[i % 5] * weights[i % 3];
}

double total_flux(const struct spectrum *s) {
  double sum = 0;
  for (int g = 0; g < s->groups; g++) sum += s->flux[g];
  return sum;
}

/* Not the vendors' min: it compares magnitudes. */
double min(double a, double b) { return a * a < b * b ? a : b; }

struct class {
  double3 private;
  int template;
};

static double new (const struct class *this) { return min(this->private.x, this->private.y) * this->template; }

double cxx_names(int i) {
  const struct class operator= {{-i, 3, 0}, 2};
  return new (&operator);
}

static const double masses[] = {1.008, 4.0026, 6.94};
const struct element {
  const char *symbol;
  const double *mass;
} elements[] = {{"H", &masses[0]}, {"He", &masses[1]}, {"Li", &masses[2]}};

double const_tables(int i) {
  static const short primes[2][3] = {{2, 3, 5}, {7, 11, 13}};
  const struct element *e = &elements[i % 3];
  return *e->mass * primes[i % 2][i % 3] + e->symbol[1];
}

static int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
static int male(int n);
static int female(int n) { return n ? n - male(female(n - 1)) : 1; }
static int male(int n) { return n ? n - female(male(n - 1)) : 0; }

/* Each level keeps an array alive across the call, so that it needs a real stack. */
static double descend(int depth, const double *above) {
  double here[4];
  for (int k = 0; k < 4; k++) here[k] = above[(k + depth) % 4] + 1;
  return depth ? descend(depth - 1, here) + here[depth % 4] : 0;
}

double recursion(int i) { return fibonacci(i % 13) + 1000 * female(i % 8) + 10000 * descend(i % 41, (double[4]){0}); }

double jumps(int i) {
  int steps = 0, n = i + 1;
again:
  if (n == 1) goto done;
  const int odd = n % 2;
  switch (odd) {
  case 1: n = 3 * n + 1, steps++; __attribute__((fallthrough));
  default: n /= 2, steps++;
  }
  goto again;
done:
  return steps;
}

double memory_functions(int i) {
  unsigned char bytes[40], copy[40];
  const size_t count = 1 + (size_t)i % 30;
  memset(bytes, 1, sizeof bytes);
  memset(bytes, 3, count);
  memmove(bytes + 2, bytes, count + 1);
  memcpy(copy, bytes, count + 4);
  int sum = 0;
  for (size_t b = 0; b < count + 4; b++) sum += copy[b];
  return sum;
}

int write_and_read(const double *values, int count) {
  FILE *file = tmpfile();
  if (!file) return 0;
  for (int v = 0; v < count; v++) fprintf(file, "%a\n", values[v]);
  rewind(file);
  char *line = malloc(64);
  int same = 0;
  while (line && same < count && fgets(line, 64, file) && strtod(line, NULL) == values[same]) same++;
  free(line);
  fclose(file);
  return same;
}
