/* Loops that gcc vectorises, in a file without Teff's headers. */
#ifndef PHYSICS_SPECTRA_H
#define PHYSICS_SPECTRA_H

void spectrum(int n, const double *restrict x, double *restrict y);
void spectrumf(int n, const float *restrict x, float *restrict y);

#endif
