/* The vendor's radix sort, from the vendor_radix.h that CMake has this file's wrapper read first. Each of the six
   instantiations takes seconds to compile for each architecture, so teff_sort reduces all its cases to these. */
#include "runtime.h"

#include <teff/core/radix.h>

extern "C++" {
template <class T> static gpu_error bring_home(T *home, vendor_buffers<T> &buffers, uint32_t count, GPU(Stream_t) on) {
  if (vendor_current(buffers) == home) return GPU(Success);
  return GPU(MemcpyAsync)(home, vendor_current(buffers), count * sizeof(T), GPU(MemcpyDefault), on);
}

template <class Key> static gpu_error sort_keys(teff_impl_radix_job *job, GPU(Stream_t) on) {
  vendor_buffers<Key> keys((Key *)job->keys, (Key *)job->spare_keys);
  const gpu_error error = vendor_sort_keys(job->temporary, job->temporary_bytes, keys, job->count, on);
  return error || !job->temporary ? error : bring_home((Key *)job->keys, keys, job->count, on);
}

template <class Key> static gpu_error sort_pairs(teff_impl_radix_job *job, GPU(Stream_t) on) {
  vendor_buffers<Key> keys((Key *)job->keys, (Key *)job->spare_keys);
  vendor_buffers<uint32_t> values(job->values, job->spare_values);
  gpu_error error = vendor_sort_pairs(job->temporary, job->temporary_bytes, keys, values, job->count, on);
  if (error || !job->temporary) return error;
  error = bring_home((Key *)job->keys, keys, job->count, on);
  return error ? error : bring_home(job->values, values, job->count, on);
}
}

static gpu_error sort_job(teff_impl_radix_job *job, GPU(Stream_t) on) {
  const bool wide = job->key_bytes == 8;
  if (job->is_pairs) return wide ? sort_pairs<uint64_t>(job, on) : sort_pairs<uint32_t>(job, on);
  if (job->is_signed) return wide ? sort_keys<int64_t>(job, on) : sort_keys<int32_t>(job, on);
  return wide ? sort_keys<uint64_t>(job, on) : sort_keys<uint32_t>(job, on);
}

teff_status teff_impl_backend_radix_sort(const char *call, teff_impl_radix_job *job, teff_impl_stream *stream) {
  const teff_status status = teff_impl_gpu_enter(call, stream);
  if (status) return status;
  /* rocPRIM takes a null array to mean that it must find room for a copy itself. */
  alignas(8) static uint32_t never_read;
  if (!job->temporary) job->keys = job->spare_keys = job->values = job->spare_values = &never_read;
  (void)GPU(GetLastError)(); /* or the vendor would take an error of the user's for its own, and stop halfway */
  return teff_impl_gpu_status(call, sort_job(job, teff_impl_gpu_queue(stream)->stream));
}
