/* Stacks that take turns on one host thread. The caller keeps host threads apart. */
#ifndef TEFF_SIMULATED_FIBRE_H
#define TEFF_SIMULATED_FIBRE_H

typedef struct sim_fibre sim_fibre;

/* Stands for the stack of the host thread that launches. */
extern sim_fibre sim_host_fibre;

/* A new fibre starts in `body`, which never returns; a used one goes on from its last switch. NULL without memory. */
sim_fibre *sim_take_fibre(void (*body)(void));

/* Lets the running fibre be taken again, once it has switched away. */
void sim_return_fibre(sim_fibre *fibre);

/* Takes every fibre back, and makes it new. */
void sim_reset_fibres(void);

void sim_switch_fibres(sim_fibre *from, sim_fibre *to);

#endif
