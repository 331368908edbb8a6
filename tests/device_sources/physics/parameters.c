#include "parameters.h"

double time_step = 0.5;
int step;
float weights[4] = {1, 2, 3, 4};
struct deck deck;
double *field;

double inner[3] = {1, 2, 3}, outer[3] = {10, 20, 30};
double *boundary = &inner[1];

double results[CELLS];
int last_cell = -1;
const double nodes[3] = {-0.75, 0, 0.75};

static double factor = 3;

void set_factor(double value) { factor = value; }

double read_scalars(int i) { return step * time_step + i; }
double read_static(int i) { return factor * i; }
double read_array(int i) { return weights[i % 4]; }
double read_struct(int i) { return deck.flag ? deck.gamma * deck.mesh.widths[i % deck.mesh.cells] : -1; }
double read_field(int i) { return field[i]; }
double read_boundary(int i) { return boundary[i % 2]; }

void add_to_result(int i) {
  results[i] += i * time_step;
  if (i == CELLS - 1) last_cell = i + step;
}
