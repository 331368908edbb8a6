/* The checked build on a GPU, where the hardware keeps the spaces apart and only the guards are left to do. */
#include "runtime.h"

#include <teff/core/checked_guards.h>

teff_status teff_impl_backend_obtain_block(const char *call, teff_impl_checked_block *block, bool zeroed) {
  void *base = NULL;
  const teff_status status = teff_impl_backend_allocate(call, block->total, block->space, zeroed, &base);
  block->base = (char *)base;
  return status;
}

void teff_impl_backend_release_block(teff_impl_checked_block *block) {
  teff_impl_backend_release(block->base, block->space);
}

/* The runtime's stream 0 outlives Teff's, and does not wait for them. */
bool teff_impl_backend_peek(void *destination, const void *source, size_t bytes, teff_space space) {
  if (space == TEFF_HOST) return memcpy(destination, source, bytes) != NULL;
  return !GPU(MemcpyAsync)(destination, source, bytes, GPU(MemcpyDefault), NULL) && !GPU(StreamSynchronize)(NULL);
}

/* Without a GPU nothing is refused here, as the launch has a better message. */
bool teff_impl_backend_reaches(const char *call, const void *pointer) {
  if (teff_impl_gpu_enter(call) || teff_impl_vendor_on_device(pointer)) return true;
  void *mapped = NULL;
  if (!GPU(HostGetDevicePointer)(&mapped, (void *)pointer, 0)) return true;
  (void)GPU(GetLastError)();
  return false;
}

TEFF_KERNEL void inspect_guards(teff_index i, teff_impl_inspection inspection) {
  (void)i;
  teff_impl_inspect(&inspection);
}

void teff_impl_backend_inspect(const teff_impl_checked_block *block, teff_stream *stream) {
  const char *const last_kernel = __atomic_load_n(&teff_impl_gpu.last_kernel, __ATOMIC_RELAXED);
  teff_parallel_for(inspect_guards, teff_on(teff_range(0, 1), stream), teff_impl_plan_inspection(block));
  __atomic_store_n(&teff_impl_gpu.last_kernel, last_kernel, __ATOMIC_RELAXED);
}

void teff_impl_backend_before_launch(const teff_impl_launch *launch) { (void)launch; }
void teff_impl_backend_protect(teff_impl_checked_block *block) { (void)block; }
void teff_impl_backend_hand_over(teff_impl_checked_block *block, teff_stream *stream) { (void)block, (void)stream; }
void teff_impl_enter_device(const teff_impl_launch *launch) { (void)launch; }
void teff_impl_leave_device(const bool *unused) { (void)unused; }
