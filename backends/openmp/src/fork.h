#ifndef TEFF_OPENMP_FORK_H
#define TEFF_OPENMP_FORK_H

/* Keeps the calling thread's parallel regions to one thread, if it is what a fork left of a process with several. */
void teff_impl_avoid_lost_threads(void);

#endif
