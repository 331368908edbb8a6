/* A simulated image is host code, and its handles are its addresses. */
#ifndef TEFF_BACKEND_REGISTER_H
#define TEFF_BACKEND_REGISTER_H

#include <teff/backend/vendor.h>
#include <teff/gpu/image.h>

static inline void **teff_impl_vendor_add_image(const teff_impl_gpu_image *image, size_t table_bytes) {
  simRegisterSymbol((void *)image->table.handle, table_bytes);
  return (void **)image->table.handle;
}

static inline void teff_impl_vendor_remove_image(void **registration) { simUnregisterSymbol(registration); }
static inline simError_t teff_impl_vendor_reserve_stack(size_t) { return simSuccess; }

#endif
