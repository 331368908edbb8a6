/* A graph's nodes as a graph of the vendor's. Each node is made as its plain call, whose kernels are written down in
   place of being launched. Unlike a capture, that holds back no other thread, and lets one kernel be changed alone. */
#ifndef TEFF_GPU_SRC_TAPE_H
#define TEFF_GPU_SRC_TAPE_H

#include "runtime.h"

typedef struct {
  const void *kernel;
  GPU(GraphNode_t) node;
} cell;

typedef struct gpu_tape {
  GPU(Graph_t) graph;
  GPU(GraphExec_t) ready; /* NULL while it is being built */
  cell *cells;
  size_t count, capacity;
  size_t *ends;     /* of each node's cells */
  size_t next, end; /* the cells left to the node that is being changed */
  bool stale;       /* it must be built again */

  /* Its kernels have this stream's mark, and its scratch. */
  const teff_stream *stream;
  uint64_t scratch_moves;
  bool insists; /* it is being written again, as its scratch moved the first time */
} gpu_tape;

#endif
