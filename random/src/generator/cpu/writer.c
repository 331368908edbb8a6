#include "writer.h"

#include <teff/core/box.h>

#include <string.h>

/* An array this large would not stay in the caches, and passing them by spares reading it in first. */
enum { STREAMING_BYTES = 32 << 20 };

/* A smaller one is probably in the first cache already. */
enum { PREFETCHED_BYTES = 32 << 10 };

void teff_impl_writer_start(writer *w, const fill_job *job, const cpu_path *path, teff_index values) {
  const teff_index size = value_bytes(job->kind);
  w->line_to = NULL;
  w->line_bytes = 0;
  w->raw = w->buffers[0] + LINE_BYTES;
  w->spare = w->buffers[1] + LINE_BYTES;
  w->job = job;
  w->path = path;
  w->owed = (backlog){.streaming = path->stream_fence && values * size >= STREAMING_BYTES};
  w->begin = job->first * size;
  w->end = w->begin + values * size;
  w->unit_bytes = unit_bytes(job->engine, job->kind);
}

static void flush_line(writer *w) {
  if (w->line_bytes) memcpy(w->line_to, w->line, w->line_bytes);
  w->line_bytes = 0;
}

void teff_impl_writer_settle(writer *w) {
  if (w->owed.lines) w->path->clear_backlog(&w->owed);
}

/* Deals with the parts of lines at both ends, and leaves the rest as the backlog. */
static void write_values(writer *w, char *to, const char *from, size_t bytes) {
  const size_t offset = (uintptr_t)to % LINE_BYTES, head = offset ? LINE_BYTES - offset : 0;
  if (w->line_bytes && w->line_to + w->line_bytes == to && bytes >= head) {
    memcpy(w->line + offset, from, head);
    w->path->clear_backlog(&(backlog){w->line_to, w->line, 1, w->owed.streaming, NULL});
  } else {
    flush_line(w);
    if (head) memcpy(to, from, head < bytes ? head : bytes);
    if (bytes < head) return;
  }
  const size_t lines = (bytes - head) / LINE_BYTES, done = head + lines * LINE_BYTES;
  w->owed = (backlog){to + head, from + head, lines, w->owed.streaming, NULL};
  w->line_to = to + done;
  w->line_bytes = bytes - done;
  if (w->line_bytes) memcpy(w->line, from + done, w->line_bytes);
}

void *teff_impl_writer_place(const writer *w, teff_index unit, size_t units) {
  const teff_index start = unit * w->unit_bytes;
  const bool inside = start >= w->begin && start + (teff_index)units * w->unit_bytes <= w->end;
  char *const place =
      inside && units % BATCH == 0 && !w->owed.streaming ? (char *)w->job->out + (start - w->begin) : NULL;
  return (uintptr_t)place % (w->unit_bytes < 4 ? 2 : 4) ? NULL : place;
}

void teff_impl_writer_expect(writer *w, teff_index unit, size_t units) {
  const bool worth = w->job->kind > FILL_U64 && w->end - w->begin >= PREFETCHED_BYTES;
  w->owed.wanted = worth ? teff_impl_writer_place(w, unit, units) : NULL;
}

void teff_impl_writer_put(writer *w, teff_index unit, size_t units, void *raw) {
  const teff_index start = unit * w->unit_bytes, begin = start > w->begin ? start : w->begin;
  const teff_index end = teff_impl_lesser(start + (teff_index)units * w->unit_bytes, w->end);
  if (begin >= end) return;
  teff_impl_writer_settle(w);
  char *const place = teff_impl_writer_place(w, unit, units);
  const char *const values = w->path->convert(w->job, unit, units, raw, w->spare, place);
  if (values == place) return;
  if (values == raw) {
    char *const other = w->spare;
    w->spare = w->raw;
    w->raw = other;
  }
  write_values(w, (char *)w->job->out + (begin - w->begin), values + (begin - start), (size_t)(end - begin));
}

void teff_impl_writer_finish(writer *w) {
  teff_impl_writer_settle(w);
  flush_line(w);
  if (w->owed.streaming) w->path->stream_fence();
}
