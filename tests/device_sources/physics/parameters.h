/* Mutable globals, as an input deck would set them. */
#ifndef PHYSICS_PARAMETERS_H
#define PHYSICS_PARAMETERS_H

enum { CELLS = 300 };

struct deck {
  char flag;
  double gamma;
  struct {
    int cells;
    const double *widths;
  } mesh;
};

extern double time_step;
extern int step;
extern float weights[4];
extern struct deck deck;
extern double *field;

extern double inner[3], outer[3];
extern double *boundary;

extern double results[CELLS];
extern int last_cell;
extern const double nodes[3];

void set_factor(double value);

double read_scalars(int i);
double read_static(int i);
double read_array(int i);
double read_struct(int i);
double read_field(int i);
double read_boundary(int i);

void add_to_result(int i);

#endif
