/* The live allocations in order of age, with what the tools know of each. It is kept only while one of them is on. */
#define _XOPEN_SOURCE 700
#include "tools.h"

#include <teff/core/move.h>
#include <teff/core/tools.h>

#include <inttypes.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

enum { LISTENERS = TRACE | PROFILE | KOKKOS };

static void *tree;
static tool_array *oldest, *newest;
static uint64_t traced;
static _Thread_local char given_label[LABEL_BYTES];

static bool ends_before(const tool_array *a, const tool_array *b) {
  return (uintptr_t)a->start + (a->bytes ? a->bytes - 1 : 0) < (uintptr_t)b->start;
}

static int compare(const void *a, const void *b) { return ends_before(b, a) - ends_before(a, b); }

static tool_array *find(const void *pointer) {
  const tool_array key = {.start = pointer};
  tool_array *const *const node = tfind(&key, &tree, compare);
  return node ? *node : NULL;
}

const tool_array *teff_impl_first_array(void) { return oldest; }

void teff_impl_trace_zeroing(bool *zeroed) {
  if (teff_impl_tools() & TRACE) *zeroed = true;
}

void teff_impl_label_allocations(const char *label) { snprintf(given_label, sizeof given_label, "%s", label); }

static void report(const tool_array *array, bool allocated) {
  const unsigned tools = teff_impl_tools();
  if (tools & PROFILE) teff_impl_profile_memory(array->space, (allocated ? 1 : -1) * (int64_t)array->bytes);
  if (tools & KOKKOS) teff_impl_kokkos_memory(array, allocated);
}

static bool add(tool_array *array, teff_index count) {
  const char *const step = teff_impl_current_step();
  if (*given_label || step)
    snprintf(array->label, sizeof array->label, "%s", *given_label ? given_label : step);
  else
    snprintf(array->label, sizeof array->label, "array[%" PRId64 "]", count);
  teff_impl_take_turn();
  const bool added = tsearch(array, &tree, compare) != NULL;
  if (added) {
    if (!step && (array->space == TEFF_DEVICE || array->space == TEFF_MANAGED)) array->number = ++traced;
    array->earlier = newest;
    *(newest ? &newest->later : &oldest) = array;
    newest = array;
    report(array, true);
  }
  teff_impl_end_turn();
  return added;
}

void teff_impl_note_allocation(const void *pointer, teff_index count, size_t size, teff_space space) {
  if (!(teff_impl_tools() & LISTENERS)) return;
  tool_array *const array = malloc(sizeof *array);
  if (array) *array = (tool_array){.start = pointer, .bytes = (size_t)count * size, .size = size, .space = space};
  if (array && add(array, count)) return;
  free(array);
  teff_impl_error(TEFF_ERROR_MEMORY, "out of host memory: traces and profiles leave out the allocation at %p", pointer);
}

void teff_impl_note_release(const void *pointer) {
  if (!(teff_impl_tools() & LISTENERS)) return;
  teff_impl_take_turn();
  tool_array *const array = find(pointer);
  if (array && array->start == pointer) {
    tdelete(array, &tree, compare);
    *(array->earlier ? &array->earlier->later : &oldest) = array->later;
    *(array->later ? &array->later->earlier : &newest) = array->earlier;
    report(array, false);
    free(array);
  }
  teff_impl_end_turn();
}

tool_place teff_impl_place_of(const char *call, const void *pointer) {
  tool_place place = {pointer, TEFF_HOST, "unmanaged"};
  teff_impl_take_turn();
  const tool_array *const array = find(pointer);
  if (array) {
    place.space = array->space;
    memcpy(place.label, array->label, sizeof place.label);
  }
  teff_impl_end_turn();
  if (!array && pointer) teff_impl_backend_locate(call, pointer, &place.space);
  return place;
}

void teff_impl_trace_as(const void *pointer, teff_impl_saver save, size_t bytes, const void *handle,
                        size_t handle_bytes) {
  if (!(teff_impl_tools() & TRACE) || teff_impl_in_inner_step()) return;
  teff_impl_take_turn();
  tool_array *const array = find(pointer);
  if (array) {
    array->number = ++traced;
    array->save = save;
    array->saved_bytes = bytes;
    memcpy(array->handle, handle, handle_bytes);
  }
  teff_impl_end_turn();
}

void teff_impl_trace_receiving(const void *pointer, int change) {
  if (!(teff_impl_tools() & TRACE)) return;
  teff_impl_take_turn();
  tool_array *const array = find(pointer);
  if (array) array->receiving += change;
  teff_impl_end_turn();
}

teff_status teff_trace_ignore(const void *pointer) {
  teff_impl_allocation allocation;
  if (!teff_impl_find_allocation(pointer, &allocation))
    return teff_impl_error(TEFF_ERROR_ARGUMENT, "teff_trace_ignore: %p is not in a live allocation of Teff's", pointer);
  if (!(teff_impl_tools() & TRACE)) return TEFF_OK;
  teff_impl_take_turn();
  tool_array *const array = find(pointer);
  if (array) array->number = 0;
  teff_impl_end_turn();
  return TEFF_OK;
}
