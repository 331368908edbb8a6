/* Graphs: a step that is recorded once and run many times. docs/reference/streams.md has the rules. */
#ifndef TEFF_CORE_GRAPH_H
#define TEFF_CORE_GRAPH_H

#include <teff/core/stream.h>

TEFF_IMPL_BEGIN_C

/* A handle, which has one user at a time. */
typedef struct teff_graph teff_graph;

/* Until teff_graph_end, work that is given to the stream is recorded and does not run. */
teff_status teff_graph_begin(teff_stream *stream);

/* The same, but the recording replaces what `graph` holds, and costs little where the two agree. NULL starts a new
   graph. */
teff_status teff_graph_begin_again(teff_stream *stream, teff_graph *graph);

/* Ends the recording, and sets *graph to the new graph or to the one that was recorded again. */
teff_status teff_graph_end(teff_stream *stream, teff_graph **graph);

/* Runs the step, on any stream of the device that it was recorded for, and after the graph's earlier runs. It may
   return before the work is done. */
teff_status teff_graph_launch(teff_graph *graph, teff_stream *stream);

/* Runs the step while the int at `stop`, which kernels can reach, is 0, but at most `most` times. It waits, and gives
   the number of runs in *times unless that is NULL. */
teff_status teff_graph_repeat(teff_graph *graph, teff_stream *stream, const int *stop, teff_index most,
                              teff_index *times);

/* Waits for the graph's runs, and frees it. NULL does nothing. Safe after teff_finalize. */
teff_status teff_graph_destroy(teff_graph *graph);

TEFF_IMPL_END_C

#endif
