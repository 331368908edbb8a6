/* Every engine with every distribution, at each power of ten, beside the peer's fastest method. */
#include "bench.h"
#include "job.h"

#include <teff/teff.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_POWER = 9, MOST_ROWS = 32 * KINDS * (MOST_POWER + 1), WORST = 20, ROUNDS = 5 };
enum { WARMING_VALUES = 100000, ROW_VALUES = 1 << 20 };

static const char usage[] =
    "usage: --sweep [LEAST MOST] [WORD...]\n"
    "Fills from 10^LEAST to 10^MOST values (2 and 9 by default, and at most 9), in the rows whose names contain one\n"
    "of the words, or in all. BENCH_SECONDS is how long to time each (default 0.02).\n";

typedef struct {
  char name[64];
  int power;
  double ours, theirs; /* seconds a call */
  const char *method;
} row;

static double row_seconds = 0.02;
static row compared[MOST_ROWS];
static size_t comparisons;

static double time_calls(bench_job side, job *j, int calls) {
  const double start = bench_seconds();
  for (int call = 0; call < calls; call++) side(j);
  if (teff_fence()) exit(1);
  return (bench_seconds() - start) / calls;
}

/* Loads the kernel and builds the table, and finds how many calls make one of a row's batches. */
static int warm_up(bench_job side, job j) {
  const teff_index count = j.count;
  if (j.count > WARMING_VALUES) j.count = WARMING_VALUES;
  time_calls(side, &j, 2);
  const double batch_seconds = row_seconds / (2 * ROUNDS + 2);
  j.count = count;
  int calls = 1;
  while (count / 100 < WARMING_VALUES && 2 * calls * time_calls(side, &j, calls) < batch_seconds) calls *= 4;
  return calls;
}

static int fastest_method(job j) {
  int fastest = 0;
  double least = INFINITY;
  j.method = 1;
  if (!peer_method(&j)) return 0;
  if (j.count > WARMING_VALUES) j.count = WARMING_VALUES;
  for (j.method = 0; peer_method(&j); j.method++) {
    const int calls = warm_up(peer_fill, j);
    const double seconds = fmin(time_calls(peer_fill, &j, calls), time_calls(peer_fill, &j, calls));
    if (seconds < least) fastest = j.method;
    least = fmin(least, seconds);
  }
  return fastest;
}

/* Each side's best batch, as they take turns. Long rows have fewer. */
static void measure(job *j, row *r) {
  j->method = fastest_method(*j);
  r->method = peer_method(j);
  /* On a CPU the fill that ends a row of lanes is far slower than the others, so no batch may miss those. */
  const int rows = bench_on_gpu() ? 1 : (int)(ROW_VALUES / j->count);
  const int ours = (int)fmax(warm_up(fill, *j), rows), theirs = r->method ? warm_up(peer_fill, *j) : 0;
  const double start = bench_seconds();
  r->ours = r->theirs = INFINITY;
  for (int round = 0; round < ROUNDS && (round == 0 || bench_seconds() - start < 2 * row_seconds); round++) {
    r->ours = fmin(r->ours, time_calls(fill, j, ours));
    if (r->method) r->theirs = fmin(r->theirs, time_calls(peer_fill, j, theirs));
  }
}

static double ratio(const row *r) { return r->ours / r->theirs; }

static void print(const row *r) {
  printf("%-38s 10^%d %12.3f", r->name, r->power, 1e6 * r->ours);
  if (r->method) printf(" %12.3f %6.2f  %s", 1e6 * r->theirs, ratio(r), r->method);
  printf("\n");
  fflush(stdout);
}

static int worst_first(const void *a, const void *b) { return (ratio(a) < ratio(b)) - (ratio(a) > ratio(b)); }

static void summarise(void) {
  if (!comparisons) return;
  qsort(compared, comparisons, sizeof *compared, worst_first);
  size_t behind = 0;
  while (behind < comparisons && ratio(&compared[behind]) > 1.05) behind++;
  printf("\nOf %zu rows with a peer, %zu take over 1.05 of its time. The median is %.2f, and the worst are:\n",
         comparisons, behind, ratio(&compared[comparisons / 2]));
  for (size_t r = 0; r < comparisons && r < WORST; r++) print(&compared[r]);
}

static teff_index ten_to(int power) { return power ? 10 * ten_to(power - 1) : 1; }

static void sweep_engine(job j, int least, int most) {
  for (int k = 0; k < KINDS; k++) {
    row r = {.power = least};
    snprintf(r.name, sizeof r.name, "%s/%s", teff_engine_name(j.engine), kind_name((fill_kind)k));
    if (!bench_selected(r.name)) continue;
    if (!j.generator) {
      if (teff_generator_create(&j.generator, j.engine)) exit(1);
      j.peer = peer_create(j.engine);
    }
    for (j.kind = (fill_kind)k; r.power <= most; r.power++) {
      j.count = ten_to(r.power);
      measure(&j, &r);
      print(&r);
      if (r.method) compared[comparisons++] = r;
    }
  }
  teff_generator_destroy(j.generator);
  peer_destroy(j.peer);
}

static bool is_power(const char *text) { return text[0] >= '0' && text[0] <= '9' && !text[1]; }

int sweep(int count, char **arguments) {
  const bool ranged = count >= 2 && is_power(arguments[0]) && is_power(arguments[1]);
  const int least = ranged ? arguments[0][0] - '0' : 2, most = ranged ? arguments[1][0] - '0' : MOST_POWER;
  const int first = ranged ? 2 : 0;
  const char *const seconds = getenv("BENCH_SECONDS");
  if (seconds) row_seconds = strtod(seconds, NULL);
  if (least < 1 || least > most || !(row_seconds > 0) ||
      (first < count && arguments[first][0] < 'A' && arguments[first][0] != '/')) {
    fputs(usage, stderr);
    return 2;
  }
  bench_select(count - first, arguments + first);
  job j = {.out = TEFF_NEW(double, ten_to(most), TEFF_DEVICE)};
  if (!j.out || teff_discrete_create_poisson(&j.discrete, poisson_mean(POISSON))) return 1;
  printf("%-38s %4s %12s %12s %6s\n", "row", "size", "Teff, us", "peer, us", "ratio");
  for (int engine = TEFF_PHILOX4X32_10; teff_engine_name((teff_engine)engine); engine++) {
    j.engine = (teff_engine)engine;
    if (has_generator(j.engine)) sweep_engine(j, least, most);
  }
  summarise();
  teff_discrete_destroy(&j.discrete);
  teff_free(j.out);
  return 0;
}
