/* The vendor's radix sort, from the vendor_radix.h that CMake has this file's wrapper read first. */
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

template <class Key, class Value> static gpu_error sort_pairs(teff_impl_radix_job *job, GPU(Stream_t) on) {
  vendor_buffers<Key> keys((Key *)job->keys, (Key *)job->spare_keys);
  vendor_buffers<Value> values((Value *)job->values, (Value *)job->spare_values);
  gpu_error error = vendor_sort_pairs(job->temporary, job->temporary_bytes, keys, values, job->count, on);
  if (error || !job->temporary) return error;
  error = bring_home((Key *)job->keys, keys, job->count, on);
  return error ? error : bring_home((Value *)job->values, values, job->count, on);
}

typedef gpu_error (*sorter)(teff_impl_radix_job *, GPU(Stream_t));

/* Each instantiation takes seconds to compile for each architecture. So pairs with 64-bit keys must be unsigned: beside
   their eight passes, two more for encoding weigh little. */
template <class Key, bool WithValues> static sorter sorter_of(size_t value_bytes) {
  if (value_bytes == 0) return sort_keys<Key>;
  if constexpr (WithValues) return value_bytes == 4 ? sort_pairs<Key, uint32_t> : sort_pairs<Key, uint64_t>;
  return NULL;
}

template <class Word, class Signed> static sorter sorter_of(teff_impl_radix_form form) {
  if (form.kind == TEFF_IMPL_RADIX_UNSIGNED) return sorter_of<Word, true>(form.value_bytes);
  if (form.kind == TEFF_IMPL_RADIX_SIGNED) return sorter_of<Signed, sizeof(Word) == 4>(form.value_bytes);
  if constexpr (vendor_sorts_floats) return sorter_of<teff_impl_float_key<Word>, sizeof(Word) == 4>(form.value_bytes);
  return NULL;
}
}

static sorter find_sorter(teff_impl_radix_form form) {
  return form.key_bytes == 8 ? sorter_of<uint64_t, int64_t>(form) : sorter_of<uint32_t, int32_t>(form);
}

bool teff_impl_backend_radix_takes(teff_impl_radix_form form) { return find_sorter(form) != NULL; }

teff_status teff_impl_backend_radix_sort(const char *call, teff_impl_radix_job *job, teff_impl_stream *stream) {
  const teff_status status = teff_impl_gpu_enter(call, stream);
  if (status) return status;
  /* rocPRIM takes a null array to mean that it must find room for a copy itself. */
  alignas(8) static uint32_t never_read;
  if (!job->temporary) job->keys = job->spare_keys = job->values = job->spare_values = &never_read;
  (void)GPU(GetLastError)(); /* or the vendor would take an error of the user's for its own, and stop halfway */
  return teff_impl_gpu_status(call, find_sorter(job->form)(job, teff_impl_gpu_queue(stream)->stream));
}
