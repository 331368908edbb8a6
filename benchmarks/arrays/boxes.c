#include "jobs.h"

#include <teff/teff.h>

#ifdef TEFF_BACKEND_OPENMP
const int lattice_tiles[TILINGS][4] = {{0, 0, 0, 0},    {1, 1, 1, 64},  {1, 1, 64, 64},  {1, 4, 64, 64},
                                       {2, 2, 64, 64},  {4, 4, 4, 64},  {4, 4, 16, 64},  {8, 8, 8, 64},
                                       {16, 4, 16, 64}, {64, 2, 8, 64}, {64, 4, 16, 64}, {8, 8, 64, 64}};
const int table_tiles[TILINGS][2] = {{0, 0},   {8, 8},   {16, 16}, {32, 32}, {64, 64},  {128, 128},
                                     {8, 512}, {512, 8}, {64, 16}, {16, 64}, {256, 16}, {256, 32}};
#else
const int lattice_tiles[TILINGS][4] = {{0, 0, 0, 0},  {1, 1, 1, 64}, {1, 1, 2, 64}, {1, 1, 4, 64},
                                       {1, 2, 2, 64}, {1, 1, 8, 64}, {1, 2, 4, 64}, {2, 2, 2, 64},
                                       {1, 2, 4, 32}, {2, 2, 2, 32}, {1, 4, 4, 32}, {2, 2, 4, 16}};
const int table_tiles[TILINGS][2] = {{0, 0},  {8, 8},  {16, 16}, {8, 32},  {32, 8},  {4, 64},
                                     {4, 32}, {8, 16}, {16, 8},  {16, 32}, {32, 16}, {8, 64}};
#endif

TEFF_KERNEL void stencil(teff_index t, teff_index x, teff_index y, teff_index z, teff_view4_f64 to,
                         teff_view4_f64 from) {
  TEFF_AT(to, t, x, y, z) =
      TEFF_AT(from, t - 1, x, y, z) + TEFF_AT(from, t + 1, x, y, z) + TEFF_AT(from, t, x - 1, y, z) +
      TEFF_AT(from, t, x + 1, y, z) + TEFF_AT(from, t, x, y - 1, z) + TEFF_AT(from, t, x, y + 1, z) +
      TEFF_AT(from, t, x, y, z - 1) + TEFF_AT(from, t, x, y, z + 1) - 8 * TEFF_AT(from, t, x, y, z);
}

TEFF_KERNEL void transpose(teff_index i, teff_index j, teff_view2_f64 to, teff_view2_f64 from) {
  TEFF_AT(to, i, j) = TEFF_AT(from, j, i);
}

static teff_range1 tiled(teff_range1 range, int tile) { return tile ? teff_with_tile(range, tile) : range; }

static teff_view4_f64 lattices[2];
static teff_view2_f64 tables[2];

static void teff_stencil(void *context) {
  const problem *const p = (const problem *)context;
  teff_range1 inside[4];
  for (int d = 0; d < 4; d++) inside[d] = tiled(teff_range(1, p->extent[d] - 1), lattice_tiles[p->teff_way][d]);
  teff_parallel_for_4d(stencil, inside[0], inside[1], inside[2], inside[3], lattices[0], lattices[1]);
}

static void teff_transpose(void *context) {
  const problem *const p = (const problem *)context;
  const int *const tile = table_tiles[p->teff_way];
  teff_parallel_for_2d(transpose, tiled(teff_range(0, p->extent[0]), tile[0]),
                       tiled(teff_range(0, p->extent[1]), tile[1]), tables[0], tables[1]);
}

static void compare(const char *name, bench_job ours, bench_job theirs, problem *p, teff_index count) {
  if (!bench_selected(name)) return;
  const bench_row row = {name,
                         "Kokkos",
                         at_its_best(ours, &p->teff_way, TILINGS, ours, p, count),
                         at_its_best(theirs, &p->way, TILINGS, ours, p, count),
                         16 * (double)count,
                         1.0};
  bench_run(row, p);
}

static void run_lattice(const char *name, problem p, teff_index side) {
  for (int d = 0; d < 4; d++) p.extent[d] = (d < 3 ? side : 64) + 2;
  teff_view_wrap(&lattices[0], "to", p.out, TEFF_LAYOUT_RIGHT, side + 2, side + 2, side + 2, 66);
  teff_view_wrap(&lattices[1], "from", (double *)p.in, TEFF_LAYOUT_RIGHT, side + 2, side + 2, side + 2, 66);
  compare(name, teff_stencil, IN_KOKKOS(kokkos_stencil), &p, p.extent[0] * p.extent[1] * p.extent[2] * p.extent[3]);
}

void run_boxes(problem p) {
  run_lattice("stencil, 32x32x32x64", p, 32);
  run_lattice("stencil, 64^4", p, 64);
  const teff_index side = p.extent[0] = p.extent[1] = 8000;
  teff_view_wrap(&tables[0], "to", p.out, TEFF_LAYOUT_RIGHT, side, side);
  teff_view_wrap(&tables[1], "from", (double *)p.in, TEFF_LAYOUT_RIGHT, side, side);
  compare("transpose, 8000^2", teff_transpose, IN_KOKKOS(kokkos_transpose), &p, side * side);
}
