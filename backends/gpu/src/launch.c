/* What all kinds of launch share. */
#include "image.h"

#include <teff/core/step.h>

static teff_status check_code(const teff_impl_gpu_call *call, const gpu_device *device) {
  const teff_impl_gpu_file *const file = call->file;
  char why[256];
  if (!file || !file->architectures || teff_impl_gpu_is_bound(file, device) ||
      !teff_impl_gpu_lacks_code(file->architectures, &device->properties, "this kernel", why, sizeof why))
    return TEFF_OK;
  return teff_impl_launch_error(&call->launch, TEFF_ERROR_DEVICE, "%s", why);
}

teff_status teff_impl_gpu_prepare(teff_impl_gpu_call *call) {
  const gpu_queue *const queue = teff_impl_gpu_queue(call->stream);
  gpu_device *const device = queue->device;
  teff_status status = teff_impl_gpu_status(call->launch.call, teff_impl_gpu_select(device));
  if (!status) status = check_code(call, device);
  if (!status && call->visit) status = teff_impl_gpu_begin_visit(call);
  TEFF_IMPL_CHECK(status ? status
                         : teff_impl_check_launch(call->record,
                                                  call->visit ? call->visit->arguments : call->record->arguments,
                                                  &call->checked));
  if (status || teff_impl_gpu_is_bound(call->file, device)) return status;
  teff_impl_vendor_forget_kernels(); /* a new file may lie where an unloaded one did */
  void *arguments[] = {&device->reporter};
  /* A capture forbids waiting, so there the binding becomes part of the graph. */
  const bool captured = teff_impl_backend_is_capturing(call->stream);
  const GPU(Stream_t) on = captured ? queue->stream : device->chores;
  gpu_error error = teff_impl_vendor_launch(call->file->bind, 1, 1, arguments, 0, on, device->number);
  if (!error && !captured) error = GPU(StreamSynchronize)(on);
  if (error) return teff_impl_gpu_report_error(call->launch.call, call->launch.kernel, error);
  if (!captured) __atomic_fetch_or(&call->file->bound, (uint64_t)1 << device->number, __ATOMIC_RELEASE);
  return TEFF_OK;
}

/* Threads that launch at once may mix their names, which are only a hint. The last byte stays 0. */
void teff_impl_gpu_remember_name(const char *kernel) {
  for (size_t n = 0; n < sizeof teff_impl_gpu.last_kernel - 1 && (n == 0 || kernel[n - 1]); n++)
    __atomic_store_n(&teff_impl_gpu.last_kernel[n], kernel[n], __ATOMIC_RELAXED);
}

gpu_error teff_impl_gpu_launch(const teff_impl_gpu_call *call, dim3 grid, dim3 block, size_t shared_bytes, void *first,
                               uint32_t *mark) {
  const gpu_queue *const queue = teff_impl_gpu_queue(call->stream);
  *mark = TEFF_IMPL_FIRST_MARK + queue->slot;
  call->arguments[0] = first;
  const gpu_error error = teff_impl_gpu_submit(queue, call->kernel, grid, block, call->arguments, shared_bytes);
  if (!error) teff_impl_gpu_remember_name(call->launch.kernel);
  return error;
}

teff_status teff_impl_backend_check_result(const teff_impl_record *record, const teff_impl_stream *stream) {
  const teff_impl_launch *const launch = &record->launch;
  void *const result = record->result;
  TEFF_IMPL_HOOK(teff_impl_step_result(result));
  teff_impl_allocation owner;
  if (!result || !teff_impl_find_allocation(result, &owner)) return TEFF_OK;
  if (owner.space == (record->wait ? TEFF_DEVICE : TEFF_HOST))
    return teff_impl_launch_error(launch, TEFF_ERROR_ARGUMENT, "the result at %p is in %s", result,
                                  record->wait ? "TEFF_DEVICE memory, which needs the _async form"
                                               : "TEFF_HOST memory, which a kernel cannot write");
  if (owner.space != TEFF_DEVICE || owner.device == stream->device) return TEFF_OK;
  return teff_impl_launch_error(launch, TEFF_ERROR_ARGUMENT,
                                "the result at %p is on device %d, and the stream on device %d", result, owner.device,
                                stream->device);
}

teff_status teff_impl_gpu_end_launch(const teff_impl_gpu_call *call, bool waited, gpu_error error) {
  const teff_impl_launch *const launch = &call->launch;
  const gpu_queue *const queue = teff_impl_gpu_queue(call->stream);
  if (!error && call->visit && call->visit->locked) error = teff_impl_gpu_fetch_globals(call->visit, queue);
  if (error) return teff_impl_gpu_report_error(launch->call, launch->kernel, error);
  TEFF_IMPL_CHECK(teff_impl_end_checked_launch(&call->checked, TEFF_OK));
  if (!waited) return TEFF_OK;
  const teff_status status = teff_impl_gpu_end_wait(launch->call, queue, error);
  return status ? status : teff_impl_take_failure(launch->call, call->stream);
}
