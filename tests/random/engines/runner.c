#define DRAWS_KIND(engine, kind) true
#include "run_functions.h"

#include <inttypes.h>

#define ENTRY(type, id, ...) [id] = run_##type,

typedef void (*run_function)(teff_index, teff_index, teff_pool, request, int, draws *);
static const run_function usual_runs[] = {TEFF_IMPL_ENGINES(ENTRY)};

static const teff_pool no_pool = {0};

request raw_at(uint64_t seed, uint64_t subsequence, uint64_t offset) {
  const request r = {DRAW_RAW, seed, subsequence, offset, 0, USUAL_LUXURY};
  return r;
}

draws draw_on_host(teff_engine engine, request r) {
  draws out = {{0}, 0};
  const run_function at_luxury = engine == TEFF_RANLUXCL ? run_cl_at : run_james_at;
  (r.luxury == USUAL_LUXURY ? usual_runs[engine] : at_luxury)(0, 0, no_pool, r, DRAWS, &out);
  return out;
}

teff_status draw_in_kernel(teff_engine engine, request r, draws *out) {
  return draw_from_pool(engine, no_pool, teff_range(0, 1), r, out);
}

bool needs_pool(teff_engine engine) { return engine == TEFF_MTGP32 || strstr(teff_engine_name(engine), "sobol"); }

void assert_same_draws(draws found, draws expected, teff_engine engine) {
  if (found.status != TEFF_OK) ck_abort_msg("%s has the status %" PRIu64, teff_engine_name(engine), found.status);
  for (int n = 0; n < DRAWS; ++n)
    if (found.value[n] != expected.value[n])
      ck_abort_msg("%s: draw %d is %" PRIu64 ", not %" PRIu64, teff_engine_name(engine), n, found.value[n],
                   expected.value[n]);
}
