/* Registering an image with CUDA's runtime, by the calls that nvcc and clang write for a file's kernels. */
#ifndef TEFF_BACKEND_REGISTER_H
#define TEFF_BACKEND_REGISTER_H

#include <teff/backend/vendor.h>
#include <teff/gpu/image.h>

/* Under other names, as nvcc declares them for itself. */
TEFF_IMPL_BEGIN_C
void **teff_impl_cuda_add(const void *wrapper) __asm__("__cudaRegisterFatBinary");
void teff_impl_cuda_add_kernel(void **image, const void *handle, const char *name, const char *same_name, int threads,
                               void *, void *, void *, void *, int *) __asm__("__cudaRegisterFunction");
void teff_impl_cuda_add_variable(void **image, const void *handle, const char *name, const char *same_name,
                                 int external, size_t bytes, int constant, int global) __asm__("__cudaRegisterVar");
void teff_impl_cuda_added(void **image) __asm__("__cudaRegisterFatBinaryEnd");
void teff_impl_vendor_remove_image(void **image) __asm__("__cudaUnregisterFatBinary");
TEFF_IMPL_END_C

static inline void **teff_impl_vendor_add_image(const teff_impl_gpu_image *image, size_t table_bytes) {
  void **const added = teff_impl_cuda_add(image->code);
  for (const teff_impl_gpu_symbol *k = image->kernels; k < image->kernels + image->kernel_count; k++)
    teff_impl_cuda_add_kernel(added, k->handle, k->name, k->name, -1, NULL, NULL, NULL, NULL, NULL);
  teff_impl_cuda_add_variable(added, image->table.handle, image->table.name, image->table.name, 0, table_bytes, 1, 0);
  teff_impl_cuda_added(added);
  return added;
}

static inline TEFF_IMPL_VENDOR(Error_t) teff_impl_vendor_reserve_stack(size_t bytes) {
  size_t reserved = 0;
  cudaError_t error = cudaDeviceGetLimit(&reserved, cudaLimitStackSize);
  if (!error && reserved < bytes) error = cudaDeviceSetLimit(cudaLimitStackSize, bytes);
  return error ? TEFF_IMPL_VENDOR(ErrorMemoryAllocation) : TEFF_IMPL_VENDOR(Success);
}

#endif
