/* Moving managed memory before it is asked for. */
#define TEFF_IMPL_DEFINES_UNREAD
#include "../registry.h"
#include "heap.h"

#include <teff/core/prefetch.h>
#include <teff/core/step.h>

#include <stdlib.h>

static teff_status check(const char *call, teff_space to, const teff_stream *handle, teff_impl_stream **stream) {
  const teff_status status = teff_impl_enter_stream(call, handle, stream);
  if (status || to == TEFF_DEVICE || to == TEFF_HOST) return status;
  return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the space %d is neither TEFF_DEVICE nor TEFF_HOST", call, (int)to);
}

teff_status teff_prefetch(const void *pointer, size_t bytes, teff_space to, teff_stream *stream) {
  static const char call[] = "teff_prefetch";
  teff_impl_stream *context = NULL;
  teff_impl_allocation owner;
  teff_status status = teff_impl_check_region(call, "array", pointer, bytes, &owner);
  if (!status) status = check(call, to, stream, &context);
  if (status || context->recording) return status;
  const bool moves = owner.start && owner.space == TEFF_MANAGED;
  return TEFF_IMPL_STEP_OF(TEFF_IMPL_STEP_CALL, call, stream,
                           moves ? teff_impl_backend_prefetch(call, pointer, bytes, to, context) : TEFF_OK);
}

typedef struct {
  char *start;
  size_t bytes;
} run;

/* Counts the runs of pages in use, and lists them if there is a list. It needs the lock. */
static size_t list_runs(run *list) {
  size_t count = 0;
  for (const heap_segment *segment = teff_impl_newest_segment(); segment; segment = segment->next) {
    run next;
    for (size_t page = 0; (next.bytes = teff_impl_next_run(segment, &page, &next.start)) > 0; count++)
      if (list) list[count] = next;
  }
  return count;
}

/* From a list, as the error handler may allocate. */
static teff_status move_all(const char *call, teff_space to, teff_impl_stream *stream) {
  teff_impl_lock_heap();
  run *const runs = calloc(list_runs(NULL) + 1, sizeof *runs);
  const size_t count = runs ? list_runs(runs) : 0;
  teff_impl_unlock_heap();
  if (!runs) return teff_impl_error(TEFF_ERROR_MEMORY, "%s: out of memory", call);
  teff_status status = TEFF_OK;
  for (size_t n = 0; !status && n < count; n++)
    status = teff_impl_backend_prefetch(call, runs[n].start, runs[n].bytes, to, stream);
  free(runs);
  return status;
}

teff_status teff_prefetch_heap(teff_space to, teff_stream *stream) {
  static const char call[] = "teff_prefetch_heap";
  teff_impl_stream *context = NULL;
  const teff_status status = check(call, to, stream, &context);
  if (status || context->recording) return status;
  return TEFF_IMPL_STEP_OF(TEFF_IMPL_STEP_CALL, call, stream, move_all(call, to, context));
}
