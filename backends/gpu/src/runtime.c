/* Setting up on a device, waiting, and turning the runtime's errors into Teff's. */
#include "image.h"

gpu_state teff_impl_gpu = {.queue = {.lock = PTHREAD_MUTEX_INITIALIZER}};

const char *teff_backend_name(void) { return TEFF_IMPL_VENDOR_NAME; }

/* The stream and the mailbox stay, so that a thread that uses Teff without teff_init survives another's finalize. */
void teff_impl_backend_stop(void) { teff_impl_gpu_release_scratch(&teff_impl_gpu.queue); }

gpu_error teff_impl_gpu_zero(void *pointer, size_t bytes) {
  const gpu_error error = GPU(MemsetAsync)(pointer, 0, bytes, teff_impl_gpu.chores);
  return error ? error : GPU(StreamSynchronize)(teff_impl_gpu.chores);
}

static void leave_device(gpu_state *state) {
  teff_impl_gpu_close_queue(&state->queue);
  if (state->chores) (void)GPU(StreamDestroy)(state->chores);
  if (state->reporter.report) (void)teff_impl_vendor_unpin(state->reporter.report);
  if (state->reporter.claimed) (void)GPU(Free)(state->reporter.claimed);
  if (state->reporter.output) (void)teff_impl_vendor_unpin(state->reporter.output);
  if (state->reporter.logged) (void)GPU(Free)(state->reporter.logged);
  state->chores = NULL;
  state->reporter = (teff_impl_gpu_reporter){NULL};
}

static gpu_error set_up(gpu_state *state, int device) {
  gpu_error error = GPU(SetDevice)(device);
  if (!error) error = GPU(GetDeviceProperties)(&state->properties, device);
  if (!error) error = teff_impl_gpu_open_queue(&state->queue);
  if (!error) error = GPU(StreamCreateWithFlags)(&state->chores, GPU(StreamNonBlocking));
  if (!error) error = teff_impl_vendor_pin((void **)&state->reporter.report, sizeof *state->reporter.report);
  if (!error) error = GPU(Malloc)((void **)&state->reporter.claimed, sizeof(uint32_t));
  if (!error) error = teff_impl_gpu_zero(state->reporter.claimed, sizeof(uint32_t));
  if (error) return error;
  state->reporter.report->ready = 0;
  state->managed_is_exclusive = teff_impl_vendor_managed_is_exclusive(device);
  state->device = device;
  state->generation++;
  teff_impl_vendor_forget_kernels(); /* they were another device's */
  return error;
}

int teff_impl_backend_gpu_count(void) {
  int count = 0;
  return GPU(GetDeviceCount)(&count) ? 0 : count;
}

teff_status teff_impl_backend_start(int *device, char *why, size_t why_bytes) {
  gpu_state *const state = &teff_impl_gpu;
  if (state->queue.stream && *device == state->device) return TEFF_OK;

  int count = 0;
  gpu_error error = GPU(GetDeviceCount)(&count);
  if (!error && *device == TEFF_IMPL_ANY_DEVICE) error = GPU(GetDevice)(device);
  if (error || count == 0) {
    snprintf(why, why_bytes, "no usable GPU for the " TEFF_IMPL_VENDOR_NAME " backend: %s",
             GPU(GetErrorString)(error ? error : GPU(ErrorNoDevice)));
    return TEFF_ERROR_DEVICE;
  }
  if (*device >= count) {
    snprintf(why, why_bytes, "device %d does not exist: the devices are 0 to %d", *device, count - 1);
    return TEFF_ERROR_ARGUMENT;
  }

  leave_device(state);
  state->device_count = count;
  error = set_up(state, *device);
  if (!error) return TEFF_OK;
  leave_device(state);
  (void)GPU(GetLastError)();
  snprintf(why, why_bytes, "cannot start on device %d: %s", *device, GPU(GetErrorString)(error));
  return TEFF_ERROR_DEVICE;
}

teff_status teff_impl_gpu_enter(const char *call) {
  const teff_status status = teff_impl_start(call);
  if (status || teff_impl_gpu.device_count == 1) return status;
  int current = 0;
  gpu_error error = GPU(GetDevice)(&current);
  if (!error && current != teff_impl_gpu.device) error = GPU(SetDevice)(teff_impl_gpu.device);
  return error ? teff_impl_gpu_report_error(call, NULL, error) : TEFF_OK;
}

