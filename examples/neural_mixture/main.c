/* Samples the child of two parents, first freely and then with the parents held fixed. Every backend prints the same
   digits. */
#include "estimate.h"

#include <stdio.h>

static teff_status report(const char *title, teff_pool pool, const node *nodes, assignment evidence) {
  estimate child;
  const teff_status status = estimate_node(&child, pool, nodes, 2, evidence, 8);
  if (status == TEFF_OK) printf("%s: mean %.9f, variance %.9f\n", title, child.mean, child.variance);
  return status;
}

int main(void) {
  static node family[3];
  make_family(family);
  const assignment nothing = {0, {0}}, parents = {3, {0.5f, 0.5f}};

  teff_pool pool;
  if (teff_pool_create(&pool, TEFF_RANLUXCL, 2011, teff_range(0, 4096)) != TEFF_OK) return 1;
  node *nodes = TEFF_NEW(node, 3, TEFF_DEVICE);
  const bool ok = nodes && teff_copy(nodes, family, sizeof family) == TEFF_OK &&
                  report("parents sampled", pool, nodes, nothing) == TEFF_OK &&
                  report("parents fixed", pool, nodes, parents) == TEFF_OK;
  teff_free(nodes);
  teff_pool_destroy(&pool);
  return ok ? 0 : 1;
}
