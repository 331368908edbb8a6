#include "temporary.h"
#include "graph.h"
#include "process.h"
#include "registry.h"

#include <teff/core/checked_backend.h>

#include <stdio.h>
#include <stdlib.h>

/* The checked build wraps it. */
#undef teff_impl_new_async

/* What the tools and the checked build hear of a temporary's making or freeing, now or at each run of a graph. */
typedef struct {
  const void *memory;
  teff_index count;
  size_t size; /* 0 if it is being freed */
  char label[48];
} notice;

static teff_status announce(void *state, teff_impl_stream *stream) {
  const notice *const n = state;
  (void)stream;
  TEFF_IMPL_IF_CHECKED(teff_impl_retire_block(n->memory, n->size == 0));
  if (!TEFF_IMPL_WATCHED) return TEFF_OK;
  teff_impl_note_release(n->memory); /* one that outlives its step is made again */
  teff_impl_label_allocations(n->label);
  if (n->size) teff_impl_note_allocation(n->memory, n->count, n->size, TEFF_DEVICE);
  teff_impl_label_allocations("");
  return TEFF_OK;
}

static teff_status give_notice(const char *call, notice n, const char *label, teff_impl_stream *stream) {
  if (!teff_impl_replays_plainly()) return TEFF_OK;
  snprintf(n.label, sizeof n.label, "%s", label);
  return stream->recording ? teff_impl_record_call(call, announce, &n, sizeof n, stream) : announce(&n, stream);
}

static teff_status out_of_memory(const char *call, size_t bytes) {
  teff_impl_error(TEFF_ERROR_MEMORY, "%s: out of memory: no room for %zu bytes", call, bytes);
  return TEFF_ERROR_MEMORY;
}

static teff_status find_memory(const char *call, size_t size, teff_impl_stream *stream, teff_impl_temporary *t) {
#ifdef TEFF_CHECKED
  if (!teff_impl_backend_is_capturing(stream)) {
    void *memory = NULL;
    teff_status status;
    int tries = 0;
    do status = teff_impl_obtain_block(call, t->bytes, size, TEFF_DEVICE, false, stream, &memory);
    while (!status && !memory && teff_impl_make_room(call, &tries));
    t->memory = memory;
    return status || memory ? status : out_of_memory(call, t->bytes);
  }
#endif
  (void)size;
  const teff_status status = teff_impl_borrow(call, t->bytes, TEFF_DEVICE, stream, &t->loan);
  if (status) return status;
  t->memory = t->loan->memory;
  t->bytes = t->loan->bytes;
  return TEFF_OK;
}

static void tell_maker(const teff_impl_temporary *t) {
  teff_impl_lock();
  if (t->maker) {
    teff_impl_temporary **link = &t->maker->left;
    while (*link != t) link = &(*link)->next;
    *link = t->next;
    __atomic_store_n(&t->maker->lost, t->memory, __ATOMIC_RELAXED);
  }
  teff_impl_unlock();
}

void teff_impl_end_temporary(teff_impl_temporary *temporary, teff_impl_stream *stream) {
  if (__atomic_load_n(&temporary->maker, __ATOMIC_ACQUIRE)) tell_maker(temporary);
#ifdef TEFF_CHECKED
  if (!temporary->loan && stream && teff_impl_backend_gpu_count() > 0)
    teff_impl_backend_fence_stream("teff_free_async", stream);
  if (!temporary->loan) teff_impl_release_block(temporary->memory, TEFF_DEVICE);
#endif
  teff_impl_give_back(temporary->loan, stream);
  free(temporary);
}

/* The smallest that the step has freed, or that its last recording had. Guards fit one size and one use. */
static teff_impl_temporary *take_spare(graph_state *graph, size_t bytes) {
  teff_impl_temporary *best = NULL;
  teff_impl_lock();
  for (teff_impl_temporary *t = graph->temporaries; t; t = t->next) {
    const bool fits = t->loan ? t->bytes >= bytes && t->bytes / 2 <= bytes + 4096 : t->bytes == bytes && !t->used;
    if (fits && !t->live && (!best || t->bytes <= best->bytes)) best = t;
  }
  if (best) best->live = best->used = true;
  teff_impl_unlock();
  return best;
}

/* Gives the pool what only the last recording had, so that a step that has grown needs no room for both. */
static void shed_spares(graph_state *graph, teff_impl_stream *stream) {
  teff_impl_temporary *shed = NULL;
  teff_impl_lock();
  for (teff_impl_temporary **link = &graph->temporaries, *t; (t = *link);) {
    if (t->used) {
      link = &t->next;
      continue;
    }
    *link = t->next;
    t->next = shed;
    shed = t;
  }
  teff_impl_unlock();
  for (teff_impl_temporary *t; (t = shed);) {
    shed = t->next;
    teff_impl_end_temporary(t, stream);
  }
}

