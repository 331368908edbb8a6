/* What a teff_scatter's calls share. */
#ifndef TEFF_ALGORITHMS_SRC_SCATTER_H
#define TEFF_ALGORITHMS_SRC_SCATTER_H

#include <teff/algorithms/scatter.h>
#include <teff/core/context.h>

#ifdef TEFF_BACKEND_OPENMP
#include "scatter_crew.h"
#endif

TEFF_IMPL_BEGIN_C

/* Refuses a scatter that is not live, or, if there is a stream, not on its device. */
teff_status teff_impl_check_scatter(const char *call, const teff_scatter *s, const teff_impl_stream *stream);

TEFF_IMPL_END_C

#endif
