/* The equation of state, as an existing code would declare it. */
#ifndef TEFF_BENCHMARKS_EOS_H
#define TEFF_BENCHMARKS_EOS_H

double eos_pressure(double density, double energy);
double eos_sound_speed(double density, double energy);

#endif
