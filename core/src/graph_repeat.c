/* teff_graph_repeat. */
#include "graph.h"

#include <teff/core.h>
#include <teff/core/array.h>

#include <inttypes.h>

static const char call[] = "teff_graph_repeat";

TEFF_KERNEL void read_stop(teff_index i, int32_t *stops, const int *stop) { *stops += stop[i] != 0; }

/* A reduction's result reaches the host several microseconds sooner than a copy would. */
static teff_status look(const int *stop, teff_stream *stream, int32_t *stops) {
  return TEFF_IMPL_STEP_OF(TEFF_IMPL_STEP_FENCE, call, stream,
                           teff_parallel_reduce(read_stop, teff_sum_i32,
                                                teff_with_block(teff_on(teff_range(0, 1), stream), 32), stops, stop));
}

teff_status teff_graph_repeat(teff_graph *graph, teff_stream *stream, const int *stop, teff_index most,
                              teff_index *times) {
  if (most < 0) return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the limit %" PRId64 " is negative", call, most);
  graph_state *state = NULL;
  teff_impl_stream *found = NULL;
  const teff_impl_array flag = {"stop", stop, 1, sizeof *stop};
  teff_status status = teff_impl_prepare_run(call, graph, stream, &state, &found);
  if (!status) status = teff_impl_check_array(call, flag, found);
  if (status) return status;

  int32_t stops = 0;
  teff_index runs = 0;
  while (!(status = look(stop, found->handle, &stops)) && !stops && runs < most) {
    if ((status = teff_impl_run_graph(call, state, found))) break;
    runs++;
  }
  if (times) *times = runs;
  return status;
}
