/* The ways in which old code gives up, and prints. */
#ifndef PHYSICS_GUARDS_H
#define PHYSICS_GUARDS_H

enum guard { BY_EXIT, BY_ABORT, BY_ASSERT, BY_DIE, BY_WARNING, GUARDS };

/* Gives twice the density, unless that is negative. */
double guarded(enum guard guard, int cell, double density);

void print_conversions(int seven);

#endif
