/* Lending device memory to a library that runs on the host, such as CBLAS or MPI. */
#ifndef TEFF_CORE_HOST_ACCESS_H
#define TEFF_CORE_HOST_ACCESS_H

#include <teff/core/error.h>

TEFF_IMPL_BEGIN_C

/* Between the two, the checked OpenMP build lets every host thread touch the allocation that `pointer` lies in. Pairs
   nest, and take any pointer, NULL included. Neither call waits or copies, and in other builds they do nothing: a GPU's
   memory stays out of host code's reach, so there the library must be one that takes device pointers. */
teff_status teff_host_access_begin(const void *pointer);
teff_status teff_host_access_end(const void *pointer);

TEFF_IMPL_END_C

#endif
