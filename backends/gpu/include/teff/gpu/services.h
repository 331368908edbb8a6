/* What C asks of the GPU loops, which are compiled apart from it and then optimised with it. Only pointers and full
   words cross, as the two sides follow different calling conventions. */
#ifndef TEFF_GPU_SERVICES_H
#define TEFF_GPU_SERVICES_H

#include <teff/base/compiler.h>

TEFF_IMPL_BEGIN_C
TEFF_IMPL_DEVICE void teff_impl_service_fail(const char *function, const char *text, uint64_t bits, int kind);
TEFF_IMPL_DEVICE void teff_impl_service_barrier(int threads);
TEFF_IMPL_DEVICE void teff_impl_service_lanes_barrier(int lanes);
TEFF_IMPL_DEVICE void teff_impl_service_broadcast(void *value, uint64_t bytes, int thread, int threads, int source);
TEFF_IMPL_DEVICE void teff_impl_service_deposit(void *relay, double term);

/* Room in the log, or NULL if it is full. */
TEFF_IMPL_DEVICE char *teff_impl_service_log(uint64_t bytes);
TEFF_IMPL_END_C

#endif
