/* A thread's share of a copy or fill. */
#ifndef TEFF_OPENMP_MOVE_H
#define TEFF_OPENMP_MOVE_H

#include <teff/core/move.h>

/* The move is simplified. A plain array is cut as a loop over it would be. */
void teff_impl_move_share(const teff_impl_move *move, bool fills, int thread, int threads);

#endif
