/* The vendor's radix sort, from the vendor_radix.h that CMake has this file's wrapper read first. Each of the six
   instantiations takes seconds to compile for each architecture, so teff_sort reduces all its cases to these. */
#include "runtime.h"

#include <teff/core/radix.h>

extern "C++" {
template <class T> static gpu_error bring_home(T *home, vendor_buffers<T> &buffers, uint32_t count) {
  if (vendor_current(buffers) == home) return GPU(Success);
  return GPU(MemcpyAsync)(home, vendor_current(buffers), count * sizeof(T), GPU(MemcpyDefault),
                          teff_impl_gpu.queue.stream);
}

template <class Key> static gpu_error sort_keys(teff_impl_radix_job *job) {
  vendor_buffers<Key> keys((Key *)job->keys, (Key *)job->spare_keys);
  const gpu_error error =
      vendor_sort_keys(job->temporary, job->temporary_bytes, keys, job->count, teff_impl_gpu.queue.stream);
  return error || !job->temporary ? error : bring_home((Key *)job->keys, keys, job->count);
}

template <class Key> static gpu_error sort_pairs(teff_impl_radix_job *job) {
  vendor_buffers<Key> keys((Key *)job->keys, (Key *)job->spare_keys);
  vendor_buffers<uint32_t> values(job->values, job->spare_values);
  gpu_error error =
      vendor_sort_pairs(job->temporary, job->temporary_bytes, keys, values, job->count, teff_impl_gpu.queue.stream);
  if (error || !job->temporary) return error;
  error = bring_home((Key *)job->keys, keys, job->count);
  return error ? error : bring_home(job->values, values, job->count);
}
}

static gpu_error sort_job(teff_impl_radix_job *job) {
  const bool wide = job->key_bytes == 8;
  if (job->is_pairs) return wide ? sort_pairs<uint64_t>(job) : sort_pairs<uint32_t>(job);
  if (job->is_signed) return wide ? sort_keys<int64_t>(job) : sort_keys<int32_t>(job);
  return wide ? sort_keys<uint64_t>(job) : sort_keys<uint32_t>(job);
}

teff_status teff_impl_backend_radix_sort(const char *call, teff_impl_radix_job *job) {
  const teff_status status = teff_impl_gpu_enter(call);
  if (status) return status;
  /* rocPRIM takes a null array to mean that it must find room for a copy itself. */
  alignas(8) static uint32_t never_read;
  if (!job->temporary) job->keys = job->spare_keys = job->values = job->spare_values = &never_read;
  (void)GPU(GetLastError)(); /* or the vendor would take an error of the user's for its own, and stop halfway */
  const gpu_error error = sort_job(job);
  return error ? teff_impl_gpu_report_error(call, NULL, error) : TEFF_OK;
}
