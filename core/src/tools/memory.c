/* The live allocations in order of age, with what the tools know of each. It is kept only while one of them is on. */
#define TEFF_IMPL_DEFINES_UNREAD
#include "../registry.h"
#include "tools.h"

#include <teff/core/checked_backend.h>
#include <teff/core/heap.h>
#include <teff/core/move.h>
#include <teff/core/tools.h>

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { LISTENERS = TRACE | PROFILE | KOKKOS };

static void *tree;
static tool_array *oldest, *newest;
static uint64_t traced;
static _Thread_local char given_label[LABEL_BYTES];

/* For the profile: when the thread's allocation or release began, and the array that it last let go of. */
static _Thread_local int64_t began = -1;
static _Thread_local tool_place released;

const tool_array *teff_impl_first_array(void) { return oldest; }

void teff_impl_label_allocations(const char *label) { snprintf(given_label, sizeof given_label, "%s", label); }

void teff_impl_begin_allocation(bool *zeroed) {
  if (teff_impl_tools() & TRACE && zeroed) *zeroed = true;
  if (teff_impl_tools() & PROFILE) began = teff_impl_profile_now();
}

void teff_impl_time_release(bool done) {
  if (!(teff_impl_tools() & PROFILE) || !released.pointer) return;
  const int64_t now = teff_impl_profile_now();
  if (done) teff_impl_profile_allocation(released.label, (int)released.space, 0, 0, now - began);
  began = done ? -1 : now;
}

/* Adds the array to its label's figures, or with a sign of -1 takes it off them. */
static void count_array(const tool_array *array, int sign) {
  if (teff_impl_tools() & PROFILE)
    teff_impl_profile_allocation(array->label, (int)array->space, sign, sign * (int64_t)array->bytes,
                                 sign * array->time);
}

static void report(const tool_array *array, bool allocated) {
  const unsigned tools = teff_impl_tools();
  if (tools & PROFILE) teff_impl_profile_memory(array->space, (allocated ? 1 : -1) * (int64_t)array->bytes);
  if (tools & KOKKOS) teff_impl_kokkos_memory(array, allocated);
}

static bool add(tool_array *array, teff_index count) {
  const char *const step = teff_impl_nesting.depth ? teff_impl_nesting.name : NULL;
  if (*given_label || step)
    snprintf(array->label, sizeof array->label, "%s", *given_label ? given_label : step);
  else
    snprintf(array->label, sizeof array->label, "array[%" PRId64 "]", count);
  teff_impl_take_turn();
  const bool added = tsearch(array, &tree, compare_spans) != NULL;
  if (added) {
    if (!step && (array->space == TEFF_DEVICE || array->space == TEFF_MANAGED)) array->number = ++traced;
    array->earlier = newest;
    *(newest ? &newest->later : &oldest) = array;
    newest = array;
    report(array, true);
    count_array(array, 1);
  }
  teff_impl_end_turn();
  return added;
}

void teff_impl_note_allocation(const void *pointer, teff_index count, size_t size, teff_space space) {
  if (!(teff_impl_tools() & LISTENERS)) return;
  tool_array *const array = malloc(sizeof *array);
  if (array) *array = (tool_array){.start = pointer, .bytes = (size_t)count * size, .size = size, .space = space};
  if (array && began >= 0) array->time = teff_impl_profile_now() - began;
  began = -1;
  if (array && add(array, count)) return;
  free(array);
  teff_impl_error(TEFF_ERROR_MEMORY, "out of host memory: traces and profiles leave out the allocation at %p", pointer);
}

void teff_impl_note_release(const void *pointer) {
  if (!(teff_impl_tools() & LISTENERS)) return;
  teff_impl_take_turn();
  tool_array *const array = find_span(&tree, pointer);
  released.pointer = NULL;
  if (array && array->start == pointer) {
    released = (tool_place){pointer, array->space, ""};
    memcpy(released.label, array->label, sizeof released.label);
    tdelete(array, &tree, compare_spans);
    *(array->earlier ? &array->earlier->later : &oldest) = array->later;
    *(array->later ? &array->later->earlier : &newest) = array->earlier;
    report(array, false);
    free(array);
  }
  teff_impl_end_turn();
}

/* A Kokkos tool knows an array by the name that it came with, so there it comes again. */
static void rename_array(const void *pointer, const char *label) {
  const bool kokkos = teff_impl_tools() & KOKKOS;
  teff_impl_take_turn();
  tool_array *const array = find_span(&tree, pointer);
  if (array) {
    count_array(array, -1);
    if (kokkos) teff_impl_kokkos_memory(array, false);
    memcpy(array->label, label, sizeof array->label);
    if (kokkos) teff_impl_kokkos_memory(array, true);
    count_array(array, 1);
  }
  teff_impl_end_turn();
}

teff_status teff_label(const void *pointer, const char *format, ...) {
  if (!format) return teff_impl_error(TEFF_ERROR_ARGUMENT, "teff_label: the format is NULL");
  bool wanted = teff_impl_tools() & LISTENERS;
  TEFF_IMPL_IF_CHECKED(wanted = true);
  teff_impl_allocation owner;
  if (!wanted || !teff_impl_find_allocation(pointer, &owner)) return TEFF_OK;
  char label[LABEL_BYTES] = "";
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(label, sizeof label, format, arguments);
  va_end(arguments);
  TEFF_IMPL_IF_CHECKED(teff_impl_label_block(pointer, label));
  if (!teff_impl_heap_owns(pointer))
    rename_array(pointer, label);
  else if (teff_impl_tools() & PROFILE)
    teff_impl_profile_allocation(label, SPACES, 1, (int64_t)owner.bytes, 0);
  return TEFF_OK;
}

tool_place teff_impl_place_of(const char *call, const void *pointer) {
  tool_place place = {pointer, TEFF_HOST, "unmanaged"};
  teff_impl_take_turn();
  const tool_array *const array = find_span(&tree, pointer);
  if (array) {
    place.space = array->space;
    memcpy(place.label, array->label, sizeof place.label);
  }
  teff_impl_end_turn();
  if (!array && teff_impl_heap_owns(pointer)) return (tool_place){pointer, TEFF_MANAGED, "heap"};
  if (!array && pointer) teff_impl_backend_locate(call, pointer, &place.space);
  return place;
}

void teff_impl_trace_as(const void *pointer, teff_impl_saver save, size_t bytes, const void *handle,
                        size_t handle_bytes) {
  if (!(teff_impl_tools() & TRACE) || teff_impl_nesting.depth > 1) return;
  teff_impl_take_turn();
  tool_array *const array = find_span(&tree, pointer);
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
  tool_array *const array = find_span(&tree, pointer);
  if (array) array->receiving += change;
  teff_impl_end_turn();
}

teff_status teff_trace_ignore(const void *pointer) {
  teff_impl_allocation allocation;
  if (!teff_impl_find_allocation(pointer, &allocation))
    return teff_impl_error(TEFF_ERROR_ARGUMENT, "teff_trace_ignore: %p is not in a live allocation of Teff's", pointer);
  if (!(teff_impl_tools() & TRACE)) return TEFF_OK;
  teff_impl_take_turn();
  tool_array *const array = find_span(&tree, pointer);
  if (array) array->number = 0;
  teff_impl_end_turn();
  return TEFF_OK;
}
