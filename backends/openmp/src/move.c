/* Copies and fills, shared among the threads. */
#include "move.h"

#include <teff/core/backend.h>
#include <teff/core/checked.h>
#include <teff/openmp/schedule.h>

#include <string.h>

/* Below both, waking the threads costs more than they save. */
enum { PARALLEL_RUNS = 8192, PARALLEL_BYTES = 256 * 1024 };

void teff_impl_move_share(const teff_impl_move *move, bool fills, int thread, int threads) {
  if (fills && teff_impl_is_dense(move)) {
    const teff_impl_span mine = teff_impl_share(teff_impl_move_count(move), thread, threads);
    teff_impl_repeat(move->to + mine.first * move->run, move->from, (size_t)move->run, mine.last - mine.first);
  } else if (move->rank == 0) {
    const teff_impl_span mine = teff_impl_share(move->run, thread, threads);
    memcpy(move->to + mine.first, move->from + mine.first, (size_t)(mine.last - mine.first));
  } else {
    teff_impl_move_on_host(move, thread, threads);
  }
}

static teff_status run(const char *call, const teff_impl_move *move, bool fills, const teff_impl_stream *stream) {
  const teff_status status = teff_impl_start(call);
  if (status) return status;
  (void)stream;
  TEFF_IMPL_IF_CHECKED(teff_impl_hand_over(call, move->to, stream->handle));
  TEFF_IMPL_IF_CHECKED(if (!fills) teff_impl_hand_over(call, move->from, stream->handle));
  const teff_index runs = teff_impl_move_count(move);
  if (runs * move->run < PARALLEL_BYTES && (runs < PARALLEL_RUNS || (fills && teff_impl_is_dense(move)))) {
    TEFF_IMPL_AS_DEVICE { teff_impl_move_share(move, fills, 0, 1); }
    return TEFF_OK;
  }
#pragma omp parallel
  TEFF_IMPL_AS_DEVICE { teff_impl_move_share(move, fills, omp_get_thread_num(), omp_get_num_threads()); }
  return TEFF_OK;
}

teff_status teff_impl_backend_copy(const char *call, void *destination, const void *source, size_t bytes,
                                   teff_impl_stream *stream) {
  return run(call, &(const teff_impl_move){destination, source, .run = (teff_index)bytes}, false, stream);
}

teff_status teff_impl_backend_move(const char *call, const teff_impl_move *move, teff_impl_stream *stream) {
  return run(call, move, false, stream);
}

teff_status teff_impl_backend_broadcast(const char *call, const teff_impl_move *move, teff_impl_stream *stream) {
  return run(call, move, true, stream);
}
