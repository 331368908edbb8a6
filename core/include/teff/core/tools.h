/* What a program can tell traces and profilers. docs/how-to/debugging.md and docs/how-to/tuning.md say how to turn
   those on. */
#ifndef TEFF_CORE_TOOLS_H
#define TEFF_CORE_TOOLS_H

#include <teff/core/error.h>

TEFF_IMPL_BEGIN_C

/* Open and close a named region of the calling thread's time. Regions nest, and the name is copied. */
teff_status teff_region_push(const char *name);
teff_status teff_region_pop(void);

/* Leaves the allocation that `pointer` lies in out of the trace from now on. */
teff_status teff_trace_ignore(const void *pointer);

/* Adds a step to the trace, after work that Teff did not launch. It also hashes `bytes` of `data`, which may be 0. */
teff_status teff_trace_mark(const char *name, const void *data, size_t bytes);

TEFF_IMPL_END_C

#endif
