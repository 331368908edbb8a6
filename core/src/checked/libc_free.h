#ifndef TEFF_CORE_SRC_CHECKED_LIBC_FREE_H
#define TEFF_CORE_SRC_CHECKED_LIBC_FREE_H

#include <teff/core/checked_backend.h>

/* Says whether free and realloc are to refuse a block's start. Call it under the lock. */
void teff_impl_keep_from_libc(const void *start, bool keep);

#endif
