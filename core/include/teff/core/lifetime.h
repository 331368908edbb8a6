/* Starting, stopping and waiting. */
#ifndef TEFF_CORE_LIFETIME_H
#define TEFF_CORE_LIFETIME_H

#include <teff/core/error.h>

TEFF_IMPL_BEGIN_C

/* Optional, as Teff starts on first use. Chooses the default device, and fails if Teff already runs on another one.
   Calls are counted, so that several libraries can share Teff. */
teff_status teff_init(int device);

/* Undoes one teff_init. The last one waits for all work and releases Teff's scratch memory; allocations stay valid. */
teff_status teff_finalize(void);

/* Waits for all work on all devices, and returns any failure that a kernel reported. */
teff_status teff_fence(void);

/* How many devices streams can be made on: 1 on OpenMP, and 0 if no GPU is usable. It does not start Teff. */
int teff_device_count(void);

/* "openmp", "cuda" or "hip". */
const char *teff_backend_name(void);

TEFF_IMPL_END_C

#endif
