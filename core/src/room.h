/* Whether managed memory still fits on the GPU. A runtime hands out more than fits, and then only runs slowly. */
#ifndef TEFF_CORE_SRC_ROOM_H
#define TEFF_CORE_SRC_ROOM_H

#include <teff/core/memory.h>

/* Bytes of a space have come into use, or with a negative change have gone out of it. It takes no lock. */
void teff_impl_count_use(teff_space space, int64_t change);

/* Prints a warning, the first time that what is in use does not fit. The caller holds no lock. */
void teff_impl_check_room(const char *call);

#endif
