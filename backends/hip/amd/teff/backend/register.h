/* Registering an image with HIP's runtime, by the calls that clang writes for a file's kernels. */
#ifndef TEFF_BACKEND_REGISTER_H
#define TEFF_BACKEND_REGISTER_H

#include <teff/backend/vendor.h>
#include <teff/gpu/image.h>

// NOLINTBEGIN(bugprone-reserved-identifier)
TEFF_IMPL_BEGIN_C
void **__hipRegisterFatBinary(const void *wrapper);
void __hipRegisterFunction(void **image, const void *handle, const char *name, const char *same_name, int threads,
                           void *, void *, void *, void *, int *);
void __hipRegisterVar(void **image, const void *handle, const char *name, const char *same_name, int external,
                      size_t bytes, int constant, int global);
void __hipUnregisterFatBinary(void **image);
TEFF_IMPL_END_C
// NOLINTEND(bugprone-reserved-identifier)

static inline void **teff_impl_vendor_add_image(const teff_impl_gpu_image *image, size_t table_bytes) {
  void **const added = __hipRegisterFatBinary(image->code);
  for (const teff_impl_gpu_symbol *k = image->kernels; k < image->kernels + image->kernel_count; k++)
    __hipRegisterFunction(added, k->handle, k->name, k->name, -1, NULL, NULL, NULL, NULL, NULL);
  __hipRegisterVar(added, image->table.handle, image->table.name, image->table.name, 0, table_bytes, 1, 0);
  return added;
}

static inline void teff_impl_vendor_remove_image(void **image) { __hipUnregisterFatBinary(image); }

/* Before HIP 5.3 the compiler sets 16 kB aside for recursion, and the runtime has no say. */
static inline hipError_t teff_impl_vendor_reserve_stack(size_t bytes) {
#if HIP_VERSION >= 50300000
  size_t reserved = 0;
  const hipError_t error = hipDeviceGetLimit(&reserved, hipLimitStackSize);
  return error || reserved >= bytes ? error : hipDeviceSetLimit(hipLimitStackSize, bytes);
#else
  return bytes <= 16384 ? hipSuccess : hipErrorNotSupported;
#endif
}

#endif
