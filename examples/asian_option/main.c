/* A call option on the average of a share's price over 64 dates, in Black and Scholes's model, priced with Philox's
   random numbers and with Sobol points. The geometric average has a closed form, which shows each method's true error;
   the arithmetic average, which is the one that is traded, has none. */
#include "example.h"
#include "paths.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

enum { FIRST_POWER = 4 };

static double normal_below(double x) { return teff_erfc(-x / sqrt(2)) / 2; }

/* The logarithm of the geometric average is normal, so Black's formula applies. */
static double geometric_price(contract c) {
  const double n = DATES, square = c.volatility * c.volatility;
  const double mean = teff_log(c.spot) + (c.rate - square / 2) * c.years * (n + 1) / (2 * n);
  const double deviation = sqrt(square * c.years * (n + 1) * (2 * n + 1) / (6 * n * n));
  const double d = (mean - teff_log(c.strike)) / deviation, forward = teff_exp(mean + deviation * deviation / 2);
  return teff_exp(-c.rate * c.years) * (forward * normal_below(d + deviation) - c.strike * normal_below(d));
}

/* Each run's price from the paths so far. */
typedef struct {
  double geometric[MAX_RUNS], arithmetic[MAX_RUNS];
} prices;

static void update(prices *p, int64_t run, contract c, teff_range1 paths, payoffs sum) {
  const double discount = teff_exp(-c.rate * c.years), old = (double)paths.begin, all = (double)paths.end;
  p->geometric[run] = (old * p->geometric[run] + discount * sum.geometric) / all;
  p->arithmetic[run] = (old * p->arithmetic[run] + discount * sum.arithmetic) / all;
}

/* The errors of one run: the true one for the geometric average, and the runs' spread for the arithmetic. */
static void print_errors(const prices *p, int64_t runs, double exact) {
  double squares = 0;
  for (int64_t run = 0; run < runs; run++) squares += (p->geometric[run] - exact) * (p->geometric[run] - exact);
  printf(" %12.3e %12.3e", sqrt(squares / (double)runs), example_mean(p->arithmetic, runs).error * sqrt((double)runs));
}

static void print_price(const char *name, const double *of_runs, int64_t runs) {
  const example_estimate estimate = example_mean(of_runs, runs);
  printf("%-18s %.6f +- %.6f\n", name, estimate.mean, estimate.error);
}

/* Doubles the paths of every run until there are 2^power, and prints the errors each time. */
static void converge(prices *philox, prices *sobol, contract c, int64_t power, int64_t runs, uint64_t seed) {
  teff_pool dimensions;
  teff_pool_create(&dimensions, TEFF_SOBOL32, 0, teff_range(0, DATES));
  printf("%10s %25s %25s\n", "", "Philox's error", "Sobol's error");
  printf("%10s %12s %12s %12s %12s\n", "paths", "geometric", "arithmetic", "geometric", "arithmetic");
  const teff_index most = (teff_index)1 << power;
  for (teff_range1 paths = teff_range(0, 1 << FIRST_POWER); paths.end <= most;
       paths = teff_range(paths.end, 2 * paths.end)) {
    for (int64_t run = 0; run < runs; run++) {
      update(philox, run, c, paths, philox_payoffs(c, paths, seed, run));
      update(sobol, run, c, paths, sobol_payoffs(c, paths, seed, run, dimensions));
      example_progress("paths", runs * paths.begin + (run + 1) * (paths.end - paths.begin), runs * most);
    }
    example_progress_clear();
    printf("%10" PRId64, paths.end);
    print_errors(philox, runs, geometric_price(c));
    print_errors(sobol, runs, geometric_price(c));
    printf("\n");
  }
  teff_pool_destroy(&dimensions);
}

int main(int argc, char **argv) {
  contract c = {.spot = 100, .strike = 100, .rate = 0.05, .volatility = 0.2, .years = 1};
  int64_t power = 16, runs = 16, seed = 2026;
  const example_option options[] = {
      example_real("spot", &c.spot, 1e-6, 1e9, "the share's price now"),
      example_real("strike", &c.strike, 1e-6, 1e9, "the strike price"),
      example_real("rate", &c.rate, -1, 1, "the yearly interest rate, compounded continuously"),
      example_real("volatility", &c.volatility, 1e-6, 2, "the yearly volatility"),
      example_real("years", &c.years, 1e-6, 50, "the time to the last date"),
      example_integer("power", &power, FIRST_POWER, 32, "a run has 2^power paths"),
      example_integer("runs", &runs, 2, MAX_RUNS, "independent runs of each method"),
      example_integer("seed", &seed, 0, INT64_MAX, "the seed of Philox and of the Sobol points' shifts")};
  const int status = example_parse(argc, argv, "Prices an Asian call with 64 dates, with Philox and with Sobol points.",
                                   options, sizeof options / sizeof *options, true);
  if (status != EXAMPLE_RUN) return status;

  teff_init(0); /* optional; it keeps a GPU's start-up out of the time */
  const double start = example_seconds();
  prices philox = {{0}, {0}}, sobol = philox;
  converge(&philox, &sobol, c, power, runs, (uint64_t)seed);

  printf("geometric exact    %.6f\n", geometric_price(c));
  print_price("geometric Philox", philox.geometric, runs);
  print_price("geometric Sobol", sobol.geometric, runs);
  print_price("arithmetic Philox", philox.arithmetic, runs);
  print_price("arithmetic Sobol", sobol.arithmetic, runs);
  uint64_t hash = 0;
  for (int64_t run = 0; run < runs; run++) {
    const double of_run[] = {philox.geometric[run], philox.arithmetic[run], sobol.geometric[run],
                             sobol.arithmetic[run]};
    for (int k = 0; k < 4; k++) hash += example_hash_term(4 * run + k, of_run[k]);
  }
  printf("backend            %s\n", teff_backend_name());
  printf("seconds            %.2f\n", example_seconds() - start);
  printf("hash               %016" PRIx64 "\n", hash);
  teff_finalize();
}
