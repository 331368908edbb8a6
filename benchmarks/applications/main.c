/* The five applications among the examples, each beside hand-written code and Kokkos. */
#include "jobs.h"

#include <optional_peers.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

const peer *peers[PEERS];

static const char *name_of(int which) { return which ? "Kokkos" : bench_on_gpu() ? "CUDA" : "OpenMP"; }

void require_close(const char *what, int which, double answer, double teffs, double tolerance) {
  if (fabs(answer - teffs) <= tolerance * fabs(teffs)) return;
  fprintf(stderr, "%s is %.17g with %s, and %.17g with Teff\n", what, answer, name_of(which), teffs);
  exit(1);
}

static void in_teff(void *a) { ((application *)a)->teff(((application *)a)->context); }
static void by_hand(void *a) { ((application *)a)->by_peer(((application *)a)->context, 0); }
static void in_kokkos(void *a) { ((application *)a)->by_peer(((application *)a)->context, 1); }

void time_application(application a) {
  const bench_peer hand = {name_of(0), peers[0] ? by_hand : NULL, 1.05};
  const bench_peer kokkos = {name_of(1), peers[1] ? in_kokkos : NULL, 1.05};
  bench_run_contest((bench_contest){a.name, in_teff, {hand, kokkos}, a.demand}, &a);
}

int main(int argc, char **argv) {
  const struct {
    const char *name;
    void (*time)(const char *name);
  } rows[] = {{"molecular dynamics", time_dynamics},
              {"Asian option", time_option},
              {"neutron transport", time_transport},
              {"conjugate gradients", time_gradients},
              {"plasma", time_plasma}};
  bench_start(argc, argv);
  WITH_KOKKOS(kokkos_start());
  peers[0] = BY_HAND(peer_by_hand());
  peers[1] = IN_KOKKOS(peer_in_kokkos());
  for (size_t r = 0; r < sizeof rows / sizeof *rows; r++)
    if (bench_selected(rows[r].name)) rows[r].time(rows[r].name);
  time_replayed_gradients();
  WITH_KOKKOS(kokkos_stop());
}
