/* How a kernel's failure finds its stream, from however deep a call. */
#ifndef TEFF_GPU_MARK_H
#define TEFF_GPU_MARK_H

#include <teff/backend/vendor.h>
#include <teff/gpu/launcher.h>

/* Every thread starts by storing its launch's mark here, so that it needs no barrier to read it. */
TEFF_KERNEL uint32_t *teff_impl_block_mark(void) {
  TEFF_IMPL_SHARED(mark, uint32_t);
  return &mark;
}

/* A __global__ function of the user's has stored none. */
TEFF_KERNEL uint32_t teff_impl_own_slot(void) {
  const uint32_t slot = *teff_impl_block_mark() - TEFF_IMPL_FIRST_MARK;
  return slot < TEFF_IMPL_SLOTS ? slot : 0;
}

#endif
