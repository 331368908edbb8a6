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
  const size_t size = record->kernel->value_bytes, width = record->offsets->bytes;
  const teff_impl_array results = {"result", first_of(record->result, record, size), length_of(record), size};
  const teff_impl_array offsets = {"offset", first_of(record->offsets->first, record, width), results.count + 1, width};
  if (width && width != 4 && width != 8)
    return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: offsets have 4 or 8 bytes, and not %zu", call, width);
  teff_status status = record->wait ? teff_impl_refuse_waiting(call, stream) : TEFF_OK;
  if (status || results.count == 0) return status;
  if (record->wait && !record->result)
    return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the result array is NULL", call);
  const teff_index first = record->launch.ranges[1].begin;
  status = check_extent(call, record->result, first, results);
  if (!status && width) status = check_extent(call, record->offsets->first, first, offsets);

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

/* The first part is the step, which the caller ends. A backend gets the address of its part's first result. */
static teff_status run_parts(teff_impl_record record, char *results) {
  teff_range1 ranges[] = {record.launch.ranges[0], record.launch.ranges[1]};
  const teff_index most = elements_at_a_time(&record), first = ranges[1].begin, end = ranges[1].end;
  record.launch.ranges = ranges;
  record.wait = false;
  teff_status status;
  do {
    ranges[1].end = ranges[1].begin + teff_impl_lesser(most, end - ranges[1].begin);
    record.result = results ? results + (ranges[1].begin - first) * (teff_index)record.kernel->value_bytes : NULL;
    status = ranges[1].begin == first ? teff_impl_run(&record) : teff_impl_step_done(teff_impl_run(&record));
  } while (!status && (ranges[1].begin = ranges[1].end) < end);
  return status;
}

static teff_status run_and_wait(const teff_impl_record *record, teff_impl_stream *stream) {
  const char *const call = record->launch.call;
  const size_t size = record->kernel->value_bytes, bytes = (size_t)length_of(record) * size;
  teff_impl_loan *loan = NULL;
  teff_status status = teff_impl_borrow_workspace(call, bytes, stream, &loan);
  if (status) return status;
  status = teff_impl_step_done(run_parts(*record, loan->memory));
  char *const results = first_of(record->result, record, size);
  if (!status && bytes) status = teff_impl_backend_copy(call, results, loan->memory, bytes, stream);
  TEFF_IMPL_HOOK(teff_impl_step_results(results, (size_t)length_of(record)));
  teff_impl_give_back(loan, stream);
  return status ? status : teff_impl_wait_for(call, stream);
}

teff_status teff_impl_run_array(const teff_impl_record *given, teff_impl_offsets offsets) {
  teff_impl_record record = *given;
  record.offsets = &offsets;
  teff_impl_box box;
  teff_status status = teff_impl_check_box(&record.launch, &box);
  teff_impl_stream *const stream = teff_impl_find_stream(record.launch.ranges->stream);
  char call[200];
  snprintf(call, sizeof call, "%s(%s)", record.launch.call, record.launch.kernel);
  if (!status) status = check(call, &record, stream);
  if (status || record.wait) TEFF_IMPL_HOOK(teff_impl_step_begin_launch(&record.launch, status != TEFF_OK));
  if (status) return status;
  if (record.wait) return run_and_wait(&record, stream);
  return run_parts(record, first_of(record.result, &record, record.kernel->value_bytes));
}
