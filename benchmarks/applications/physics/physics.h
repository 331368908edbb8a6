/* The physics that the three peers share. Each first defines:

     PEER_FUNCTION          the qualifiers of a function that its kernels call
     peer_rng               its random numbers
     draw(&rng)             gives a uniform_pair
     draw_normals(&rng, a)  fills an array of PEER_DATES doubles
     tally(&sum, x)         adds to a sum that the threads of a GPU's block share */
#ifndef TEFF_BENCHMARKS_PHYSICS_H
#define TEFF_BENCHMARKS_PHYSICS_H

#include "cube.h"
#include "fluid.h"
#include "option.h"
#include "plasma.h"
#include "slab.h"

#endif
