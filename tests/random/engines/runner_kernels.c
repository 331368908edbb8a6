#define DRAWS_KIND kernels_draw
#include "run_functions.h"

#define LAUNCH(kernel) teff_parallel_for(kernel, range, range.begin, pool, r, DRAWS, out)
#define LAUNCH_CASE(type, id, ...) \
  case id: return LAUNCH(run_##type);

static teff_status launch(teff_engine engine, teff_pool pool, teff_range1 range, request r, draws *out) {
  if (r.luxury != USUAL_LUXURY) return engine == TEFF_RANLUXCL ? LAUNCH(run_cl_at) : LAUNCH(run_james_at);
  switch (engine) {
    TEFF_IMPL_ENGINES(LAUNCH_CASE)
  default: return TEFF_ERROR_ARGUMENT;
  }
}

teff_status draw_from_pool(teff_engine engine, teff_pool pool, teff_range1 range, request r, draws *out) {
  const teff_index count = range.end - range.begin;
  draws *device = TEFF_NEW(draws, count, TEFF_DEVICE);
  ck_assert_ptr_nonnull(device);
  assert_ok(launch(engine, pool, range, r, device));
  const teff_status status = teff_fence();
  assert_ok(teff_copy(out, device, (size_t)count * sizeof *out));
  assert_ok(teff_free(device));
  return status;
}
