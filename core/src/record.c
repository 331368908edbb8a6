/* Copying a launch's record, and handing records to a thread's recorder. */
#include <teff/core/record.h>

#include <stdlib.h>
#include <string.h>

/* An argument is never aligned to more than its size, which is below this. */
enum { MOST_ALIGNMENT = 4096 };

typedef struct {
  teff_impl_record record;
  teff_range1 ranges[3];
} copy_head;

__thread teff_impl_recorder teff_impl_thread_recorder;
static _Thread_local void *recorder_context;

/* The types are unknown here, but the original's address satisfies them. */
static size_t alignment_of(const void *arguments) {
  const uintptr_t bits = (uintptr_t)arguments | MOST_ALIGNMENT, lowest = bits & -bits;
  return arguments && lowest > _Alignof(max_align_t) ? lowest : _Alignof(max_align_t);
}

teff_status teff_impl_copy_record(const teff_impl_record *record, teff_impl_record **copy) {
  const size_t bytes = record->kernel->argument_bytes, alignment = alignment_of(record->arguments);
  const size_t offset = teff_impl_round_up(sizeof(copy_head), alignment);
  copy_head *const head = aligned_alloc(alignment, offset + teff_impl_round_up(bytes, alignment));
  *copy = NULL;
  if (!head)
    return teff_impl_launch_error(&record->launch, TEFF_ERROR_MEMORY, "no host memory to copy %zu bytes of arguments",
                                  bytes);
  head->record = *record;
  head->record.launch.ranges =
      memcpy(head->ranges, record->launch.ranges, (size_t)record->launch.rank * sizeof *head->ranges);
  head->record.arguments = (char *)head + offset;
  if (bytes) memcpy((char *)head + offset, record->arguments, bytes);
  *copy = &head->record;
  return TEFF_OK;
}

void teff_impl_set_recorder(teff_impl_recorder recorder, void *context) {
  teff_impl_thread_recorder = recorder;
  recorder_context = context;
}

teff_status teff_impl_hand_to_recorder(const teff_impl_record *record) {
  teff_impl_box box;
  teff_status status = teff_impl_make_box(&record->launch, &box);
  if (status) return status;
  const teff_impl_recorder recorder = teff_impl_thread_recorder;
  void *const context = recorder_context;
  teff_impl_set_recorder(NULL, NULL);
  status = recorder(record, context);
  teff_impl_set_recorder(recorder, context);
  return status;
}
