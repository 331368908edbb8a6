/* teff_kernel_fail on the device. */
#ifndef TEFF_GPU_FAILURE_H
#define TEFF_GPU_FAILURE_H

#include <teff/gpu/mark.h>

TEFF_IMPL_DEVICE_VARIABLE(teff_impl_file_reporter, teff_impl_gpu_reporter);

/* Templates, so that a file without launches compiles neither. */
template <int Unused> static __global__ void teff_impl_bind_kernel(teff_impl_gpu_reporter reporter) {
  teff_impl_file_reporter = reporter;
}

template <int Unused> static teff_impl_gpu_kernel teff_impl_in_this_file(teff_impl_gpu_kernel kernel) {
  static teff_impl_gpu_file file = {TEFF_IMPL_ENTRY(teff_impl_bind_kernel<Unused>), 0, TEFF_IMPL_ARCHITECTURES};
  kernel.file = &file;
  return kernel;
}

#ifdef TEFF_IMPL_DEVICE_PASS
TEFF_KERNEL void teff_impl_copy_text(char *to, const char *from, int bytes) {
  int n = 0;
#pragma unroll 1
  for (; n < bytes - 1 && from[n]; n++) to[n] = from[n];
  to[n] = 0;
}

TEFF_KERNEL void teff_impl_fail_on_device(const char *function, const char *text, teff_impl_fail_value value) {
  const teff_impl_gpu_reporter to = teff_impl_file_reporter;
  /* Unbound if only the user's own __global__ functions have run in this file. */
  if (!to.claimed) TEFF_IMPL_TRAP();
  const uint32_t slot = teff_impl_own_slot();
  if (*(volatile uint32_t *)(to.claimed + slot) || atomicExch(to.claimed + slot, 1u)) return;
  teff_impl_gpu_report *const report = to.report + slot;
  teff_impl_copy_text(report->function, function, TEFF_IMPL_FAIL_FUNCTION_BYTES);
  teff_impl_copy_text(report->text, text, TEFF_IMPL_FAIL_TEXT_BYTES);
  report->value = value;
  teff_impl_vendor_tell_host(&report->ready, 1);
}
#endif

#endif
