/* Turning a launch's record into what the runtime takes. */
#include "image.h"

enum { MOST_ARGUMENTS = 64 };

static teff_status run_by_kind(const teff_impl_record *record, const teff_impl_gpu_call *call) {
  const teff_impl_gpu_kernel *const kernel = (const teff_impl_gpu_kernel *)record->kernel;
  const size_t size = kernel->common.value_bytes;
  switch (kernel->common.kind) {
  case TEFF_IMPL_KIND_LOOP: return teff_impl_gpu_for(call);
  case TEFF_IMPL_KIND_REDUCE: return teff_impl_gpu_reduce(call, size, kernel->join, record->wait, record->result);
  case TEFF_IMPL_KIND_EXACT: return teff_impl_gpu_exact(call, record->wait, (teff_exact_f64 *)record->result);
  case TEFF_IMPL_KIND_SCAN: return teff_impl_gpu_scan(call, size, record->wait, record->result);
  default: return teff_impl_gpu_teams(call);
  }
}

static teff_status run(const teff_impl_record *record, const char *packed, teff_impl_gpu_call *call) {
#ifdef TEFF_CHECKED
  teff_impl_argument described[MOST_ARGUMENTS];
  size_t count = 0;
  for (const teff_impl_gpu_parameter *p = ((const teff_impl_gpu_kernel *)record->kernel)->parameters; p->bytes; p++)
    described[count++] = (teff_impl_argument){packed + p->offset, p->bytes, p->is_pointer};
  call->checked = (teff_impl_checked_launch){&call->launch, described, count, record->result, record->wait};
#endif
  (void)packed;
  return run_by_kind(record, call);
}

/* An image's entry takes all the arguments as one, from a copy in which pointers to globals can be replaced. */
static __attribute__((noinline)) teff_status run_in_image(const teff_impl_record *record) {
  _Alignas(64) char packed[4096];
  memcpy(packed, record->arguments, record->kernel->argument_bytes);
  gpu_visit visit = {(const teff_impl_gpu_kernel *)record->kernel, packed};
  void *arguments[] = {NULL, packed};
  teff_impl_gpu_call call = {record->launch, NULL, NULL, arguments, &visit};
  visit.site = teff_impl_gpu_find_site(visit.kernel, record->launch.kernel);
  if (visit.site) {
    call.file = &visit.site->image->file;
    call.kernel = visit.site->entry;
  }
  const teff_status status = run(record, packed, &call);
  if (visit.locked) teff_impl_gpu_unlock_images();
  return status;
}

teff_status teff_impl_run(const teff_impl_record *record) {
  if (TEFF_IMPL_RECORDING) return teff_impl_hand_to_recorder(record);
  const teff_impl_gpu_kernel *const kernel = (const teff_impl_gpu_kernel *)record->kernel;
  if (!kernel->entry) return run_in_image(record);
  void *arguments[1 + MOST_ARGUMENTS];
  for (size_t n = 0; kernel->parameters[n].bytes; n++)
    arguments[1 + n] = (char *)record->arguments + kernel->parameters[n].offset;
  teff_impl_gpu_call call = {record->launch, kernel->file, kernel->entry, arguments, NULL};
  return run(record, (const char *)record->arguments, &call);
}
