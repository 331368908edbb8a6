/* examples/landau. Arrays of nodes start at the first ghost. */
#ifndef TEFF_BENCHMARKS_PHYSICS_PLASMA_H
#define TEFF_BENCHMARKS_PHYSICS_PLASMA_H

/* How an electron is shared between three nodes. */
typedef struct {
  int first;
  double left, middle, right;
} shares;

PEER_FUNCTION shares shares_at(double x) {
  const double node = rint(x), d = x - node;
  const shares s = {(int)node, (0.5 - d) * (0.5 - d) / 2, 0.75 - d * d, (0.5 + d) * (0.5 + d) / 2};
  return s;
}

/* Gives where it lands. */
PEER_FUNCTION shares push_electron(const peer_plasma *p, int i) {
  const double old_x = p->x[i], old_v = p->v[i];
  const shares s = shares_at(old_x);
  const double field = s.left * p->field[s.first] + s.middle * p->field[s.first + 1] + s.right * p->field[s.first + 2];
  const double v = old_v - (p->step == 1 ? p->dt / 2 : p->dt) * field, x = old_x + p->pace * v;
  p->v[i] = v;
  return shares_at(p->x[i] = x - PEER_CELLS * floor(x / PEER_CELLS));
}

/* A CPU vectorises over a run of electrons. A batch is a block's, or a team's. */
#ifdef __CUDACC__
enum { RUN = 1, ELECTRON_BATCH = 8192 };
#else
enum { RUN = 256, ELECTRON_BATCH = 65536 };
#endif

/* The density counts electrons. */
PEER_FUNCTION void push_run(const peer_plasma *p, int first, double *density) {
  int node[RUN];
  double left[RUN], middle[RUN], right[RUN];
#ifndef __CUDACC__
#pragma omp simd
#endif
  for (int n = 0; n < RUN; n++) {
    const shares s = push_electron(p, first + n);
    node[n] = s.first, left[n] = s.left, middle[n] = s.middle, right[n] = s.right;
  }
  for (int n = 0; n < RUN; n++) {
    tally(&density[node[n]], left[n]);
    tally(&density[node[n] + 1], middle[n]);
    tally(&density[node[n] + 2], right[n]);
  }
}

PEER_FUNCTION void find_mode(const peer_plasma *p, int m) {
  double sum = 0;
  for (int node = 0; node < PEER_NODES; node++) sum += p->density[node] * p->phases[node * 2 * PEER_MODES + m];
  p->modes[m] = 2 * sum / p->count;
}

/* It empties the node too, and gives its part of the field's energy. */
PEER_FUNCTION double find_field(const peer_plasma *p, int node) {
  const double *const phases = p->phases + (size_t)node * 2 * PEER_MODES;
  double field = 0;
  for (teff_index m = 0; m < PEER_MODES; m++)
    field +=
        (p->modes[2 * m + 1] * phases[2 * m] - p->modes[2 * m] * phases[2 * m + 1]) / (p->wavenumber * (double)(m + 1));
  p->field[node] = field;
  p->density[node] = 0;
  return node >= 1 && node <= PEER_CELLS ? field * field / (2 * PEER_CELLS) : 0;
}

#endif
