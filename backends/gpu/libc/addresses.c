/* Between a global's address on the host and its copy's. The device compiler puts these at loads and stores. */
#include <teff/gpu/map.h>

extern const teff_impl_gpu_map teff_impl_map;

char *teff_impl_to_device(char *pointer);
char *teff_impl_to_host(char *pointer);

/* A range holds its end too, unless the next starts there. */
char *teff_impl_to_device(char *pointer) {
  const uintptr_t address = (uintptr_t)pointer;
  if (__builtin_expect(address - teff_impl_map.low >= teff_impl_map.span, 1)) return pointer;
  const teff_impl_gpu_range *range = teff_impl_map.ranges;
  for (uint32_t left = (uint32_t)teff_impl_map.count; left > 1; left -= left / 2)
    if (range[left / 2].host <= address) range += left / 2;
  return address - range->host <= range->bytes ? range->device + (address - range->host) : pointer;
}

char *teff_impl_to_host(char *pointer) {
  const teff_impl_gpu_range *const ranges = teff_impl_map.ranges;
  TEFF_IMPL_NO_UNROLL
  for (uint32_t n = 0; n < (uint32_t)teff_impl_map.count; n++) {
    const uintptr_t offset = (uintptr_t)pointer - (uintptr_t)ranges[n].device;
    if (offset <= ranges[n].bytes) return (char *)(ranges[n].host + offset); // NOLINT(performance-no-int-to-ptr)
  }
  return pointer;
}
