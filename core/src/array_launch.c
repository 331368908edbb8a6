/* The checks of an array's launch, and its form that waits. */
#include <teff/core/array.h>
#include <teff/core/array_launch.h>
#include <teff/core/backend.h>
#include <teff/core/chunks.h>

#include <inttypes.h>
#include <stdio.h>

/* A launch whose chunks' values would take more is cut along its elements, which changes no bits. */
#define MOST_SCRATCH_BYTES ((teff_index)256 << 20)

static teff_index length_of(const teff_impl_record *record) {
  return record->launch.ranges[1].end - record->launch.ranges[1].begin;
}

static char *first_of(const void *array, const teff_impl_record *record, size_t size) {
  return array ? (char *)array + record->launch.ranges[1].begin * (teff_index)size : NULL;
}

/* `used` starts at element `first` of `whole`, and so may miss that allocation altogether. */
static teff_status check_extent(const char *call, const void *whole, teff_index first, teff_impl_array used) {
  teff_impl_allocation owner;
  const teff_index room = teff_impl_array_room(used);
  if (room < used.count)
    return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: %" PRId64 " elements overrun the %s array, which has %" PRId64,
                           call, used.count, used.role, room);
  if (first == 0 || room != INT64_MAX || !teff_impl_find_allocation(whole, &owner)) return TEFF_OK;
  return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the elements [%" PRId64 ", %" PRId64 ") lie outside the %s array",
                         call, first, first + used.count, used.role);
}

static teff_status check(const char *call, const teff_impl_record *record, const teff_impl_stream *stream) {
  const size_t size = record->kernel->value_bytes, width = record->offsets.bytes;
  const teff_impl_array results = {"result", first_of(record->result, record, size), length_of(record), size};
  const teff_impl_array offsets = {"offset", first_of(record->offsets.first, record, width), results.count + 1, width};
  if (width && width != 4 && width != 8)
    return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: offsets have 4 or 8 bytes, and not %zu", call, width);
  teff_status status = record->wait ? teff_impl_refuse_waiting(call, stream) : TEFF_OK;
  if (status || results.count == 0) return status;
  if (record->wait && !record->result)
    return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the result array is NULL", call);
  const teff_index first = record->launch.ranges[1].begin;
  status = check_extent(call, record->result, first, results);
  if (!status && width) status = check_extent(call, record->offsets.first, first, offsets);

  const bool writes = !record->wait && (record->result || record->kernel->kind == TEFF_IMPL_KIND_ARRAY);
  if (!status && writes) status = teff_impl_check_array(call, results, stream);
  if (!status && width) status = teff_impl_check_array(call, offsets, stream);
  return status || !width || !writes ? status : teff_impl_check_apart(call, results, offsets);
}

static teff_index elements_at_a_time(const teff_impl_record *record) {
  const teff_impl_chunking c = teff_impl_chunking_of(record);
  if (c.offsets || c.items <= TEFF_IMPL_CHUNK) return INT64_MAX;
  const teff_index slots = MOST_SCRATCH_BYTES / (teff_index)record->kernel->value_bytes;
  return slots / (2 * teff_impl_ceil_div(c.items, TEFF_IMPL_CHUNK)) + 1;
}

static void aim_part(teff_impl_parts *parts, teff_index begin) {
  const teff_impl_record *const whole = parts->whole;
  const teff_range1 *const all = &whole->launch.ranges[1];
  const size_t size = whole->kernel->value_bytes;
  char *const results = parts->loan ? parts->loan->memory : first_of(whole->result, whole, size);
  parts->ranges[1].begin = begin;
  parts->ranges[1].end = begin + teff_impl_lesser(parts->most, all->end - begin);
  parts->record.result = results ? results + (begin - all->begin) * (teff_index)size : NULL;
}

teff_status teff_impl_first_part(const teff_impl_record *whole, teff_impl_parts *parts) {
  const teff_impl_launch *const launch = &whole->launch;
  teff_impl_box box;
  teff_status status = teff_impl_check_box(launch, &box);
  teff_impl_stream *const stream = teff_impl_find_stream(launch->ranges->stream);
  char call[200];
  snprintf(call, sizeof call, "%s(%s)", launch->call, launch->kernel);
  if (!status) status = check(call, whole, stream);
  if (status || whole->wait) TEFF_IMPL_HOOK(teff_impl_step_begin_launch(launch, status != TEFF_OK));
  if (status) return status;

  *parts = (teff_impl_parts){*whole, {launch->ranges[0], launch->ranges[1]}, whole, elements_at_a_time(whole), NULL};
  parts->record.launch.ranges = parts->ranges;
  parts->record.wait = false;
  const size_t bytes = (size_t)length_of(whole) * whole->kernel->value_bytes;
  if (whole->wait) status = teff_impl_borrow_workspace(launch->call, bytes, stream, &parts->loan);
  if (!status) aim_part(parts, launch->ranges[1].begin);
  return status;
}

static teff_status fetch_results(const teff_impl_record *whole, teff_impl_loan *loan, teff_status status) {
  const char *const call = whole->launch.call;
  teff_impl_stream *const stream = teff_impl_find_stream(whole->launch.ranges->stream);
  const size_t size = whole->kernel->value_bytes, bytes = (size_t)length_of(whole) * size;
  char *const results = first_of(whole->result, whole, size);
  if (!status && bytes) status = teff_impl_backend_copy(call, results, loan->memory, bytes, stream);
  TEFF_IMPL_HOOK(teff_impl_step_results(results, (size_t)length_of(whole)));
  teff_impl_give_back(loan, stream);
  return status ? status : teff_impl_wait_for(call, stream);
}

/* Unless the launch waits, its first part is the step, which the caller ends. */
bool teff_impl_next_part(teff_impl_parts *parts, teff_status *status) {
  const teff_range1 *const all = &parts->whole->launch.ranges[1];
  if (parts->ranges[1].begin != all->begin) *status = teff_impl_step_done(*status);
  if (!*status && parts->ranges[1].end < all->end) {
    aim_part(parts, parts->ranges[1].end);
    return true;
  }
  if (parts->loan) *status = fetch_results(parts->whole, parts->loan, teff_impl_step_done(*status));
  return false;
}

teff_status teff_impl_run_array(const teff_impl_record *whole) {
  teff_impl_parts parts;
  teff_status status = teff_impl_first_part(whole, &parts);
  for (bool more = !status; more; more = teff_impl_next_part(&parts, &status)) status = teff_impl_run(&parts.record);
  return status;
}
