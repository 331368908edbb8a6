/* What a teff_graph stands for. recording.c fills it, and graph.c runs it. */
#ifndef TEFF_CORE_SRC_GRAPH_H
#define TEFF_CORE_SRC_GRAPH_H

#include <teff/core/graph.h>
#include <teff/core/node.h>

#include <pthread.h>

TEFF_IMPL_BEGIN_C

/* Nodes that join and follow each other, or one that does not. */
typedef struct {
  size_t first, count;
  void *tape;
} graph_part;

typedef struct teff_impl_graph {
  teff_graph *handle;
  int device;
  teff_stream *stream; /* that it was last recorded or run on */
  teff_impl_node *nodes;
  size_t count, capacity;
  graph_part *parts; /* NULL until a run needs them */
  size_t part_count;
  struct teff_impl_temporary *temporaries;

  /* The temporaries that the step leaves to the program, and one that it has freed. Both change under the lock. */
  struct teff_impl_temporary *left;
  const void *lost;

  /* While it is being recorded. Any thread may add to it, under the core's lock. */
  bool open;
  pthread_t opener;
  size_t next; /* the nodes from here on are the last recording's */
  uint64_t serials;
  bool reshaped;
} graph_state;

/* The first checks a graph and a stream, and makes that follow the graph's runs so far. The second starts a run. */
teff_status teff_impl_prepare_run(const char *call, teff_graph *handle, teff_stream *on, graph_state **graph,
                                  teff_impl_stream **stream);
teff_status teff_impl_run_graph(const char *call, graph_state *graph, teff_impl_stream *stream);

/* Whether each node is run as its plain call, for the tools or the checked build. */
bool teff_impl_replays_plainly(void);

/* Adds a copy of the node. */
teff_status teff_impl_record_node(const char *call, teff_impl_node node, teff_impl_stream *stream);

/* For a call of several nodes, which must leave none if it fails; other threads' stay. Both pass a stream that is not
   recording. */
typedef uint64_t graph_mark;
graph_mark teff_impl_mark_recording(const teff_impl_stream *stream);
void teff_impl_rewind_recording(teff_impl_stream *stream, graph_mark mark);

/* Has `graph`, which may be NULL, record the stream. False, with nothing done, unless `expected` did. */
bool teff_impl_exchange_recording(teff_impl_stream *stream, const graph_state *expected, graph_state *graph);

/* A stream whose recording the calling thread began, or NULL. */
teff_impl_stream *teff_impl_own_recording(void);

/* Adds a node, or changes the one that the last recording had there, by `set`. That runs under the lock, and gives
   false if there is no memory. */
typedef bool (*node_setter)(teff_impl_node *node, const void *from);
teff_status teff_impl_put_node(const char *call, node_setter set, const void *from, bool joins,
                               teff_impl_stream *stream);

TEFF_IMPL_END_C

#endif
