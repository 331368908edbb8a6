/* The backend's answers to the core's questions, which need nothing of the core. */
#define _GNU_SOURCE
#include "job.h"

#include <teff/core/backend.h>
#include <teff/core/lifetime.h>
#include <teff/core/node.h>

#include <omp.h>
#include <stdio.h>
#include <sys/utsname.h>
#include <unistd.h>

const char *teff_backend_name(void) { return "openmp"; }

teff_status teff_impl_backend_start(teff_impl_stream *stream, int device, char *why, size_t why_bytes) {
  if (device > 0) {
    snprintf(why, why_bytes, "device %d does not exist: OpenMP has only device 0", device);
    return TEFF_ERROR_ARGUMENT;
  }
  if (stream->device) stream->device = 0; /* other threads may be reading it across a restart */
  return TEFF_OK;
}

int teff_impl_backend_gpu_count(void) { return 0; }

int teff_device_count(void) { return 1; }

_Thread_local const teff_stream *teff_impl_kernel_stream;

bool teff_impl_backend_in_kernel(void) { return teff_impl_kernel_stream != NULL; }

const teff_stream *teff_impl_backend_kernel_stream(void) { return teff_impl_kernel_stream; }

size_t teff_impl_backend_team_scratch(const teff_stream *stream) {
  (void)stream;
  return TEFF_IMPL_CPU_SCRATCH;
}

teff_status teff_impl_backend_check_result(const teff_impl_record *record, const teff_impl_stream *stream) {
  (void)record, (void)stream;
  return TEFF_OK;
}

bool teff_impl_backend_joins(const teff_impl_node *node) {
  (void)node;
  return true;
}

static uint64_t system_value(int name) {
  const long value = sysconf(name);
  return value > 0 ? (uint64_t)value : 0;
}

void teff_impl_backend_describe(const teff_impl_stream *stream, teff_device_properties *properties) {
  struct utsname system = {0};
  uname(&system);
  snprintf(properties->name, sizeof properties->name, "CPU");
  snprintf(properties->architecture, sizeof properties->architecture, "%.63s", system.machine);
  properties->device = stream->device;
  properties->device_count = 1;
  properties->compute_units = omp_get_max_threads();
  properties->wavefront_width = 1;
  properties->max_block_threads = 1;
  properties->memory_bytes = system_value(_SC_PHYS_PAGES) * system_value(_SC_PAGESIZE);
  properties->cache_bytes = system_value(_SC_LEVEL3_CACHE_SIZE);
}
