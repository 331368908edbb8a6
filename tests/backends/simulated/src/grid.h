/* Laying out a grid, and running it. One runs at a time. */
#ifndef TEFF_SIMULATED_GRID_H
#define TEFF_SIMULATED_GRID_H

#include "work.h"

/* Refuses what either vendor would. */
simError_t sim_check_launch(const sim_launch *launch);

simError_t sim_run_launch(const sim_launch *launch, void **arguments, int device);

#endif
