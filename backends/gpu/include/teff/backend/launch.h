/* A GPU compiler reads a kernel file as C++. A device source is read as C. */
#ifndef TEFF_BACKEND_LAUNCH_H
#define TEFF_BACKEND_LAUNCH_H

#ifdef __cplusplus
#include <teff/gpu/cxx_launch.h>
#else
#include <teff/gpu/c_launch.h>
#endif

#endif
