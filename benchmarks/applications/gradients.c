/* Conjugate gradients: an iteration on one rank. All contenders carry on one solution, in the same memory. */
#include "jobs.h"

#include <conjugate_gradients/solver.h>

enum { SIDE = 256, CHECKED_ITERATIONS = 3 };

typedef struct {
  solver s;
  double rr;
} solution;

static void in_teff(void *context) {
  solution *const u = context;
  u->rr = solver_iterate(&u->s, u->rr);
}

static void by_peer(void *context, int which) {
  solution *const u = context;
  const peer_cube cube = {SIDE, u->s.x.data, u->s.r.data, u->s.p.data, u->s.q.data};
  u->rr = peers[which]->iterate(&cube, u->rr);
}

/* Gives x at the centre. It waits on both sides, since a GPU's peer has a stream of its own. */
static double solve_a_little(solution *u, int which) {
  teff_view_fill(u->s.x, 0);
  u->rr = solver_begin(&u->s);
  teff_fence();
  for (int n = 0; n < CHECKED_ITERATIONS; n++) which < 0 ? in_teff(u) : by_peer(u, which);
  teff_fence();
  const field x = u->s.x;
  double centre;
  teff_copy(&centre, x.data + SIDE / 2 * (x.stride[0] + x.stride[1] + x.stride[2]), sizeof centre);
  return centre;
}

void time_gradients(const char *name) {
  solution u = {0};
  solver_create(&u.s, SIDE, 1);
  const double centre = solve_a_little(&u, -1), rr = u.rr;
  for (int which = 0; which < PEERS; which++) {
    if (!peers[which]) continue;
    require_close("x at the centre", which, solve_a_little(&u, which), centre, 1e-9);
    require_close("r . r", which, u.rr, rr, 1e-9);
  }
  time_application((application){name, in_teff, by_peer, &u, {11.0 * sizeof(double) * SIDE * SIDE * SIDE, 0}});
  solver_destroy(&u.s);
}
