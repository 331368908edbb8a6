#include <teff/core/checked_backend.h>
#include <teff/openmp/loop.h>

teff_status teff_impl_loop_plan(teff_impl_loop *loop, const teff_impl_launch *launch) {
  const teff_status status = teff_impl_make_box(launch, &loop->box);
  if (status) return status;
  /* Every thread's last claim adds a chunk to `taken`, which must not overflow. */
  loop->chunk = launch->ranges->dynamic ? teff_impl_lesser(launch->ranges->chunk, INT32_MAX) : 0;
  loop->taken = 0;
  loop->pace = (teff_impl_pace){0};
  TEFF_IMPL_IF_CHECKED(loop->shuffle = teff_impl_checked_settings()->shuffle);
  return TEFF_OK;
}

void teff_impl_loop_pace(teff_impl_loop *loop, teff_impl_habit *habit) {
  const int threads = omp_get_max_threads();
  if (!loop->chunk) teff_impl_pace_begin(&loop->pace, habit, loop->box.count, threads);
  if (loop->pace.alone) loop->chunk = teff_impl_ceil_div(loop->box.count, threads);
}
