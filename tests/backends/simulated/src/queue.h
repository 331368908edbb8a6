/* The work that waits in each stream. None runs before something needs it, and then only what is needed. */
#ifndef TEFF_SIMULATED_QUEUE_H
#define TEFF_SIMULATED_QUEUE_H

#include "work.h"

enum { EVERY_DEVICE = -1 };

/* The end of a stream's first `position` entries. It names the stream by number, so it may outlive it. The mark of
   zeros has been reached. */
typedef struct {
  uint64_t stream, position;
} sim_mark;

typedef struct sim_stream {
  struct sim_stream *next;
  uint64_t number;
  int device;
  bool destroyed; /* it goes when it is empty */
  struct sim_entry *first, *last;
  uint64_t submitted, done, needed;
  bool asked; /* whether it has been queried since its last entry */
  struct sim_capture *capture;
  simGraphNode_t captured; /* what its next node follows, if anything */
} sim_stream;

extern sim_stream *sim_streams;

/* NULL without memory. */
sim_stream *sim_open_stream(int device);
void sim_close_stream(sim_stream *stream);

/* Refuses a stream that does not exist, and replaces NULL by the current device's own. */
simError_t sim_find_stream(sim_stream **stream);

/* The queue takes a hold of its own on `work`. A full one runs its oldest entry. */
simError_t sim_enqueue(sim_stream *stream, sim_work *work);
simError_t sim_enqueue_wait(sim_stream *stream, sim_mark awaited);

sim_mark sim_end_of(const sim_stream *stream);

void sim_reach(sim_mark mark);
void sim_drain(int device);

/* Answers a query about a mark on a device. The first finds the work not ready, and the next runs it. */
simError_t sim_ask(sim_mark mark, int device, bool *asked);

#endif
