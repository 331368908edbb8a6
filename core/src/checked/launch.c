/* The checks around a launch: where its pointers lead before it, and the guards of its arrays after it. */
#include <teff/core/checked_backend.h>
#include <teff/core/view_type.h>

#include <stdio.h>

/* An inspection may be a launch itself. */
static _Thread_local bool inspecting;

static uint64_t launches;

uint64_t teff_impl_launch_count(void) { return __atomic_load_n(&launches, __ATOMIC_RELAXED); }

static bool has_view_of_rank(const teff_impl_argument *argument, size_t rank, teff_impl_view_tag *tag) {
  const size_t extra = (rank - 1) * (sizeof(teff_view2_f64) - sizeof(teff_view1_f64));
  const size_t plain = sizeof(teff_view1_f64) + extra;
  if (argument->size != plain && argument->size != plain + rank * sizeof(teff_index)) return false;
  memcpy(tag, (const char *)argument->value + offsetof(teff_view1_f64, teff_impl_tag) + extra, sizeof *tag);
  if (tag->mark != TEFF_IMPL_VIEW_MARK || tag->label[sizeof tag->label - 1]) return false;
  for (size_t d = 0; d < rank; d++)
    if (!teff_impl_argument_word(argument, offsetof(teff_view1_f64, extent) + d * sizeof(teff_index))) return false;
  return true;
}

/* C cannot ask whether a struct is a view, so this goes by its size and the mark in its tag. */
static bool is_filled_view(const teff_impl_argument *argument, teff_impl_view_tag *tag) {
  for (size_t rank = 1; rank <= TEFF_IMPL_MAX_RANK; rank++)
    if (has_view_of_rank(argument, rank, tag)) return true;
  return false;
}

static bool is_on_another_device(const teff_impl_launch *launch, const void *pointer, teff_impl_obstacle *why) {
  const int device = teff_impl_find_stream(launch->ranges->stream)->device;
  teff_impl_lock_blocks();
  const teff_impl_checked_block *const block = teff_impl_find_block(pointer);
  const bool foreign = block && block->device != TEFF_IMPL_ANY_DEVICE && block->device != device;
  if (foreign)
    snprintf(why->text, sizeof why->text, "%s on device %d, and the stream is on device %d",
             teff_impl_describe_block(block).text, block->device, device);
  teff_impl_unlock_blocks();
  return foreign;
}

/* Other structs may hold host pointers that the kernel never follows, so those are left to the backend. */
static teff_status check_argument(const teff_impl_launch *launch, const teff_impl_argument *argument, size_t place) {
  teff_impl_view_tag tag;
  teff_impl_obstacle why;
  const bool view = is_filled_view(argument, &tag);
  if (!(view || argument->is_pointer)) return TEFF_OK;
  const void *const pointer = teff_impl_argument_word(argument, 0);
  if (teff_impl_is_open_global(pointer) ||
      !(teff_impl_find_obstacle(launch->call, pointer, &why) || is_on_another_device(launch, pointer, &why)))
    return TEFF_OK;
  if (view)
    return teff_impl_launch_error(launch, TEFF_ERROR_ARGUMENT, "argument %zu, view \"%s\", points to %s", place,
                                  tag.label, why.text);
  return teff_impl_launch_error(launch, TEFF_ERROR_ARGUMENT, "argument %zu points to %s", place, why.text);
}

static teff_status check_result(const teff_impl_checked_launch *checked) {
  teff_impl_obstacle why;
  teff_impl_allocation owner;
  if (!checked->wait && teff_impl_find_obstacle(checked->launch->call, checked->result, &why))
    return teff_impl_launch_error(checked->launch, TEFF_ERROR_ARGUMENT, "the result's pointer leads to %s", why.text);
  if (checked->wait && teff_impl_checked_settings()->guard != TEFF_IMPL_GUARD_OFF &&
      teff_impl_find_allocation(checked->result, &owner) && owner.space == TEFF_DEVICE)
    return teff_impl_launch_error(checked->launch, TEFF_ERROR_ARGUMENT,
                                  "the result's pointer %p leads to TEFF_DEVICE memory, which needs the _async form",
                                  checked->result);
  return TEFF_OK;
}

teff_status teff_impl_check_launch(const teff_impl_record *record, const void *packed,
                                   teff_impl_checked_launch *checked) {
  const teff_impl_launch *const launch = &record->launch;
  *checked = (teff_impl_checked_launch){launch, .result = record->result, .wait = record->wait};
  for (const teff_impl_field *p = record->kernel->fields; p->bytes; p++)
    checked->arguments[checked->count++] =
        (teff_impl_argument){(const char *)packed + p->offset, p->bytes, p->is_pointer};
  const char *const complaint = teff_impl_checked_settings()->complaint;
  if (*complaint) return teff_impl_launch_error(launch, TEFF_ERROR_ARGUMENT, "%s", complaint);
  __atomic_fetch_add(&launches, 1, __ATOMIC_RELAXED);
  teff_status status = check_result(checked);
  for (size_t n = 0; !status && !teff_impl_is_empty_launch(launch) && n < checked->count; n++)
    status = check_argument(launch, &checked->arguments[n], n + 1);
  return status ? status : teff_impl_backend_before_launch(checked);
}

static void follow_up_all(const teff_impl_checked_launch *checked, bool ran) {
  teff_impl_lock_blocks();
  inspecting = true;
  teff_impl_backend_after_launch(checked, ran);
  if (ran && !checked->wait) teff_impl_follow_up(checked->launch, checked->result);
  inspecting = false;
  teff_impl_unlock_blocks();
}

teff_status teff_impl_end_checked_launch(const teff_impl_checked_launch *checked, teff_status status) {
  const teff_impl_launch *const launch = checked->launch;
  const bool ran = !status || status == TEFF_ERROR_KERNEL;
  if (!inspecting) follow_up_all(checked, ran);
  teff_impl_leave_device(NULL);
  if (!ran || !checked->wait || !checked->result) return status;
  teff_impl_stream *const stream = teff_impl_find_stream(launch->ranges->stream);
  if (!status) return teff_impl_wait_for(launch->call, stream);
  teff_impl_backend_fence_stream(launch->call, stream);
  return status;
}