teff_status teff_impl_gpu_report_error(const char *call, const char *kernel, gpu_error error) {
  (void)GPU(GetLastError)(); /* or the user's own next check would find it */
  char last[sizeof teff_impl_gpu.last_kernel];
  for (size_t n = 0; n < sizeof last; n++) last[n] = __atomic_load_n(&teff_impl_gpu.last_kernel[n], __ATOMIC_RELAXED);
  const teff_status status = error == GPU(ErrorMemoryAllocation) ? TEFF_ERROR_MEMORY : TEFF_ERROR_DEVICE;
  if (status == TEFF_ERROR_DEVICE) __atomic_store_n(&teff_impl_gpu.fault_reported, true, __ATOMIC_RELAXED);
  char reason[320], architecture[64];
  if (teff_impl_vendor_wrong_architecture(error)) {
    teff_impl_vendor_architecture(&teff_impl_gpu.properties, architecture, sizeof architecture);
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

teff_status teff_impl_gpu_end_wait(const char *call, gpu_error error) {
  if (!error) error = teff_impl_gpu_print_log();
  const teff_impl_gpu_reporter from = teff_impl_gpu.reporter;
  if (!error && __atomic_load_n(&from.report->ready, __ATOMIC_RELAXED) &&
      __atomic_exchange_n(&from.report->ready, 0, __ATOMIC_ACQUIRE)) {
    teff_impl_fail_on_host(from.report->function, from.report->text, from.report->value);
    error = teff_impl_gpu_zero(from.claimed, sizeof *from.claimed);
  }
  return error ? teff_impl_gpu_report_error(call, NULL, error) : TEFF_OK;
}

teff_status teff_impl_backend_wait(const char *call) {
  /* In an exit handler the runtime may be gone already, and with it all work. */
  int device = 0;
  if (teff_impl_vendor_unloaded(GPU(GetDevice)(&device))) return TEFF_OK;
  const teff_status status = teff_impl_gpu_enter(call);
  return status ? status : teff_impl_gpu_end_wait(call, GPU(DeviceSynchronize)());
}

teff_status teff_impl_backend_wait_at_exit(const char *call) {
  if (teff_impl_gpu.forked) return TEFF_OK;
  gpu_error error = GPU(SetDevice)(teff_impl_gpu.device);
  if (!error) error = GPU(DeviceSynchronize)();
  if (teff_impl_vendor_unloaded(error) || (error && teff_impl_gpu.fault_reported)) return TEFF_OK;
  /* A reset has freed the report. */
  void *mapped = NULL;
  if (!error && GPU(HostGetDevicePointer)(&mapped, teff_impl_gpu.reporter.report, 0)) return TEFF_OK;
  return teff_impl_gpu_end_wait(call, error);
}

bool teff_impl_backend_in_kernel(void) { return false; }

void teff_impl_backend_before_fork(void) {}

void teff_impl_backend_in_child(void) { teff_impl_gpu.forked = teff_impl_gpu.generation > 0; }

teff_status teff_impl_backend_enter_child(const char *call) {
  if (!teff_impl_gpu.forked) return TEFF_OK;
  return teff_impl_error(TEFF_ERROR_DEVICE, "%s: a process cannot use the GPU if its parent did before the fork", call);
}

teff_status teff_impl_backend_describe(const char *call, teff_device_properties *properties) {
  (void)call;
  const teff_impl_vendor_properties *const from = &teff_impl_gpu.properties;
  snprintf(properties->name, sizeof properties->name, "%s", from->name);
  teff_impl_vendor_architecture(from, properties->architecture, sizeof properties->architecture);
  properties->device = teff_impl_gpu.device;
  properties->device_count = teff_impl_gpu.device_count;
  properties->compute_units = from->multiProcessorCount;
  properties->wavefront_width = from->warpSize;
  properties->max_block_threads = from->maxThreadsPerBlock;
  properties->memory_bytes = from->totalGlobalMem;
  properties->cache_bytes = (uint64_t)from->l2CacheSize;
  gpu_queue *const queue = &teff_impl_gpu.queue;
  pthread_mutex_lock(&queue->lock);
  properties->scratch_bytes = 0;
  for (int use = 0; use < SCRATCH_USES; use++) properties->scratch_bytes += queue->scratch[use].bytes;
  pthread_mutex_unlock(&queue->lock);
  return TEFF_OK;
}
