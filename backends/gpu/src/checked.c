/* The checked build on a GPU, where the hardware keeps the spaces apart and only the guards are left to do. */
#include "runtime.h"

#include <teff/core/checked_guards.h>

teff_status teff_impl_backend_obtain_block(const char *call, teff_impl_checked_block *block, bool zeroed,
                                           teff_impl_stream *stream) {
  void *base = NULL;
  const teff_status status = teff_impl_backend_allocate(call, block->total, block->space, zeroed, stream, &base);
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
  if (teff_impl_start(call) || teff_impl_vendor_on_device(pointer)) return true;
  void *mapped = NULL;
  if (!GPU(HostGetDevicePointer)(&mapped, (void *)pointer, 0)) return true;
  (void)GPU(GetLastError)();
  return false;
}

TEFF_KERNEL void inspect_guards(teff_index i, teff_impl_inspection inspection) {
  (void)i;
  teff_impl_inspect(&inspection);
}

/* Other threads may be launching. */
static void copy_name(char *to, const char *from) {
  for (size_t n = 0; n < sizeof teff_impl_gpu.last_kernel; n++)
    __atomic_store_n(&to[n], __atomic_load_n(&from[n], __ATOMIC_RELAXED), __ATOMIC_RELAXED);
}

void teff_impl_backend_inspect(const teff_impl_checked_block *block, teff_stream *stream) {
  char last_kernel[sizeof teff_impl_gpu.last_kernel];
  copy_name(last_kernel, teff_impl_gpu.last_kernel);
  teff_parallel_for(inspect_guards, teff_on(teff_range(0, 1), stream), teff_impl_plan_inspection(block));
  copy_name(teff_impl_gpu.last_kernel, last_kernel);
}

/* Any word of an argument that points into a block counts as that block. */
void teff_impl_backend_after_launch(const teff_impl_checked_launch *checked, bool ran) {
  if (!ran || teff_impl_is_empty_launch(checked->launch)) return;
  for (size_t n = 0; n < checked->count; n++)
    for (size_t offset = 0; offset + sizeof(void *) <= checked->arguments[n].size; offset += sizeof(void *))
      teff_impl_follow_up(checked->launch, teff_impl_argument_word(&checked->arguments[n], offset));
}

teff_status teff_impl_backend_before_launch(const teff_impl_checked_launch *checked) {
  (void)checked;
  return TEFF_OK;
}

bool teff_impl_backend_keeps(const void *pointer) {
  (void)pointer;
  return false;
}

void teff_impl_backend_protect(teff_impl_checked_block *block) { (void)block; }
void teff_impl_backend_hand_over(teff_impl_checked_block *block, teff_stream *stream) { (void)block, (void)stream; }
void teff_impl_enter_device(const teff_impl_launch *launch) { (void)launch; }
void teff_impl_leave_device(const bool *unused) { (void)unused; }
