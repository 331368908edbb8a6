/* Strided copies and fills, shared among the threads. */
#include <teff/core/backend.h>
#include <teff/core/checked.h>
#include <teff/core/move.h>

#include <omp.h>

/* Below both, waking the threads costs more than they save. */
enum { PARALLEL_RUNS = 8192, PARALLEL_RUN_BYTES = 256 * 1024 };

teff_status teff_impl_backend_move(const char *call, const teff_impl_move *move) {
  const teff_status status = teff_impl_start(call);
  if (status) return status;
  TEFF_IMPL_IF_CHECKED(teff_impl_hand_over(call, move->to, NULL));
  const teff_index runs = teff_impl_move_count(move);
#pragma omp parallel if (runs >= PARALLEL_RUNS || runs * move->run >= PARALLEL_RUN_BYTES)
  TEFF_IMPL_AS_DEVICE { teff_impl_move_on_host(move, omp_get_thread_num(), omp_get_num_threads()); }
  return TEFF_OK;
}

teff_status teff_impl_backend_broadcast(const char *call, const teff_impl_move *move) {
  return teff_impl_backend_move(call, move);
}

teff_status teff_impl_backend_locate(const char *call, const void *pointer, teff_space *space) {
  (void)call, (void)pointer;
  *space = TEFF_HOST;
  return TEFF_OK;
}
