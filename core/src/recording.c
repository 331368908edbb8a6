/* Adding a stream's work to the graph that records it. A graph that is recorded again keeps the nodes that are the
 * same. */
#include "graph.h"
#include "process.h"

#include <teff/core/backend.h>

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

static atomic_int open_count;

teff_impl_stream *teff_impl_own_recording(void) {
  if (!atomic_load(&open_count)) return NULL;
  teff_impl_lock_pool();
  teff_impl_stream *stream = &teff_impl_first_stream;
  while (stream && !(stream->recording && pthread_equal(stream->recording->opener, pthread_self())))
    stream = stream->next;
  teff_impl_unlock_pool();
  return stream;
}

teff_status teff_impl_refuse_while_recording(const char *call) {
  if (!teff_impl_own_recording()) return TEFF_OK;
  return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: this thread is recording a graph, which cannot replay this call",
                         call);
}

static bool has_room(graph_state *graph) {
  if (graph->next < graph->capacity) return true;
  const size_t capacity = graph->capacity ? 2 * graph->capacity : 16;
  teff_impl_node *const nodes = realloc(graph->nodes, capacity * sizeof *nodes);
  if (!nodes) return false;
  graph->nodes = nodes;
  graph->capacity = capacity;
  return true;
}

static bool put(graph_state *graph, node_setter set, const void *from, bool joins) {
  const bool appends = graph->next == graph->count;
  if (appends && !has_room(graph)) return false;
  teff_impl_node *const node = &graph->nodes[graph->next];
  if (appends) *node = (teff_impl_node){0};
  const bool joined = node->joins;
  if (!set(node, from)) return false;
  node->joins = joins;
  node->author = pthread_self();
  node->serial = graph->serials++;
  graph->reshaped |= appends || joined != joins;
  graph->count += appends;
  graph->next++;
  return true;
}

teff_status teff_impl_put_node(const char *call, node_setter set, const void *from, bool joins,
                               teff_impl_stream *stream) {
  teff_impl_lock();
  const bool open = stream->recording != NULL, added = open && put(stream->recording, set, from, joins);
  teff_impl_unlock();
  if (!open) return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: another thread has just ended the recording", call);
  return added ? TEFF_OK : teff_impl_error(TEFF_ERROR_MEMORY, "%s: out of host memory for the graph", call);
}

static bool set_bytes(teff_impl_node *node, const void *from) {
  const teff_impl_node *const wanted = from;
  const bool fits = node->replay == wanted->replay && node->kind == wanted->kind && node->bytes == wanted->bytes;
  if (fits && memcmp(node->state, wanted->state, wanted->bytes) == 0) return true;
  void *const state = fits ? node->state : malloc(wanted->bytes);
  if (!state) return false;
  if (!fits) free(node->state);
  *node = *wanted;
  node->state = memcpy(state, wanted->state, wanted->bytes);
  node->changed = true;
  return true;
}

teff_status teff_impl_record_node(const char *call, teff_impl_node node, teff_impl_stream *stream) {
  const bool joins = node.kind != TEFF_IMPL_NODE_CALL && teff_impl_backend_joins(&node);
  return teff_impl_put_node(call, set_bytes, &node, joins, stream);
}

teff_status teff_impl_record_call(const char *call, teff_impl_replayer replay, const void *state, size_t bytes,
                                  teff_impl_stream *stream) {
  const teff_impl_node node = {TEFF_IMPL_NODE_CALL, .replay = replay, .state = (void *)state, .bytes = bytes};
  return teff_impl_record_node(call, node, stream);
}

graph_mark teff_impl_mark_recording(const teff_impl_stream *stream) {
  if (!stream->recording) return 0;
  teff_impl_lock();
  const graph_mark mark = stream->recording ? stream->recording->serials : 0;
  teff_impl_unlock();
  return mark;
}

/* The dropped nodes end up just past `next`, where the last recording's are. */
static void drop_own_nodes(graph_state *graph, graph_mark mark) {
  size_t kept = 0;
  for (size_t n = 0; n < graph->next; n++) {
    const teff_impl_node node = graph->nodes[n];
    if (node.serial >= mark && pthread_equal(node.author, pthread_self())) continue;
    graph->reshaped |= kept != n;
    graph->nodes[n] = graph->nodes[kept];
    graph->nodes[kept++] = node;
  }
  graph->next = kept;
}

void teff_impl_rewind_recording(teff_impl_stream *stream, graph_mark mark) {
  teff_impl_lock();
  if (stream->recording) drop_own_nodes(stream->recording, mark);
  teff_impl_unlock();
}

/* Both locks, as the one guards the list of streams and the other the nodes. */
bool teff_impl_exchange_recording(teff_impl_stream *stream, const graph_state *expected, graph_state *graph) {
  teff_impl_lock_pool();
  teff_impl_lock();
  const bool found = stream->recording == expected;
  if (found) stream->recording = graph;
  teff_impl_unlock();
  teff_impl_unlock_pool();
  if (found) atomic_fetch_add(&open_count, graph ? 1 : -1);
  return found;
}

bool teff_impl_replays_plainly(void) {
#ifdef TEFF_CHECKED
  return true;
#else
  return TEFF_IMPL_WATCHED && teff_impl_tools_see_steps();
#endif
}
