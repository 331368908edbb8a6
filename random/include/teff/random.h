/* Random numbers: engines, uniforms, distributions and pools. */
#ifndef TEFF_RANDOM_H
#define TEFF_RANDOM_H

#include <teff/random/engine.h>
#include <teff/random/pool.h>
#include <teff/random/uniform.h>

#endif
