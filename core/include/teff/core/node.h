/* For library code: the calls that a graph has recorded, and what a backend does with them. */
#ifndef TEFF_CORE_NODE_H
#define TEFF_CORE_NODE_H

#include <teff/core/move.h>
#include <teff/core/record.h>

#include <pthread.h>

TEFF_IMPL_BEGIN_C

/* Makes a recorded call, as a step of its own. The stream is neither recording nor being captured. */
typedef teff_status (*teff_impl_replayer)(void *state, teff_impl_stream *stream);

typedef enum {
  TEFF_IMPL_NODE_LAUNCH,   /* the state is a teff_impl_kept_launch */
  TEFF_IMPL_NODE_TRANSFER, /* within one device and with no overlap */
  TEFF_IMPL_NODE_CALL      /* anything else, which the host makes again at each run */
} teff_impl_node_kind;

typedef struct {
  teff_impl_node_kind kind;
  bool joins;                /* as teff_impl_backend_joins said */
  bool changed;              /* since the backend last played it; its state may then have moved */
  teff_impl_replayer replay; /* NULL for a launch */
  void *state;
  size_t bytes; /* of the state, unless it is a launch's */
  pthread_t author;
  uint64_t serial; /* rises with each node that the graph is given */
} teff_impl_node;

/* A stream's work goes through these while it has a `recording`, once its arguments have been checked. They copy the
   state, which is aligned as malloc does. */
teff_status teff_impl_record_launch(const teff_impl_record *record, teff_impl_stream *stream);
teff_status teff_impl_record_call(const char *call, teff_impl_replayer replay, const void *state, size_t bytes,
                                  teff_impl_stream *stream);

/* The arguments follow. */
typedef struct {
  teff_impl_record record;
  teff_range1 ranges[TEFF_IMPL_MAX_AXES];
  const char *reducer; /* its name, if a tool is on */
} teff_impl_kept_launch;

/* Sets the stream in a launch's record, and gives that. */
static inline teff_impl_record *teff_impl_aim_launch(const teff_impl_node *node, const teff_impl_stream *stream) {
  teff_impl_kept_launch *const kept = (teff_impl_kept_launch *)node->state;
  kept->ranges->stream = stream->handle;
  return &kept->record;
}

/* From a node's state. A fill has its value after the transfer. */
static inline teff_impl_transfer teff_impl_recorded_transfer(const void *state) {
  teff_impl_transfer t = *(const teff_impl_transfer *)state;
  if (t.fills) t.move.from = (const char *)state + sizeof t;
  return t;
}

/* Makes the node's plain call. */
static inline teff_status teff_impl_replay(const teff_impl_node *node, teff_impl_stream *stream) {
  if (node->kind != TEFF_IMPL_NODE_LAUNCH) return node->replay(node->state, stream);
  const teff_impl_kept_launch *const kept = (const teff_impl_kept_launch *)node->state;
  const teff_status status = teff_impl_run(teff_impl_aim_launch(node, stream));
  return teff_impl_reduction_done(status, kept->reducer, kept->record.kernel->value_bytes);
}

/* Supplied by the backend. */

/* Refuses a result or total that its writer cannot reach. */
teff_status teff_impl_backend_check_result(const teff_impl_record *record, const teff_impl_stream *stream);

/* Whether the node, which is no call, can run among others with no help from the host. */
bool teff_impl_backend_joins(const teff_impl_node *node);

/* Runs nodes that join, as one piece of work that follows all earlier plays of theirs. *kept is the backend's tape,
   starts as NULL, and is always given as many nodes. */
teff_status teff_impl_backend_play(const char *call, void **kept, const teff_impl_node *nodes, size_t count,
                                   teff_impl_stream *stream);

/* None of its work is left. Must work after teff_finalize too. */
void teff_impl_backend_free_tape(void *kept);

TEFF_IMPL_END_C

#endif
