/* A step of small kernels and the use of a temporary, written by hand. Nothing here waits for a GPU. */
#ifndef TEFF_BENCHMARKS_GRAPH_PEERS_H
#define TEFF_BENCHMARKS_GRAPH_PEERS_H

#include <teff/core/range.h>

TEFF_IMPL_BEGIN_C

enum { KERNELS = 50, ARRAYS = 4 };

/* Kernel k moves array k + 1 towards array k, counting round the arrays, by weights[k] of the way. So each kernel needs
   the one before, and the values stay within their first range. */
typedef struct {
  teff_index count;
  double *arrays[ARRAYS]; /* in device memory */
  double weights[KERNELS];
} chain;

/* A launch, or a parallel loop, for each kernel. */
void peer_step(const chain *c);

/* In CUDA only: captures that step in place of the last one, and runs the graph. */
void peer_capture_step(const chain *c);
void peer_replay_step(void);

/* Allocates doubles, sets each to its index, and frees them. */
double *peer_take(teff_index count);
void peer_write(double *x, teff_index count);
void peer_give(double *x);

TEFF_IMPL_END_C

#endif
