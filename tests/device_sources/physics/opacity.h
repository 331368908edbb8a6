#ifndef PHYSICS_OPACITY_H
#define PHYSICS_OPACITY_H

double opacity(int i);
void set_opacity_factor(double value);

#endif
