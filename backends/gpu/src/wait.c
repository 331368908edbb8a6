/* Waiting, collecting kernels' failures, and turning the runtime's errors into Teff's. */
#include "image.h"

static gpu_device *device_at(int number) { return __atomic_load_n(&teff_impl_gpu.devices[number], __ATOMIC_ACQUIRE); }

static const gpu_device *current_device(void) {
  int number = 0;
  return GPU(GetDevice)(&number) || number >= TEFF_IMPL_MAX_DEVICES ? NULL : device_at(number);
}

teff_status teff_impl_gpu_report_error(const char *call, const char *kernel, gpu_error error) {
  (void)GPU(GetLastError)(); /* or the user's own next check would find it */
  char last[sizeof teff_impl_gpu.last_kernel];
  for (size_t n = 0; n < sizeof last; n++) last[n] = __atomic_load_n(&teff_impl_gpu.last_kernel[n], __ATOMIC_RELAXED);
  const teff_status status = error == GPU(ErrorMemoryAllocation) ? TEFF_ERROR_MEMORY : TEFF_ERROR_DEVICE;
  if (status == TEFF_ERROR_DEVICE) __atomic_store_n(&teff_impl_gpu.fault_reported, true, __ATOMIC_RELAXED);
  char reason[320], architecture[64];
  const gpu_device *const device = teff_impl_vendor_wrong_architecture(error) ? current_device() : NULL;
  if (device) {
    teff_impl_vendor_architecture(&device->properties, architecture, sizeof architecture);
    snprintf(reason, sizeof reason,
             "the program has no code for this GPU's architecture, %s; add it to " TEFF_IMPL_ARCHITECTURES_OPTION,
             architecture);
  } else if (last[0] && status == TEFF_ERROR_DEVICE) {
    snprintf(reason, sizeof reason, "%s (the last kernel launched was %s)", GPU(GetErrorString)(error), last);
  } else {
    snprintf(reason, sizeof reason, "%s", GPU(GetErrorString)(error));
  }
  if (kernel) return teff_impl_error(status, "%s(%s): %s", call, kernel, reason);
  return teff_impl_error(status, "%s: %s", call, reason);
}

teff_status teff_impl_backend_enter_child(const char *call) {
  if (!teff_impl_gpu.forked) return TEFF_OK;
  return teff_impl_error(TEFF_ERROR_DEVICE, "%s: a process cannot use the GPU if its parent did before the fork", call);
}

static gpu_error collect(const gpu_device *device, uint32_t slot) {
  teff_impl_gpu_report *const report = device->reporter.report + slot;
  if (!__atomic_load_n(&report->ready, __ATOMIC_RELAXED) || !__atomic_exchange_n(&report->ready, 0, __ATOMIC_ACQUIRE))
    return GPU(Success);
  const teff_stream *const owner = __atomic_load_n(&device->owners[slot], __ATOMIC_RELAXED);
  teff_impl_fail_on_stream(owner, report->function, report->text, report->value);
  return teff_impl_gpu_zero(device, device->reporter.claimed + slot, sizeof(uint32_t));
}

teff_status teff_impl_gpu_end_wait(const char *call, const gpu_queue *queue, gpu_error error) {
  if (!error) error = teff_impl_gpu_print_log(queue->device);
  return teff_impl_gpu_status(call, error ? error : collect(queue->device, queue->slot));
}

static gpu_error collect_all(gpu_device *device) {
  gpu_error error = teff_impl_gpu_print_log(device);
  const uint32_t slots = __atomic_load_n(&device->slots_used, __ATOMIC_RELAXED);
  for (uint32_t slot = 0; !error && slot < slots; slot++) error = collect(device, slot);
  return error;
}

/* In an exit handler the runtime may be gone already, and with it all work. */
teff_status teff_impl_backend_fence_stream(const char *call, teff_impl_stream *stream) {
  const gpu_queue *const queue = teff_impl_gpu_queue(stream);
  const teff_status status = teff_impl_backend_enter_child(call);
  if (status) return status;
  gpu_error error = teff_impl_gpu_select(queue->device);
  if (!error) error = GPU(StreamSynchronize)(queue->stream);
  return teff_impl_vendor_unloaded(error) ? TEFF_OK : teff_impl_gpu_end_wait(call, queue, error);
}

teff_status teff_impl_backend_wait(const char *call) {
  int before = 0;
  if (teff_impl_vendor_unloaded(GPU(GetDevice)(&before))) return TEFF_OK;
  const teff_status status = teff_impl_backend_enter_child(call);
  if (status) return status;
  gpu_error error = GPU(Success);
  for (int number = 0; !error && number < teff_impl_gpu.device_count; number++) {
    gpu_device *const device = device_at(number);
    if (device) error = teff_impl_gpu_select(device);
    if (device && !error) error = GPU(DeviceSynchronize)();
    if (device && !error) error = collect_all(device);
  }
  /* As after any call that names no stream. */
  const teff_impl_stream *const stream = teff_impl_find_stream(NULL);
  if (!error && stream) error = teff_impl_gpu_select(teff_impl_gpu_queue(stream)->device);
  return teff_impl_gpu_status(call, error);
}

static teff_status wait_at_exit(const char *call, gpu_device *device) {
  gpu_error error = GPU(SetDevice)(device->number);
  if (!error) error = GPU(DeviceSynchronize)();
  if (teff_impl_vendor_unloaded(error) || (error && teff_impl_gpu.fault_reported)) return TEFF_OK;
  /* A reset has freed the reports. */
  void *mapped = NULL;
  if (!error && GPU(HostGetDevicePointer)(&mapped, device->reporter.report, 0)) return TEFF_OK;
  return teff_impl_gpu_status(call, error ? error : collect_all(device));
}

teff_status teff_impl_backend_wait_at_exit(const char *call) {
  teff_status status = TEFF_OK;
  for (int number = 0; !status && !teff_impl_gpu.forked && number < teff_impl_gpu.device_count; number++)
    if (device_at(number)) status = wait_at_exit(call, device_at(number));
  return status;
}
