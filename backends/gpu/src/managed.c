/* Managed memory on a GPU that cannot fetch a page when a kernel touches it, and so reaches it over the bus. */
#include "runtime.h"

/* Less is not worth a warning, and a smaller block is likely to be the host's. */
enum { WARNING_BYTES = 16 << 20, MOVING_BYTES = 2 << 20 };

void teff_impl_gpu_count_managed(const char *call, size_t bytes) {
  static size_t allocated;
  const size_t before = __atomic_fetch_add(&allocated, bytes, __ATOMIC_RELAXED);
  if (before >= WARNING_BYTES || before + bytes < WARNING_BYTES) return;
  const char *const remedy = teff_impl_vendor_paging_remedy();
  if (remedy)
    fprintf(stderr,
            "%s: warning: managed memory does not follow kernels to this GPU, as XNACK is off, and they may be many "
            "times slower; %s\n",
            call, remedy);
}

/* Half of the free memory is left for TEFF_DEVICE, which has nowhere else to go. A refusal only costs speed. */
void teff_impl_gpu_place_managed(const gpu_device *device, void *pointer, size_t bytes) {
  size_t vacant = 0, total = 0;
  if (bytes < MOVING_BYTES || !teff_impl_vendor_paging_remedy()) return;
  gpu_error error = GPU(MemGetInfo)(&vacant, &total);
  if (!error && bytes <= vacant / 2) error = teff_impl_vendor_prefetch(pointer, bytes, device->number, device->chores);
  if (error) (void)GPU(GetLastError)();
}
