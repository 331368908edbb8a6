/* One thread's way from raw outputs to the user's array. */
#ifndef TEFF_RANDOM_GENERATOR_CPU_WRITER_H
#define TEFF_RANDOM_GENERATOR_CPU_WRITER_H

#include "path.h"

typedef struct {
  _Alignas(LINE_BYTES) char buffers[2][LINE_BYTES + PIECE_BYTES + MARGIN_BYTES];
  /* Copies take whole lines, so the start of one waits here for its end. It belongs at `line_to`. */
  char line[LINE_BYTES], *line_to;
  size_t line_bytes;
  /* Engines fill `raw`, and may put up to a line of older outputs before it. The backlog lies in `spare`. */
  char *raw, *spare;
  backlog owed;
  const fill_job *job;
  const cpu_path *path;
  /* In bytes from the start of the job's row, where `out` begins and ends. */
  teff_index begin, end, unit_bytes;
} writer;

/* `values` is how many the job writes in all. */
void teff_impl_writer_start(writer *w, const fill_job *job, const cpu_path *path, teff_index values);

/* The units' place in the output if a path may write their values there, or else NULL. */
void *teff_impl_writer_place(const writer *w, teff_index unit, size_t units);

/* Has Philox fetch these units' place in the output while it computes them, if they will be converted into it. */
void teff_impl_writer_expect(writer *w, teff_index unit, size_t units);

/* Converts and writes the units [unit, unit + units) of the job's rows, less any values that lie outside `out`. */
void teff_impl_writer_put(writer *w, teff_index unit, size_t units, void *raw);

/* Clears the backlog, for an engine that needs both buffers. */
void teff_impl_writer_settle(writer *w);

void teff_impl_writer_finish(writer *w);

#endif
