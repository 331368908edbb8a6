/* examples/molecular_dynamics. Atoms are sorted by counting, in the order in which their atomics arrive. */
#ifndef TEFF_BENCHMARKS_PHYSICS_FLUID_H
#define TEFF_BENCHMARKS_PHYSICS_FLUID_H

#define CUTOFF 3.0

/* A GPU's atom has this many threads for its forces, and the lists are interleaved so that a warp's reads coalesce. */
#ifndef ATOM_THREADS
#define ATOM_THREADS 4
#endif

PEER_FUNCTION int *neighbour(const peer_fluid *f, int i, int k) {
#ifdef __CUDA_ARCH__
  return f->neighbours + ((unsigned)k / ATOM_THREADS * f->count + i) * ATOM_THREADS + (unsigned)k % ATOM_THREADS;
#else
  return f->neighbours + (size_t)i * PEER_NEIGHBOURS + k;
#endif
}

typedef struct {
  double x, y, z;
} triple;

PEER_FUNCTION triple position_of(const peer_fluid *f, int i) {
  const double *const x = f->position, *const y = x + f->count, *const z = y + f->count;
  const triple r = {x[i], y[i], z[i]};
  return r;
}

PEER_FUNCTION triple separation(const peer_fluid *f, triple here, int j) {
  const triple there = position_of(f, j), d = {here.x - there.x, here.y - there.y, here.z - there.z};
  const double side = f->side, inverse = f->inverse_side;
  const triple nearest = {d.x - side * rint(d.x * inverse), d.y - side * rint(d.y * inverse),
                          d.z - side * rint(d.z * inverse)};
  return nearest;
}

PEER_FUNCTION double squared(triple d) { return d.x * d.x + d.y * d.y + d.z * d.z; }

PEER_FUNCTION double move_along(const peer_fluid *f, int at, float deviate) {
  const double before = f->velocity[at] + f->dt / 2 * f->force[at];
  const double after = f->damping * before + sqrt(f->temperature * (1 - f->damping * f->damping)) * deviate;
  f->velocity[at] = after;
  return (f->position[at] += f->dt / 2 * (before + after)) - f->listed_at[at];
}

/* Gives the square of how far the atom has strayed. */
PEER_FUNCTION double move_atom(const peer_fluid *f, int i, noise n) {
  const triple strayed = {move_along(f, i, n.x), move_along(f, f->count + i, n.y),
                          move_along(f, 2 * f->count + i, n.z)};
  return squared(strayed);
}

PEER_FUNCTION int find_cell(const peer_fluid *f, int i) {
  int cell = 0;
  for (int d = 2; d >= 0; d--) {
    double *const x = &f->position[d * f->count + i];
    const double fraction = *x / f->side - floor(*x / f->side);
    *x = fraction * f->side;
    cell = cell * f->cells + (int)(fraction * f->cells) % f->cells;
  }
  return cell;
}

PEER_FUNCTION void sort_atom(const peer_fluid *f, int i) {
  const int to = f->cell_start[f->cell_of[i]] + f->rank[i];
  for (int d = 0; d < 3; d++) {
    f->listed_at[d * f->count + to] = f->position[d * f->count + i];
    f->spare[d * f->count + to] = f->velocity[d * f->count + i];
  }
}

PEER_FUNCTION void settle_atom(const peer_fluid *f, int i) {
  for (int at = i; at < 3 * f->count; at += f->count) {
    f->position[at] = f->listed_at[at];
    f->velocity[at] = f->spare[at];
  }
}

/* Bit n says whether atom first + n is within reach. The loop has no branch, and so vectorises. */
PEER_FUNCTION uint64_t find_near(const peer_fluid *f, triple here, int first, int count) {
  uint64_t near = 0;
  for (int64_t n = 0; n < count; n++)
    near |= (uint64_t)(squared(separation(f, here, first + (int)n)) < (CUTOFF + f->skin) * (CUTOFF + f->skin)) << n;
  return near;
}

PEER_FUNCTION int lowest_bit(uint64_t bits) {
#ifdef __CUDA_ARCH__
  return __ffsll((long long)bits) - 1;
#else
  return __builtin_ctzll(bits);
#endif
}

/* The box is at least three cells wide. */
PEER_FUNCTION void list_neighbours(const peer_fluid *f, int i) {
  const triple here = position_of(f, i);
  const int m = f->cells, x = (int)(here.x / f->side * m), y = (int)(here.y / f->side * m),
            z = (int)(here.z / f->side * m);
  int found = 0;
  for (int c = 0; c < 27; c++) {
    const int cell = (x + m - 1 + c % 3) % m + m * ((y + m - 1 + c / 3 % 3) % m + m * ((z + m - 1 + c / 9) % m));
    for (int first = f->cell_start[cell], end = first + f->cell_size[cell]; first < end; first += 64)
      for (uint64_t near = find_near(f, here, first, end - first < 64 ? end - first : 64); near; near &= near - 1) {
        const int j = first + lowest_bit(near);
        if (j != i && found < PEER_NEIGHBOURS) *neighbour(f, i, found++) = j;
      }
  }
  f->neighbour_count[i] = found;
}

PEER_FUNCTION triple pair_force(const peer_fluid *f, triple here, int j) {
  const triple d = separation(f, here, j);
  const double r2 = 1 / squared(d), r6 = r2 * r2 * r2,
               size = squared(d) < CUTOFF * CUTOFF ? r2 * r6 * (48 * r6 - 24) : 0;
  const triple force = {size * d.x, size * d.y, size * d.z};
  return force;
}

PEER_FUNCTION void kick_atom(const peer_fluid *f, int i, double x, double y, double z) {
  const double force[] = {x, y, z};
  for (int d = 0; d < 3; d++) f->velocity[d * f->count + i] += f->dt / 2 * (f->force[d * f->count + i] = force[d]);
}

#endif
