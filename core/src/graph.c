/* Beginning, ending, running and destroying graphs. */
#include "graph.h"
#include "pool.h"
#include "temporary.h"

#include <teff/core/backend.h>
#include <teff/core/handle.h>

#include <stdlib.h>

/* NULL, after a report, for anything but a live graph that is not being recorded. */
static graph_state *find_graph(const char *call, const teff_graph *handle) {
  graph_state *const graph = teff_impl_handle_find(TEFF_IMPL_HANDLE_GRAPH, handle);
  if (graph && !graph->open) return graph;
  if (!handle)
    teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the graph is NULL", call);
  else
    teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: %p %s", call, (const void *)handle,
                    graph ? "is being recorded" : "is not a live graph");
  return NULL;
}

/* NULL if the stream has been destroyed, which waited for it. */
static teff_impl_stream *last_stream(const graph_state *graph) { return teff_impl_find_stream(graph->stream); }

teff_status teff_impl_prepare_run(const char *call, teff_graph *handle, teff_stream *on, graph_state **graph,
                                  teff_impl_stream **stream) {
  if (teff_impl_backend_in_kernel()) {
    teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: a kernel cannot use a graph", call);
    return TEFF_ERROR_ARGUMENT;
  }
  *graph = find_graph(call, handle);
  teff_status status = *graph ? teff_impl_enter_stream(call, on, stream) : TEFF_ERROR_ARGUMENT;
  if (!status) status = teff_impl_refuse_in_graph(call, on);
  if (!status) status = teff_impl_check_device(call, "graph", (*graph)->device, *stream);
  if (status) return status;

  /* Runs share their temporaries, and so take turns. */
  teff_impl_stream *const last = last_stream(*graph);
  if (last && last != *stream) status = teff_impl_refuse_capture(call, last);
  if (!status && last && last != *stream) status = teff_impl_follow(call, *stream, last);
  if (!status) (*graph)->stream = (*stream)->handle;
  return status;
}

/* Waits for the graph's runs first. */
static teff_status drop_parts(const char *call, graph_state *graph) {
  teff_impl_stream *const last = last_stream(graph);
  const teff_status status = last ? teff_impl_backend_fence_stream(call, last) : TEFF_OK;
  for (size_t n = 0; n < graph->part_count; n++)
    if (graph->parts[n].tape) teff_impl_backend_free_tape(graph->parts[n].tape);
  free(graph->parts);
  graph->parts = NULL;
  graph->part_count = 0;
  return status;
}

static teff_status cut_into_parts(const char *call, graph_state *graph) {
  const teff_status status = graph->parts ? drop_parts(call, graph) : TEFF_OK;
  if (status) return status;
  graph->parts = calloc(graph->count + 1, sizeof *graph->parts);
  if (!graph->parts) return teff_impl_error(TEFF_ERROR_MEMORY, "%s: out of host memory", call);
  for (size_t n = 0; n < graph->count; n++) {
    if (n == 0 || !graph->nodes[n].joins || !graph->nodes[n - 1].joins) graph->parts[graph->part_count++].first = n;
    graph->parts[graph->part_count - 1].count++;
  }
  graph->reshaped = false;
  return TEFF_OK;
}

static teff_status run_part(const char *call, graph_part *part, teff_impl_node *nodes, teff_impl_stream *stream) {
  if (!nodes->joins) return teff_impl_replay(nodes, stream);
  const teff_status status = teff_impl_backend_play(call, &part->tape, nodes, part->count, stream);
  for (size_t n = 0; !status && n < part->count; n++) nodes[n].changed = false;
  return status;
}

static teff_status run_parts(const char *call, graph_state *graph, teff_impl_stream *stream) {
  teff_status status = graph->reshaped ? cut_into_parts(call, graph) : TEFF_OK;
  for (size_t n = 0; !status && n < graph->part_count; n++)
    status = run_part(call, &graph->parts[n], graph->nodes + graph->parts[n].first, stream);
  return status;
}

teff_status teff_impl_run_graph(const char *call, graph_state *graph, teff_impl_stream *stream) {
  const void *const lost = __atomic_load_n(&graph->lost, __ATOMIC_RELAXED);
  if (lost)
    return teff_impl_error(TEFF_ERROR_ARGUMENT,
                           "%s: the step leaves a temporary at %p, which has been freed; record the step again", call,
                           lost);
  if (!teff_impl_replays_plainly())
    return TEFF_IMPL_STEP_OF(TEFF_IMPL_STEP_CALL, call, stream->handle, run_parts(call, graph, stream));
  teff_status status = TEFF_OK;
  for (size_t n = 0; !status && n < graph->count; n++) status = teff_impl_replay(&graph->nodes[n], stream);
  return status;
}

