/* Half-open ranges of indices, and the launch options that ride on them. */
#ifndef TEFF_CORE_RANGE_H
#define TEFF_CORE_RANGE_H

#include <teff/core/stream.h>

/* Make one with teff_range. Only `begin` and `end` are public. */
typedef struct teff_range1 {
  teff_index begin, end;
  teff_stream *stream;
  teff_index block, chunk, team_size, vector_length, tile;
  size_t scratch, large_scratch;
  bool has_block, dynamic, has_team_size, has_vector_length, has_tile;
  bool left;    /* on the first range of a launch of teff_left(kernel) */
  bool dropped; /* by a subview */
} teff_range1;

/* The indices from `begin` up to but not including `end`. */
TEFF_FUNCTION teff_range1 teff_range(teff_index begin, teff_index end) {
  const teff_range1 range = {begin, end, NULL, 0, 0, 0, 0, 0, 0, 0, false, false, false, false, false, false, false};
  return range;
}

/* Runs the launch on `stream`. */
TEFF_FUNCTION teff_range1 teff_on(teff_range1 range, teff_stream *stream) {
  range.stream = stream;
  return range;
}

/* Asks for GPU blocks of 1 to 1024 threads. It never changes a result, and a CPU ignores it. */
TEFF_FUNCTION teff_range1 teff_with_block(teff_range1 range, teff_index threads) {
  range.block = threads;
  range.has_block = true;
  return range;
}

/* Lets CPU threads claim about `chunk` items at a time, for items of uneven cost. It never changes a result, and a GPU
   ignores it. */
TEFF_FUNCTION teff_range1 teff_with_dynamic(teff_range1 range, teff_index chunk) {
  range.chunk = chunk;
  range.dynamic = true;
  return range;
}

/* Has a loop of several dimensions go through its box in tiles, which have about `length` indices of this range. */
TEFF_FUNCTION teff_range1 teff_with_tile(teff_range1 range, teff_index length) {
  range.tile = length;
  range.has_tile = true;
  return range;
}

/* Asks for teams of 1 to 1024 members. It is a hint: a GPU rounds it up to a power of two, and a CPU ignores it. */
TEFF_FUNCTION teff_range1 teff_with_team_size(teff_range1 range, teff_index members) {
  range.team_size = members;
  range.has_team_size = true;
  return range;
}

/* Asks for members of 1 to 32 lanes. It is a hint: a GPU rounds it up to a power of two, and a CPU ignores it. */
TEFF_FUNCTION teff_range1 teff_with_vector_length(teff_range1 range, teff_index lanes) {
  range.vector_length = lanes;
  range.has_vector_length = true;
  return range;
}

/* Reserves memory for each team, up to teff_team_scratch_max() bytes. */
TEFF_FUNCTION teff_range1 teff_with_scratch(teff_range1 range, size_t bytes) {
  range.scratch = bytes;
  return range;
}

/* Reserves a second piece for each team, of any size. A GPU has it in global memory unless it fits shared memory. */
TEFF_FUNCTION teff_range1 teff_with_large_scratch(teff_range1 range, size_t bytes) {
  range.large_scratch = bytes;
  return range;
}

#endif
