/* The input deck: global parameters, and the problems. */
#ifndef DECK_H
#define DECK_H

#include "mesh.h"

extern real_t courant, linear_viscosity, quadratic_viscosity;
extern real_t end_time, dt;

/* Sets the parameters and makes the mesh. Ends the program if an argument is bad. */
struct mesh *read_deck(int argc, char **argv);

#endif