teff_status teff_graph_launch(teff_graph *graph, teff_stream *stream) {
  static const char call[] = "teff_graph_launch";
  graph_state *state = NULL;
  teff_impl_stream *found = NULL;
  teff_status status = teff_impl_prepare_run(call, graph, stream, &state, &found);
  if (!status) status = teff_impl_run_graph(call, state, found);
  return status || stream || !teff_impl_launches_wait() ? status : teff_impl_wait_for(call, found);
}

teff_status teff_graph_destroy(teff_graph *graph) {
  static const char call[] = "teff_graph_destroy";
  if (!graph) return TEFF_OK;
  graph_state *const state = find_graph(call, graph);
  teff_impl_stream *const last = state ? last_stream(state) : NULL;
  teff_status status = state ? teff_impl_refuse_capture(call, last) : TEFF_ERROR_ARGUMENT;
  if (status) return status;

  teff_impl_handle_close(TEFF_IMPL_HANDLE_GRAPH, graph);
  status = drop_parts(call, state);
  teff_impl_reset_temporaries(state);
  teff_impl_settle_temporaries(state, NULL);
  for (size_t n = 0; n < state->count; n++) free(state->nodes[n].state);
  free(state->nodes);
  free(state);
  return status || !last ? status : teff_impl_take_failure(call, last);
}

static teff_status make_graph(const char *call, const teff_impl_stream *stream, graph_state **made) {
  graph_state *const graph = calloc(1, sizeof *graph);
  if (!graph || !(graph->handle = teff_impl_handle_open(TEFF_IMPL_HANDLE_GRAPH, graph))) {
    free(graph);
    teff_impl_error(TEFF_ERROR_MEMORY, "%s: out of host memory", call);
    return TEFF_ERROR_MEMORY;
  }
  graph->device = stream->device;
  graph->stream = stream->handle;
  *made = graph;
  return TEFF_OK;
}

static teff_status refuse_second(const char *call) {
  return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: a graph is recording the stream already", call);
}

static teff_status begin(const char *call, teff_stream *on, teff_graph *handle) {
  teff_impl_stream *stream = NULL;
  graph_state *graph = NULL;
  teff_status status = teff_impl_enter_stream(call, on, &stream);
  if (!status && stream->recording) status = refuse_second(call);
  if (!status && handle) status = teff_impl_prepare_run(call, handle, on, &graph, &stream);
  if (!status && !handle) status = teff_impl_refuse_capture(call, stream);
  if (!status && !handle) status = make_graph(call, stream, &graph);
  if (status) return status;

  graph->opener = pthread_self();
  graph->next = 0;
  teff_impl_reset_temporaries(graph);
  if (teff_impl_exchange_recording(stream, NULL, graph)) {
    graph->open = true;
    return TEFF_OK;
  }
  if (!handle) free(teff_impl_handle_close(TEFF_IMPL_HANDLE_GRAPH, graph->handle));
  return refuse_second(call);
}

teff_status teff_graph_begin(teff_stream *stream) { return begin("teff_graph_begin", stream, NULL); }

teff_status teff_graph_begin_again(teff_stream *stream, teff_graph *graph) {
  return begin("teff_graph_begin_again", stream, graph);
}

teff_status teff_graph_end(teff_stream *stream, teff_graph **graph) {
  static const char call[] = "teff_graph_end";
  if (!graph) return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the pointer to the graph is NULL", call);
  teff_impl_stream *found = NULL;
  teff_status status = teff_impl_name_stream(call, stream, &found);
  if (status) return status;
  if (TEFF_IMPL_WATCHED && found->recording && found == teff_impl_own_recording())
    status = teff_impl_close_recorded_regions();
  if (status) return status;
  graph_state *const state = found->recording;
  if (!state || !teff_impl_exchange_recording(found, state, NULL))
    return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the stream has had no teff_graph_begin", call);

  state->open = false;
  state->reshaped |= state->next < state->count;
  while (state->count > state->next) free(state->nodes[--state->count].state);
  teff_impl_settle_temporaries(state, found);
  *graph = state->handle;
  return TEFF_OK;
}
