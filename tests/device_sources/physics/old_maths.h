#ifndef PHYSICS_OLD_MATHS_H
#define PHYSICS_OLD_MATHS_H

double own_names(int i);

#endif
