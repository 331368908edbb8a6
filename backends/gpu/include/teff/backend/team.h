/* A GPU compiler reads a kernel file as C++. A device source is read as C. */
#ifndef TEFF_BACKEND_TEAM_H
#define TEFF_BACKEND_TEAM_H

#ifdef __cplusplus
#include <teff/gpu/cxx_team.h>
#else
#include <teff/gpu/c_team.h>
#endif

#endif
