/* examples/neutron_transport. */
#ifndef TEFF_BENCHMARKS_PHYSICS_SLAB_H
#define TEFF_BENCHMARKS_PHYSICS_SLAB_H

/* The neutrons of a GPU's block. */
enum { NEUTRON_BATCH = 4096 };

PEER_FUNCTION void follow_neutron(const peer_slab *s, peer_rng *rng, double *births) {
  const double total = 0.3264, scattering = 0.225216, fission = 0.0816, nu = 3.24;
  const double mean_free_path = PEER_BINS / (total * 1.853722), low_weight = 0.25, survivor_weight = 0.5;
  uniform_pair u = draw(rng);
  const double place = (1 - u.a) * PEER_BINS;
  const int column = (int)place, alias = s->source[column].alias;
  double x = alias + (column - alias) * (place - column < s->source[column].keep) + u.b, weight = 1;
  for (;;) {
    u = draw(rng);
    x -= (2 * u.a - 1) * mean_free_path * log(u.b);
    if (fabs(x) >= PEER_BINS) return;
    tally(&births[(int)fabs(x)], weight * (nu * fission / total));
    weight *= scattering / total;
    if (weight >= low_weight) continue;
    if (draw(rng).a * survivor_weight > weight) return;
    weight = survivor_weight;
  }
}

#endif
