/* Running or recording a copy or fill whose arguments have been checked. */
#ifndef TEFF_CORE_SRC_TRANSFER_H
#define TEFF_CORE_SRC_TRANSFER_H

#include <teff/core/move.h>

/* `handle` is the live stream as the caller named it. */
teff_status teff_impl_submit(const teff_impl_transfer *transfer, teff_stream *handle, bool wait);

#endif
