/* The Asian option: one run with random numbers, and one with Sobol points. */
#include "jobs.h"

#include <asian_option/paths.h>

#include <math.h>

enum { SEED = 2026, BITS = 32 };

typedef struct {
  contract c;
  teff_pool dimensions;
  peer_option of_peers;
  payoffs random, sobol; /* the last call's */
} pricing;

static void in_teff(void *context) {
  pricing *const p = context;
  const teff_range1 paths = teff_range(0, p->of_peers.paths);
  p->random = philox_payoffs(p->c, paths, SEED, 0);
  p->sobol = sobol_payoffs(p->c, paths, SEED, 0, p->dimensions);
}

static void by_peer(void *context, int which) {
  pricing *const p = context;
  const peer_payoffs random = peers[which]->price(&p->of_peers, false), sobol = peers[which]->price(&p->of_peers, true);
  p->random = (payoffs){random.geometric, random.arithmetic};
  p->sobol = (payoffs){sobol.geometric, sobol.arithmetic};
}

/* The direction numbers, and after them the example's shifts. Point 2^(b + 1) - 1 has the Gray code 2^b. */
static uint32_t *create_sobol_table(void) {
  uint32_t rows[BITS + 1][DATES];
  for (uint64_t k = 0; k < DATES; k++) {
    for (int bit = 0; bit < BITS; bit++) {
      teff_sobol32 sobol;
      teff_rng_init(&sobol, 0, k, (UINT64_C(2) << bit) - 1);
      rows[bit][k] = teff_rng_u32(&sobol);
    }
    teff_philox4x32_10 rng;
    teff_rng_init(&rng, SEED, MAX_RUNS, k);
    rows[BITS][k] = teff_rng_u32(&rng);
  }
  uint32_t *const table = TEFF_NEW_UNINIT(uint32_t, sizeof rows / sizeof **rows, TEFF_DEVICE);
  teff_copy(table, rows, sizeof rows);
  return table;
}

void time_option(const char *name) {
  const contract c = {.spot = 100, .strike = 100, .rate = 0.05, .volatility = 0.2, .years = 1};
  const int paths = bench_on_gpu() ? 1 << 22 : 1 << 17;
  uint32_t *const table = create_sobol_table();
  pricing p = {
      .c = c,
      .of_peers = {c.spot, c.strike, c.rate, c.volatility, c.years, paths, table + (size_t)BITS * DATES, table}};
  teff_pool_create(&p.dimensions, TEFF_SOBOL32, 0, teff_range(0, DATES));
  in_teff(&p);
  const payoffs random = p.random, sobol = p.sobol;
  for (int which = 0; which < PEERS; which++) {
    if (!peers[which]) continue;
    by_peer(&p, which);
    require_close("the price from random numbers", which, p.random.arithmetic, random.arithmetic, 10 / sqrt(paths));
    require_close("the arithmetic price from Sobol points", which, p.sobol.arithmetic, sobol.arithmetic, 1e-10);
    require_close("the geometric price from Sobol points", which, p.sobol.geometric, sobol.geometric, 1e-10);
  }
  time_application((application){name, in_teff, by_peer, &p, {0, 0}});
  teff_pool_destroy(&p.dimensions);
  teff_free(table);
}
