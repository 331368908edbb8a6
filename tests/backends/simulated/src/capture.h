/* Turning the work that streams are given into a graph. */
#ifndef TEFF_SIMULATED_CAPTURE_H
#define TEFF_SIMULATED_CAPTURE_H

#include "graph.h"
#include "queue.h"

#include <pthread.h>

typedef struct sim_capture {
  uint64_t number;
  sim_graph *graph;
  const sim_stream *origin;
  simStreamCaptureMode mode;
  pthread_t thread;
  const char *spoiled_by; /* a call's name, or NULL */
} sim_capture;

/* NULL if it has ended. */
sim_capture *sim_find_capture(uint64_t number);

simError_t sim_capture_work(sim_stream *stream, sim_work *work);

/* Has `stream` take part in a capture, with its next work after `node`, which may be NULL. */
simError_t sim_join_capture(sim_stream *stream, sim_capture *capture, sim_node *node);

/* Refuses `call`, and makes the capture fail. */
simError_t sim_spoil(sim_capture *capture, const char *call);

/* For a call that allocates, frees or waits. It spoils each capture whose mode forbids those to this thread. */
simError_t sim_check_captures(const char *call);

#endif
