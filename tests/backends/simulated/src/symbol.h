/* Variables that have a value for each device. */
#ifndef TEFF_SIMULATED_SYMBOL_H
#define TEFF_SIMULATED_SYMBOL_H

/* Puts a device's values where kernels read them. */
void sim_load_symbols(int device);

#endif
