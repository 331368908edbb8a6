/* The applications by hand, in OpenMP. The random numbers are SplitMix64's, which vectorise and cost nothing to start.
 */
#include "peers.h"

#include <string.h>

#define PEER_FUNCTION static inline __attribute__((always_inline))
#include "physics/deviates.h"

typedef uint64_t peer_rng;

#define GOLDEN UINT64_C(0x9E3779B97F4A7C15)

PEER_FUNCTION uint64_t mix(uint64_t x) {
  x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9U;
  x = (x ^ x >> 27) * 0x94D049BB133111EBU;
  return x ^ x >> 31;
}

/* Each stream has 2^32 outputs. */
PEER_FUNCTION peer_rng rng_for(int stream, int item, int outputs) {
  return GOLDEN * (((uint64_t)stream << 32) + (uint64_t)item * (uint64_t)outputs);
}

PEER_FUNCTION uint64_t next(peer_rng *rng) { return mix(*rng += GOLDEN); }
PEER_FUNCTION double uniform(peer_rng *rng) { return 0x1p-53 * (double)(int64_t)(next(rng) >> 11 | 1); }

PEER_FUNCTION uniform_pair draw(peer_rng *rng) {
  const double a = uniform(rng);
  return (uniform_pair){a, uniform(rng)};
}

PEER_FUNCTION void draw_normals(peer_rng *rng, double *normal) {
  for (int k = 0; k < PEER_DATES / 2; k++) {
    const uniform_pair u = draw(rng);
    to_normals(u.a, u.b, &normal[k], &normal[PEER_DATES / 2 + k]);
  }
}

PEER_FUNCTION void tally(double *sum, double x) { *sum += x; }

#include "physics/physics.h"

static void rebuild_lists(const peer_fluid f) {
  const int cells = f.cells * f.cells * f.cells;
  memset(f.cell_size, 0, (size_t)cells * sizeof(int));
#pragma omp parallel firstprivate(f)
  {
#pragma omp for
    for (int i = 0; i < f.count; i++) {
      const int cell = f.cell_of[i] = find_cell(&f, i);
#pragma omp atomic capture
      f.rank[i] = f.cell_size[cell]++;
    }
#pragma omp single
    for (int cell = 0, before = 0; cell < cells; before += f.cell_size[cell++]) f.cell_start[cell] = before;
#pragma omp for
    for (int i = 0; i < f.count; i++) sort_atom(&f, i);
#pragma omp for
    for (int i = 0; i < f.count; i++) settle_atom(&f, i);
#pragma omp for
    for (int i = 0; i < f.count; i++) list_neighbours(&f, i);
  }
}

static void move_atoms(peer_fluid *fluid, bool list) {
  const peer_fluid f = *fluid;
  double farthest = 0;
#pragma omp parallel for simd firstprivate(f) reduction(max : farthest)
  for (int i = 0; i < f.count; i++) {
    const peer_rng rng = rng_for(f.step, i, 2);
    farthest = fmax(farthest, move_atom(&f, i, to_noise(mix(rng), mix(rng + GOLDEN))));
  }
  if (list || 2 * sqrt(farthest) > f.skin) rebuild_lists(f);
#pragma omp parallel for firstprivate(f)
  for (int i = 0; i < f.count; i++) {
    const triple here = position_of(&f, i);
    const int *const row = neighbour(&f, i, 0);
    double x = 0, y = 0, z = 0;
    for (int k = 0; k < f.neighbour_count[i]; k++) {
      const triple force = pair_force(&f, here, row[k]);
      x += force.x, y += force.y, z += force.z;
    }
    kick_atom(&f, i, x, y, z);
  }
}

static peer_payoffs price(const peer_option *option, bool sobol) {
  const peer_option o = *option;
  double geometric = 0, arithmetic = 0;
#pragma omp parallel for firstprivate(o) reduction(+ : geometric, arithmetic)
  for (int path = 0; path < o.paths; path++) {
    peer_rng rng = rng_for(0, path, PEER_DATES);
    const peer_payoffs payoffs = sobol ? sobol_path(&o, path) : random_path(&o, &rng);
    geometric += payoffs.geometric, arithmetic += payoffs.arithmetic;
  }
  return (peer_payoffs){geometric, arithmetic};
}

static void follow_neutrons(const peer_slab *slab, const alias_column *source, double *births) {
  const peer_slab s = *slab;
  memcpy(s.source, source, PEER_BINS * sizeof *source);
  memset(births, 0, PEER_BINS * sizeof *births);
#pragma omp parallel for firstprivate(s) reduction(+ : births[:PEER_BINS])
  for (int batch = 0; batch < s.neutrons / NEUTRON_BATCH; batch++) {
    peer_rng rng = rng_for(s.number, batch, 64 * NEUTRON_BATCH);
    for (int n = 0; n < NEUTRON_BATCH; n++) follow_neutron(&s, &rng, births);
  }
}

static double iterate(const peer_cube *c, double rr) {
  const int side = c->side, count = (side + 2) * (side + 2) * (side + 2);
  double *restrict const x = c->x, *restrict const r = c->r, *restrict const p = c->p, *restrict const q = c->q;
  double pq = 0, next_rr = 0;
#pragma omp parallel for collapse(2) reduction(+ : pq)
  for (int i = 0; i < side; i++)
    for (int j = 0; j < side; j++) pq += multiply_row(side, i, j, q, p);
  const double alpha = rr / pq;
#pragma omp parallel for simd reduction(+ : next_rr)
  for (int at = 0; at < count; at++) {
    r[at] -= alpha * q[at];
    next_rr += r[at] * r[at];
  }
#pragma omp parallel for simd
  for (int at = 0; at < count; at++) x[at] += alpha * p[at];
  const double beta = next_rr / rr;
#pragma omp parallel for simd
  for (int at = 0; at < count; at++) p[at] = r[at] + beta * p[at];
  return next_rr;
}

static void push_electrons(const peer_plasma *plasma) {
  const peer_plasma p = *plasma;
  double *const density = p.density;
#pragma omp parallel for firstprivate(p) reduction(+ : density[:PEER_NODES])
  for (int first = 0; first < p.count; first += RUN) push_run(&p, first, density);
  for (int m = 0; m < 2 * PEER_MODES; m++) find_mode(&p, m);
  *p.energy = 0;
  for (int node = 0; node < PEER_NODES; node++) *p.energy += find_field(&p, node);
}

const peer *peer_by_hand(void) {
  static const peer all = {move_atoms, price, follow_neutrons, iterate, push_electrons};
  return &all;
}
