/* Binning sorts the items' numbers by cell, and searches the sorted cells for the offsets. A CPU counts instead, where
   there are enough items for each cell. */
#include "items.h"
#include "job.h"

#include <teff/algorithms/bin.h>
#include <teff/core.h>

#include <inttypes.h>

typedef struct {
  teff_impl_keys cells;
  teff_index count, cell_count;
  teff_index *counts, *offsets, *order, *fault;
} binning;

typedef struct {
  job_state job;
  binning b;
} bin_job;

/* Cell `cell_count` is where the last offset lies. */
TEFF_KERNEL void describe_cell(binning b, teff_index c, teff_index first, teff_index end) {
  if (b.offsets) b.offsets[c] = first;
  if (b.counts && c < b.cell_count) b.counts[c] = end - first;
}

TEFF_KERNEL void take_cell(teff_index i, binning b, uint32_t *cells, uint32_t *items) {
  const uint64_t cell = integer_at(b.cells, i);
  if (cell >= (uint64_t)b.cell_count) teff_atomic_min(b.fault, i);
  cells[i] = (uint32_t)cell;
  if (items) items[i] = (uint32_t)i;
}

TEFF_KERNEL void search_cell(teff_index c, binning b, const uint32_t *cells) {
  if (*b.fault != NO_FAULT) return;
  const teff_index end = b.counts ? teff_upper_bound(cells, b.count, (uint32_t)c) : 0;
  describe_cell(b, c, teff_lower_bound(cells, b.count, (uint32_t)c), end);
}

TEFF_KERNEL void widen_item(teff_index i, binning b, const uint32_t *items) {
  if (*b.fault == NO_FAULT) b.order[i] = items[i];
}

static void bin_by_sorting(job_state *job, binning b) {
  uint32_t *const cells = JOB_ROOM(job, uint32_t, b.count);
  uint32_t *const items = b.order ? JOB_ROOM(job, uint32_t, b.count) : NULL;
  JOB_TRY(job, teff_parallel_for(take_cell, job_range(job, b.count), b, cells, items));
  teff_impl_job_sort(job, TEFF_IMPL_KEY_U32, cells, items, b.count);
  if (b.counts || b.offsets) JOB_TRY(job, teff_parallel_for(search_cell, job_range(job, b.cell_count + 1), b, cells));
  if (b.order) JOB_TRY(job, teff_parallel_for(widen_item, job_range(job, b.count), b, items));
}

#ifdef TEFF_BACKEND_OPENMP
/* Each chunk of items has a row of tallies, a cache line apart from the next. A further row has the cells' sums. */
enum { LEAST_CHUNKS = 16, MOST_CHUNKS = 64, LINE = 16, MOST_COUNTED_CELLS = 1 << 16 };

typedef struct {
  uint32_t *rows, *starts;
  teff_index chunks, width;
} tallies;

TEFF_KERNEL void count_chunk(teff_index chunk, binning b, tallies t) {
  uint32_t *const row = t.rows + chunk * t.width;
  const teff_range1 items = teff_range_share(teff_range(0, b.count), chunk, t.chunks);
  memset(row, 0, (size_t)t.width * sizeof *row);
  for (teff_index i = items.begin; i < items.end; i++) {
    const uint64_t cell = integer_at(b.cells, i);
    if (cell >= (uint64_t)b.cell_count) {
      teff_atomic_min(b.fault, i);
      return;
    }
    row[cell]++;
  }
}

/* Leaves in each tally the number of the cell's items in earlier chunks. */
TEFF_KERNEL void sum_cell(teff_index c, tallies t) {
  uint32_t sum = 0;
  for (uint32_t *tally = t.rows + c; tally < t.starts; tally += t.width) {
    const uint32_t own = *tally;
    *tally = sum;
    sum += own;
  }
  t.starts[c] = sum;
}

TEFF_KERNEL void start_cells(teff_index unused, binning b, tallies t) {
  (void)unused;
  if (*b.fault != NO_FAULT) return;
  uint32_t first = 0;
  for (teff_index c = 0; c <= b.cell_count; c++) {
    const uint32_t end = first + t.starts[c];
    describe_cell(b, c, first, end);
    t.starts[c] = first;
    first = end;
  }
}

TEFF_KERNEL void place_chunk(teff_index chunk, binning b, tallies t) {
  if (*b.fault != NO_FAULT) return;
  uint32_t *const row = t.rows + chunk * t.width;
  const teff_range1 items = teff_range_share(teff_range(0, b.count), chunk, t.chunks);
  for (teff_index c = 0; c < b.cell_count; c++) row[c] += t.starts[c];
  for (teff_index i = items.begin; i < items.end; i++) b.order[row[integer_at(b.cells, i)]++] = i;
}

/* False if sorting is the faster. */
static bool bin_by_counting(job_state *job, binning b) {
  tallies t = {.width = (b.cell_count / LINE + 1) * LINE};
  if (b.cell_count > MOST_COUNTED_CELLS || b.count / t.width < LEAST_CHUNKS) return false;
  t.chunks = b.count / t.width < MOST_CHUNKS ? LEAST_CHUNKS : MOST_CHUNKS;
  t.rows = JOB_ROOM(job, uint32_t, (t.chunks + 1) * t.width);
  if (!t.rows) return true;
  t.starts = t.rows + t.chunks * t.width;
  JOB_TRY(job, teff_parallel_for(count_chunk, job_range(job, t.chunks), b, t));
  JOB_TRY(job, teff_parallel_for(sum_cell, job_range(job, b.cell_count + 1), t));
  JOB_TRY(job, teff_parallel_for(start_cells, job_range(job, 1), b, t));
  if (b.order) JOB_TRY(job, teff_parallel_for(place_chunk, job_range(job, t.chunks), b, t));
  return true;
}
#endif

static void bin(job_state *job) {
  binning b = ((const bin_job *)job)->b;
  b.fault = teff_impl_job_watch(job);
#ifdef TEFF_BACKEND_OPENMP
  if (!bin_by_counting(job, b)) bin_by_sorting(job, b);
#else
  bin_by_sorting(job, b);
#endif
  teff_impl_job_report(job, b.fault, "cell", b.cells, "is outside [0, %" PRId64 ")", b.cell_count);
}

teff_status teff_impl_bin(teff_impl_keys cells, teff_index count, teff_index cell_count, teff_index *counts,
                          teff_index *offsets, teff_index *order, bool wait, teff_stream *stream) {
  bin_job j;
  const binning b = {cells, count, cell_count, counts, offsets, order, NULL};
  j.b = b;
  teff_impl_job_open(&j.job, wait ? "teff_bin" : "teff_bin_async", wait, stream);
  teff_impl_job_needs_32_bits(&j.job, "items", count);
  teff_impl_job_needs_32_bits(&j.job, "cells", cell_count);
  if (j.job.status) return j.job.status;
  teff_impl_job_reads(&j.job, "cell", cells.start, count, key_bytes(cells));
  if (counts) teff_impl_job_writes(&j.job, "count", counts, cell_count, sizeof *counts);
  if (offsets) teff_impl_job_writes(&j.job, "offset", offsets, cell_count + 1, sizeof *offsets);
  if (order) teff_impl_job_writes(&j.job, "order", order, count, sizeof *order);
  return teff_impl_job_submit(&j.job, bin, sizeof j);
}
