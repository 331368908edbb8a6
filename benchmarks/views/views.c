/* A stencil through views beside the same through raw pointers, and deep copies beside a flat copy. */
#include "bench.h"

#include <teff/teff.h>

#include <stdio.h>

typedef struct {
  double *a, *b;
  teff_index side;
  teff_view3_f64 out, u;
  teff_view3_f32 narrow_out, narrow_u;
  size_t bytes;
} problem;

TEFF_KERNEL void raw_stencil(teff_index i, teff_index j, teff_index k, double *restrict out, const double *restrict u,
                             teff_index side) {
  const teff_index at = (i * side + j) * side + k, plane = side * side;
  out[at] = u[at - plane] + u[at + plane] + u[at - side] + u[at + side] + u[at - 1] + u[at + 1] - 6 * u[at];
}

TEFF_KERNEL void view_stencil(teff_index i, teff_index j, teff_index k, teff_view3_f64 out, teff_view3_f64 u) {
  TEFF_AT(out, i, j, k) = TEFF_AT(u, i - 1, j, k) + TEFF_AT(u, i + 1, j, k) + TEFF_AT(u, i, j - 1, k) +
                          TEFF_AT(u, i, j + 1, k) + TEFF_AT(u, i, j, k - 1) + TEFF_AT(u, i, j, k + 1) -
                          6 * TEFF_AT(u, i, j, k);
}

static void run_raw_stencil(void *context) {
  const problem *const p = (const problem *)context;
  const teff_range1 inner = teff_range(1, p->side - 1);
  teff_parallel_for_3d(raw_stencil, inner, inner, inner, p->a, p->b, p->side);
}

static void run_view_stencil(void *context) {
  const problem *const p = (const problem *)context;
  const teff_range1 inner = teff_range(1, p->side - 1);
  teff_parallel_for_3d(view_stencil, inner, inner, inner, p->out, p->u);
}

static void run_flat_copy(void *context) {
  const problem *const p = (const problem *)context;
  teff_copy(p->a, p->b, p->bytes);
}

static void run_deep_copy(void *context) {
  const problem *const p = (const problem *)context;
  teff_deep_copy(p->out, p->u);
}

static void run_narrow_deep_copy(void *context) {
  const problem *const p = (const problem *)context;
  teff_deep_copy(p->narrow_out, p->narrow_u);
}

static void time_stencil(problem p, teff_index side, double target) {
  char name[64];
  snprintf(name, sizeof name, "stencil, %d^3", (int)side);
  p.side = side;
  teff_view_wrap(&p.out, "out", p.a, TEFF_LAYOUT_RIGHT, side, side, side);
  teff_view_wrap(&p.u, "u", p.b, TEFF_LAYOUT_RIGHT, side, side, side);
  const bench_row row = {name,  "raw pointers", run_view_stencil, run_raw_stencil, 16 * (double)(side * side * side),
                         target};
  bench_run(row, &p);
}

static void time_copy(problem p, const char *name, bench_job job, teff_index bytes, double target) {
  p.bytes = (size_t)bytes;
  const bench_row row = {name, "teff_copy", job, run_flat_copy, 2 * (double)bytes, target};
  bench_run(row, &p);
}

static void time_layouts(problem p, const char *name, teff_layout to, const teff_index n[3], double target) {
  teff_view_wrap(&p.out, "out", p.a, to, n[0], n[1], n[2]);
  teff_view_wrap(&p.u, "u", p.b, to == TEFF_LAYOUT_LEFT ? TEFF_LAYOUT_RIGHT : TEFF_LAYOUT_LEFT, n[0], n[1], n[2]);
  time_copy(p, name, run_deep_copy, 8 * n[0] * n[1] * n[2], target);
}

static void time_floats(problem p, teff_index side, double target) {
  teff_view_wrap(&p.narrow_out, "out", (float *)p.a, TEFF_LAYOUT_LEFT, side, side, side);
  teff_view_wrap(&p.narrow_u, "u", (float *)p.b, TEFF_LAYOUT_RIGHT, side, side, side);
  time_copy(p, "layouts, cube of floats", run_narrow_deep_copy, 4 * side * side * side, target);
}

static void time_interior(problem p, teff_index side) {
  const teff_range1 inner = teff_range(1, side - 1);
  teff_view_wrap(&p.out, "out", p.a, TEFF_LAYOUT_RIGHT, side - 2, side - 2, side - 2);
  teff_view_wrap(&p.u, "u", p.b, TEFF_LAYOUT_RIGHT, side, side, side);
  teff_subview(&p.u, p.u, inner, inner, inner);
  time_copy(p, "interior of a cube", run_deep_copy, 8 * (side - 2) * (side - 2) * (side - 2), 0);
}

int main(int argc, char **argv) {
  bench_start(argc, argv);
  const bool gpu = bench_on_gpu();
  const teff_index side = gpu ? 512 : 256, n = side * side * side;
  problem p = {.a = TEFF_NEW(double, n, TEFF_DEVICE), .b = TEFF_NEW(double, n, TEFF_DEVICE)};
  teff_fill(p.b, 1.5, n);

  time_stencil(p, side, gpu ? 1.03 : 1.05);
  time_stencil(p, 128, gpu ? 1.1 : 1.05);

  const double target = 1.5;
  const teff_index cube[] = {side, side, side}, odd[] = {side - 11, side - 7, side - 3};
  const teff_index matrix[] = {16 * side, 1, side * side / 16}, triples[] = {n / 3, 1, 3};
  time_layouts(p, "layouts, cube", TEFF_LAYOUT_LEFT, cube, target);
  time_layouts(p, "layouts, odd extents", TEFF_LAYOUT_RIGHT, odd, target);
  time_layouts(p, "layouts, matrix", TEFF_LAYOUT_LEFT, matrix, target);
  time_layouts(p, "layouts, n x 3 to left", TEFF_LAYOUT_LEFT, triples, target);
  time_layouts(p, "layouts, n x 3 to right", TEFF_LAYOUT_RIGHT, triples, target);
  time_floats(p, side, target);
  time_interior(p, side);

  double *const device = p.a;
  p.a = TEFF_NEW(double, n, TEFF_HOST);
  if (gpu) time_layouts(p, "layouts, cube to the host", TEFF_LAYOUT_LEFT, cube, 0);
  teff_free(device);
  teff_free(p.a);
  teff_free(p.b);
  return 0;
}
