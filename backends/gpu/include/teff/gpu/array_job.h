/* What the library gives the kernel of an array's launch, which runs once for each phase. */
#ifndef TEFF_GPU_ARRAY_JOB_H
#define TEFF_GPU_ARRAY_JOB_H

#include <teff/core/chunks.h>
#include <teff/gpu/launcher.h>

typedef enum {
  TEFF_IMPL_PHASE_CHECK,  /* a thread for each segment, and for each window, whose owner it finds */
  TEFF_IMPL_PHASE_CHUNKS, /* 8 threads for each chunk; in a scan, only for the totals of long elements' */
  TEFF_IMPL_PHASE_LONG,   /* a warp, or the block, for each long element */
  TEFF_IMPL_PHASE_FINAL   /* a scan's chunks again */
} teff_impl_phase;

/* The start of the scratch. The check sets `found`, the next phase copies it to `bad`, and the one after clears it. */
typedef struct {
  uint32_t found, bad;
} teff_impl_gpu_verdict;

typedef struct {
  teff_impl_chunking of;
  void *results;
  teff_impl_gpu_verdict *verdict;
  void *slots;
  teff_index first_block, windows;
  uint32_t mark;
  uint8_t phase;
  bool solo; /* one thread takes each chunk, or with offsets each first chunk */
} teff_impl_gpu_array;

/* For each window of segments, the last that starts at or before its first position, or -1. */
TEFF_IMPL_INLINE teff_index *teff_impl_owners(const teff_impl_gpu_array &job) {
  return (teff_index *)(job.verdict + 1);
}

/* Up to here, a warp joins an element's chunks. */
enum { TEFF_IMPL_WARP_CHUNKS = 32 };

/* Up to here, one thread's registers hold all of a chunk's lanes. */
enum { TEFF_IMPL_SOLO_BYTES = 8 };

/* How many windows, or without offsets elements, one block searches for long elements. */
TEFF_IMPL_INLINE int teff_impl_candidates(const teff_impl_chunking &of) {
  return of.offsets                                           ? (int)TEFF_IMPL_BLOCK
         : of.items > TEFF_IMPL_WARP_CHUNKS * TEFF_IMPL_CHUNK ? 1
                                                              : TEFF_IMPL_BLOCK / 32;
}

#endif
