/* Random numbers: engines, uniforms, distributions, pools and generators. */
#ifndef TEFF_RANDOM_H
#define TEFF_RANDOM_H

#include <teff/traits/hide_macros.inc>

#include <teff/random/checkpoint.h>
#include <teff/random/continuous.h>
#include <teff/random/discrete.h>
#include <teff/random/engine.h>
#include <teff/random/generator.h>
#include <teff/random/integer.h>
#include <teff/random/normal.h>
#include <teff/random/pool.h>
#include <teff/random/team_mtgp32.h>
#include <teff/random/uniform.h>

#include <teff/traits/restore_macros.inc>

#endif