void teff_impl_reset_temporaries(graph_state *graph) {
  for (teff_impl_temporary *t = graph->temporaries; t; t = t->next) t->used = false;
}

void teff_impl_settle_temporaries(graph_state *graph, teff_impl_stream *stream) {
  shed_spares(graph, stream);
  teff_impl_lock();
  for (teff_impl_temporary *t; (t = graph->left);) {
    graph->left = t->next;
    __atomic_store_n(&t->maker, NULL, __ATOMIC_RELEASE); /* its owner may then free it without the lock */
  }
  graph->lost = NULL;
  for (teff_impl_temporary **link = &graph->temporaries, *t; (t = *link);) {
    if (!t->live) {
      link = &t->next;
      continue;
    }
    *link = t->next;
    t->graph = NULL;
    t->maker = graph;
    t->next = graph->left;
    graph->left = t;
  }
  teff_impl_unlock();
}

static teff_status take(const char *call, size_t bytes, size_t size, teff_impl_stream *stream,
                        teff_impl_temporary **taken) {
  graph_state *const graph = stream->recording;
  if (graph && (*taken = take_spare(graph, bytes))) return TEFF_OK;
  if (graph) shed_spares(graph, stream);
  teff_impl_temporary *const t = malloc(sizeof *t);
  if (!t) return out_of_memory(call, bytes);
  *t = (teff_impl_temporary){.bytes = bytes, .graph = graph, .live = true, .used = true};
  const teff_status status = find_memory(call, size, stream, t);
  if (status) {
    free(t);
    return status;
  }
  if (graph) {
    teff_impl_lock();
    t->next = graph->temporaries;
    graph->temporaries = t;
    teff_impl_unlock();
  }
  *taken = t;
  return TEFF_OK;
}

static void put_away(teff_impl_temporary *t, teff_impl_stream *stream) {
  if (!t->graph) {
    teff_impl_end_temporary(t, stream);
    return;
  }
  teff_impl_lock();
  t->live = false;
  teff_impl_unlock();
}

void teff_impl_abandon_temporary(const void *memory, teff_impl_stream *stream) {
  teff_impl_allocation owner;
  TEFF_IMPL_HOOK(teff_impl_note_release(memory));
  if (teff_impl_unregister(memory, &owner)) put_away(owner.temporary, stream);
}

teff_status teff_impl_make_temporary(const char *call, const char *label, teff_index count, size_t size, bool zeroed,
                                     teff_stream *handle, void **memory) {
  size_t bytes = 0;
  teff_impl_stream *stream = NULL;
  teff_impl_temporary *t = NULL;
  teff_status status = teff_impl_count_bytes(call, count, size, &bytes);
  if (!status) status = teff_impl_enter_stream(call, handle, &stream);
  TEFF_IMPL_HOOK(teff_impl_begin_allocation(&zeroed));
  if (!status) status = take(call, bytes, size, stream, &t);
  if (status) return status;

  const teff_impl_allocation made = {t->memory, bytes, TEFF_DEVICE, .device = stream->device, .temporary = t};
  const bool registered = teff_impl_register(made);
  const graph_mark before = teff_impl_mark_recording(stream);
  status = registered ? give_notice(call, (notice){t->memory, count, size ? size : 1, ""}, label, stream)
                      : out_of_memory(call, bytes);
  if (!status && zeroed)
    status = teff_impl_fill("TEFF_NEW_ASYNC", t->memory, &(const char){0}, 1, (teff_index)bytes, stream->handle);
  if (!status) {
    *memory = t->memory;
    return TEFF_OK;
  }
  teff_impl_rewind_recording(stream, before);
  if (registered)
    teff_impl_abandon_temporary(t->memory, stream);
  else
    put_away(t, stream);
  return status;
}

void *teff_impl_new_async(const char *call, teff_index count, size_t size, bool zeroed, teff_stream *stream) {
  void *memory = NULL;
  teff_impl_make_temporary(call, "", count, size, zeroed, stream, &memory);
  return memory;
}

teff_status teff_impl_free_temporary(const char *call, const void *pointer, teff_impl_stream *stream, bool *gone) {
  teff_impl_allocation owner;
  const teff_status status = give_notice(call, (notice){.memory = pointer}, "", stream);
  *gone = !status && teff_impl_unregister(pointer, &owner);
  if (*gone) put_away(owner.temporary, stream);
  return status;
}
