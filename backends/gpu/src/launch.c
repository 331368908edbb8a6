/* What all kinds of launch share. */
#include "image.h"

#include <teff/core/step.h>

enum { POLLS_PER_QUERY = 1 << 16 };

teff_status teff_impl_gpu_prepare(const teff_impl_gpu_call *call) {
  teff_status status = teff_impl_gpu_enter(call->launch.call);
  if (!status && call->visit) status = teff_impl_gpu_begin_visit(call);
  TEFF_IMPL_CHECK(status ? status : teff_impl_check_launch(&call->checked));
  if (status || __atomic_load_n(&call->file->bound, __ATOMIC_ACQUIRE) == teff_impl_gpu.generation) return status;
  teff_impl_vendor_forget_kernels(); /* a new file may lie where an unloaded one did */
  void *arguments[] = {&teff_impl_gpu.reporter};
  /* A capture forbids waiting, so there the binding becomes part of the graph. */
  const teff_stream *const stream = call->launch.ranges->stream;
  const bool captured = teff_impl_backend_is_capturing(stream);
  const GPU(Stream_t) on = captured ? teff_impl_gpu_queue(stream)->stream : teff_impl_gpu.chores;
  gpu_error error = teff_impl_vendor_launch(call->file->bind, 1, 1, arguments, 0, on);
  if (!error && !captured) error = GPU(StreamSynchronize)(on);
  if (error) return teff_impl_gpu_report_error(call->launch.call, call->launch.kernel, error);
  if (!captured) __atomic_store_n(&call->file->bound, teff_impl_gpu.generation, __ATOMIC_RELEASE);
  return TEFF_OK;
}

gpu_error teff_impl_gpu_launch(const teff_impl_gpu_call *call, gpu_queue *queue, dim3 grid, dim3 block, void *first) {
  return teff_impl_gpu_launch_shared(call, queue, grid, block, 0, first);
}

/* Threads that launch at once may mix their names, which are only a hint. The last byte stays 0. */
static void remember_name(const char *kernel) {
  for (size_t n = 0; n < sizeof teff_impl_gpu.last_kernel - 1 && (n == 0 || kernel[n - 1]); n++)
    __atomic_store_n(&teff_impl_gpu.last_kernel[n], kernel[n], __ATOMIC_RELAXED);
}

gpu_error teff_impl_gpu_launch_shared(const teff_impl_gpu_call *call, gpu_queue *queue, dim3 grid, dim3 block,
                                      size_t shared_bytes, void *first) {
  call->arguments[0] = first;
  const gpu_error error =
      teff_impl_vendor_launch(call->kernel, grid, block, call->arguments, shared_bytes, queue->stream);
  if (!error) remember_name(call->launch.kernel);
  return error;
}

teff_status teff_impl_gpu_refuse_capture(const teff_impl_launch *launch) {
  if (!teff_impl_backend_is_capturing(launch->ranges->stream)) return TEFF_OK;
  return teff_impl_launch_error(launch, TEFF_ERROR_ARGUMENT, TEFF_IMPL_CAPTURE_REFUSAL);
}

teff_status teff_impl_gpu_check_result(const teff_impl_launch *launch, const void *result, bool on_host) {
  TEFF_IMPL_HOOK(teff_impl_step_result((void *)result));
  teff_impl_allocation owner;
  if (!teff_impl_find_allocation(result, &owner) || owner.space != (on_host ? TEFF_DEVICE : TEFF_HOST)) return TEFF_OK;
  return teff_impl_launch_error(launch, TEFF_ERROR_ARGUMENT, "the result at %p is in %s", result,
                                on_host ? "TEFF_DEVICE memory, which needs the _async form"
                                        : "TEFF_HOST memory, which a kernel cannot write");
}

teff_status teff_impl_gpu_end_launch(const teff_impl_gpu_call *call, bool waited, gpu_error error) {
  const teff_impl_launch *const launch = &call->launch;
  if (!error && call->visit && call->visit->locked)
    error = teff_impl_gpu_fetch_globals(call->visit, teff_impl_gpu_queue(launch->ranges->stream));
  if (error) return teff_impl_gpu_report_error(launch->call, launch->kernel, error);
  TEFF_IMPL_CHECK(teff_impl_end_checked_launch(&call->checked, TEFF_OK));
  if (!waited) return TEFF_OK;
  const teff_status status = teff_impl_gpu_end_wait(launch->call, error);
  return status ? status : teff_impl_take_failure(launch->call);
}

uint32_t teff_impl_gpu_next_ticket(gpu_queue *queue) {
  /* Before the numbers repeat, the old ones must go. */
  if (++queue->ticket == 0) memset(queue->mailbox, 0, sizeof *queue->mailbox);
  return queue->ticket += queue->ticket == 0;
}

/* Polling sees the result several microseconds before a synchronisation would. A kernel that faults never writes the
   ticket, so the stream is asked now and then. */
gpu_error teff_impl_gpu_await(const gpu_queue *queue, const uint32_t *ticket) {
  if (teff_impl_gpu.managed_is_exclusive) return GPU(StreamSynchronize)(queue->stream);
  for (;;) {
    for (int poll = 0; poll < POLLS_PER_QUERY; poll++)
      if (__atomic_load_n(ticket, __ATOMIC_ACQUIRE) == queue->ticket) return GPU(Success);
    const gpu_error error = GPU(StreamQuery)(queue->stream);
    if (error != GPU(ErrorNotReady)) return error;
  }
}
