/* The five applications as the peers have them: the examples' algorithms, with the platform's own maths, random
   numbers, atomics and reductions, and so with no promise of the same bits. physics/ holds what the peers share.
   Pointers are to device memory, unless they are said to be the host's. */
#ifndef TEFF_BENCHMARKS_APPLICATION_PEERS_H
#define TEFF_BENCHMARKS_APPLICATION_PEERS_H

#include <teff/base/compiler.h>

#define PEER_NEIGHBOURS 256
#define PEER_DATES 64
#define PEER_BINS 64
#define PEER_CELLS 128
#define PEER_MODES 8

/* An array of vectors holds all x, then all y, then all z. */
typedef struct {
  int count, cells, step;
  double side, inverse_side, temperature, dt, skin, damping;
  double *position, *velocity, *force;
  double *listed_at, *spare; /* a sort puts the positions and the velocities here */
  int *cell_of, *rank;       /* each atom's cell, and its place among those of the cell */
  int *cell_size, *cell_start, *neighbour_count, *neighbours;
} peer_fluid;

typedef struct {
  double spot, strike, rate, volatility, years;
  int paths;
  const uint32_t *shifts;     /* of the Sobol points, by dimension */
  const uint32_t *directions; /* by bit, and then by dimension */
} peer_option;

typedef struct {
  double geometric, arithmetic;
} peer_payoffs;

/* Walker's table: a column keeps its own bin with this probability, and otherwise gives its alias. */
typedef struct {
  double keep;
  int alias;
} alias_column;

typedef struct {
  int neutrons, number;
  alias_column *source;
  double *births;
} peer_slab;

/* Cubes of side + 2, for a side that divides 256 and is at least 16. */
typedef struct {
  int side;
  double *x, *r, *p, *q;
} peer_cube;

/* The nodes have a ghost before them and two after. */
#define PEER_NODES (PEER_CELLS + 3)

typedef struct {
  int count, step;
  double dt, pace, wavenumber;
  double *x, *v;
  double *density, *field;
  const double *phases; /* by node, the cosine and the sine of each mode */
  double *modes, *energy;
} peer_plasma;

typedef struct {
  /* Lists the neighbours if it is told to or must, and takes a step. */
  void (*move_atoms)(peer_fluid *f, bool list);
  peer_payoffs (*price)(const peer_option *o, bool sobol);
  /* Both arrays are the host's. */
  void (*follow_neutrons)(const peer_slab *s, const alias_column *source, double *births);
  /* Takes r . r, and gives the next. */
  double (*iterate)(const peer_cube *c, double rr);
  /* It does not wait. */
  void (*push_electrons)(const peer_plasma *p);
} peer;

TEFF_IMPL_BEGIN_C

const peer *peer_by_hand(void);
const peer *peer_in_kokkos(void);
void kokkos_start(void);
void kokkos_stop(void);

TEFF_IMPL_END_C

#endif
