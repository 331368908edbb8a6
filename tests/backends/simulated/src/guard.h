/* Keeps a running grid out of the other devices' memory, however it came by the address. */
#ifndef TEFF_SIMULATED_GUARD_H
#define TEFF_SIMULATED_GUARD_H

void sim_raise_guard(int device);
void sim_lower_guard(void);

#endif
