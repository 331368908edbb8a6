/* What draws a warning on a GPU. */
#include <teff/teff.h>

static int draw(int *state) { return ++*state; }
static int difference(int a, int b) { return a - b; }

static int remainder_of(int *state) { return -draw(state) + draw(state); }

static void history(teff_index i, double *sum) {
  int state = (int)i;
  *sum += difference(draw(&state), draw(&state));
  *sum += remainder_of(&state);
}

int main(void) {
  double sum;
  return (int)teff_parallel_reduce(history, teff_sum_f64, teff_range(0, 10), &sum);
}
