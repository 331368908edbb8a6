/* Turning a launch's record into what the runtime takes. */
#include "image.h"

static teff_status run(teff_impl_gpu_call *call) {
  const teff_impl_record *const record = call->record;
  teff_impl_box box;
  teff_status status = teff_impl_begin_launch(record, &box);
  if (!status && record->result && !teff_impl_is_array(record->kernel->kind))
    status = teff_impl_backend_check_result(record, call->stream);
  if (!status) status = teff_impl_gpu_prepare(call);
  if (status) return status;
  call->box = &box;
  switch (record->kernel->kind) {
  case TEFF_IMPL_KIND_LOOP: return teff_impl_gpu_for(call);
  case TEFF_IMPL_KIND_REDUCE: return teff_impl_gpu_reduce(call);
  case TEFF_IMPL_KIND_EXACT: return teff_impl_gpu_exact(call);
  case TEFF_IMPL_KIND_ARRAY:
  case TEFF_IMPL_KIND_ARRAY_SCAN: return teff_impl_gpu_array_launch(call);
  case TEFF_IMPL_KIND_SCAN: return teff_impl_gpu_scan(call);
  default: return teff_impl_gpu_teams(call);
  }
}

/* An image's entry takes all the arguments as one, from a copy in which pointers to globals can be replaced. */
static __attribute__((noinline)) teff_status run_in_image(const teff_impl_record *record, teff_impl_stream *stream) {
  _Alignas(64) char packed[4096];
  memcpy(packed, record->arguments, record->kernel->argument_bytes);
  gpu_visit visit = {(const teff_impl_gpu_kernel *)record->kernel, packed};
  void *arguments[] = {NULL, packed};
  teff_impl_gpu_call call = {record, record->launch, stream, NULL, NULL, arguments, &visit};
  visit.site = teff_impl_gpu_find_site(visit.kernel, record->launch.kernel);
  if (visit.site) {
    call.file = &visit.site->image->file;
    call.kernel = visit.site->entry;
  }
  const teff_status status = run(&call);
  if (visit.locked) teff_impl_gpu_unlock_images();
  return status;
}

teff_status teff_impl_run(const teff_impl_record *record) {
  teff_impl_stream *const stream = teff_impl_find_stream(record->launch.ranges->stream);
  if (stream && stream->recording) return teff_impl_record_launch(record, stream);
  const teff_impl_gpu_kernel *const kernel = (const teff_impl_gpu_kernel *)record->kernel;
  if (!kernel->entry) return run_in_image(record, stream);
  void *arguments[1 + TEFF_IMPL_MOST_ARGUMENTS];
  for (size_t n = 0; record->kernel->fields[n].bytes; n++)
    arguments[1 + n] = (char *)record->arguments + record->kernel->fields[n].offset;
  teff_impl_gpu_call call = {record, record->launch, stream, kernel->file, kernel->entry, arguments, NULL};
  return run(&call);
}
