/* Equations of state, chosen through function pointers. */
#ifndef PHYSICS_EOS_H
#define PHYSICS_EOS_H

typedef double eos(double density);

struct material {
  double density;
  eos *pressure;
};

double ideal(double density);
double stiff(double density);

/* A static function, which no table holds. */
eos *private_eos(void);

/* It reads a file, so no GPU can run it. */
double tabulated(double density);

extern eos *current_laws[2];

double from_const_table(int i);
double from_mutable_table(int i);

/* Sets the material's law by its density. */
void choose_law(struct material *m);

#endif
