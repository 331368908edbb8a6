#include "peers.h"

#include <Kokkos_Core.hpp>
#include <Kokkos_Random.hpp>

#include <memory>

using xorshift_pool = Kokkos::Random_XorShift64_Pool<>;
static std::unique_ptr<xorshift_pool> shared_pool;

void kokkos_start(void) {
  Kokkos::initialize();
  shared_pool = std::make_unique<xorshift_pool>(SEED);
}

void kokkos_stop(void) {
  shared_pool.reset();
  Kokkos::finalize();
}

double kokkos_sum_normals(teff_index items) {
  const xorshift_pool pool = *shared_pool;
  double result;
  Kokkos::parallel_reduce(
      items,
      KOKKOS_LAMBDA(teff_index, double &sum) {
        auto g = pool.get_state();
        for (int k = 0; k < 64; k++) sum += g.normal();
        pool.free_state(g);
      },
      result);
  return result;
}

double kokkos_sum_uniforms(teff_index items) {
  const xorshift_pool pool = *shared_pool;
  double result;
  Kokkos::parallel_reduce(
      items,
      KOKKOS_LAMBDA(teff_index, double &sum) {
        auto g = pool.get_state();
        const double u = g.drand();
        sum += u * g.drand();
        pool.free_state(g);
      },
      result);
  return result;
}
