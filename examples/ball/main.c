/* The volume of the 10-dimensional unit ball, by Monte Carlo. Each work item keeps its stream in a pool from one launch
   to the next, and one reduction gathers both the sum and the sum of squares. */
#include <teff/teff.h>

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { LAUNCHES = 8, MAX_STREAMS = 1 << 20, MIN_POWER = 10, MAX_POWER = 48 };

TEFF_CONSTANT double pi = 3.141592653589793;

typedef struct {
  double sum, squares;
} tally;

TEFF_FUNCTION void tally_clear(tally *t) { t->sum = t->squares = 0; }

TEFF_FUNCTION void tally_add(tally *into, const tally *later) {
  into->sum += later->sum;
  into->squares += later->squares;
}

TEFF_REDUCER(tally_sum, tally, tally_clear, tally_add);

TEFF_KERNEL double squared_length(teff_f32x4 p) {
  const double x = p.x, y = p.y, z = p.z, w = p.w;
  return x * x + y * y + z * z + w * w;
}

/* A sample is a point in the first eight dimensions, and scores the area of the disc that the ball leaves in the other
   two. By symmetry the points can stay in the positive corner, which is 1/256 of the ball. */
TEFF_KERNEL void sample(teff_index i, tally *acc, teff_pool pool, int64_t samples) {
  teff_philox4x32_10 rng;
  teff_pool_get(pool, i, &rng);
  for (int64_t s = 0; s < samples; s++) {
    double room = 1 - squared_length(teff_rng_uniform4_f32(&rng));
    room -= squared_length(teff_rng_uniform4_f32(&rng));
    const double score = room > 0 ? 256 * pi * room : 0;
    acc->sum += score;
    acc->squares += score * score;
  }
  teff_pool_put(pool, i, &rng);
}

static teff_status integrate(int64_t samples, uint64_t seed, tally *total) {
  const teff_index streams = samples / LAUNCHES < MAX_STREAMS ? samples / LAUNCHES : (teff_index)MAX_STREAMS;
  teff_pool pool;
  teff_status status = teff_pool_create(&pool, TEFF_PHILOX4X32_10, seed, teff_range(0, streams));
  if (status) return status;
  tally_clear(total);
  for (int launch = 0; launch < LAUNCHES && !status; launch++) {
    tally part = {0, 0};
    status = teff_parallel_reduce(sample, tally_sum, teff_range(0, streams), &part, pool, samples / LAUNCHES / streams);
    tally_add(total, &part);
  }
  teff_pool_destroy(&pool);
  return status;
}

static double now(void) {
  struct timespec time;
  timespec_get(&time, TIME_UTC);
  return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

/* Up to 19 digits, which always fit. */
static bool parse(const char *text, uint64_t *value) {
  const size_t digits = strspn(text, "0123456789");
  *value = strtoull(text, NULL, 10);
  return digits > 0 && digits < 20 && !text[digits];
}

int main(int argc, char **argv) {
  static const char usage[] = "usage: ball [POWER [SEED]]\n"
                              "Estimates the volume of the 10-dimensional unit ball from 2^POWER samples.\n"
                              "POWER is 10 to 48 (default 28). SEED is a whole number (default 2026).\n";
  if (argc > 1 && strcmp(argv[1], "--help") == 0) return fputs(usage, stdout) == EOF;
  uint64_t power = 28, seed = 2026;
  const char *bad = argc > 3 ? argv[3] : NULL;
  if (argc > 2 && !parse(argv[2], &seed)) bad = argv[2];
  if (argc > 1 && (!parse(argv[1], &power) || power < MIN_POWER || power > MAX_POWER)) bad = argv[1];
  if (bad) {
    fprintf(stderr, "ball: cannot use the argument '%s'\n%s", bad, usage);
    return 2;
  }

  const int64_t samples = (int64_t)1 << power;
  tally total;
  if (teff_init(0)) return 1; /* optional; it keeps a GPU's start-up out of the time */
  const double start = now();
  if (integrate(samples, seed, &total)) return 1;
  const double seconds = now() - start, n = (double)samples, estimate = total.sum / n;

  printf("backend         %s\n", teff_backend_name());
  printf("samples         2^%" PRIu64 "\n", power);
  printf("estimate        %.6f\n", estimate);
  printf("standard error  %.6f\n", sqrt((total.squares / n - estimate * estimate) / (n - 1)));
  printf("exact           %.6f\n", pow(pi, 5) / 120);
  printf("samples/s       %.3g\n", n / seconds);
  printf("bits            %a\n", estimate);
  return teff_finalize() != TEFF_OK;
}
