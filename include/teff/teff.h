/* Teff: write a loop once in C, and build it for OpenMP, CUDA or HIP. */
#ifndef TEFF_TEFF_H
#define TEFF_TEFF_H

#include <teff/algorithms.h>
#include <teff/core.h>
#include <teff/random.h>
#include <teff/traits.h>

#endif
