/* A GPU compiler reads a kernel file once for the device and once for the host, but here it is read only once. So these
   headers are read as for the device, and the rest, whose host code serves kernels too, as for the host. */
#ifndef TEFF_SIMULATED_DEVICE_PASS_H
#define TEFF_SIMULATED_DEVICE_PASS_H

#define TEFF_IMPL_DEVICE_PASS 1
#include <teff/core/launch.h>
#include <teff/core/team.h>
#include <teff/random/convert.h>
#include <teff/traits.h>
#undef TEFF_IMPL_DEVICE_PASS

#endif
