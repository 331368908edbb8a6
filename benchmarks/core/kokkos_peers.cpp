/* The views are unmanaged, so that every contender works on the same memory. They have Kokkos's own layout for
   the device, to which the stencil is indifferent. */
#include "peers.h"

#include <Kokkos_Core.hpp>
#include <Kokkos_Random.hpp>

#include <limits>
#include <memory>
#include <vector>

using unmanaged = Kokkos::MemoryTraits<Kokkos::Unmanaged | Kokkos::Restrict>;
template <class Data> using view = Kokkos::View<Data, unmanaged>;
using cube_policy = Kokkos::MDRangePolicy<Kokkos::Rank<3>>;
using pool = Kokkos::Random_XorShift64_Pool<>;

static std::unique_ptr<pool> shared_pool;
static cube_policy::tile_type stencil_tile;

void kokkos_triad(void *context) {
  const problem *const p = (const problem *)context;
  const view<double *> a(p->a, p->n);
  const view<const double *> b(p->b, p->n), c(p->c, p->n);
  Kokkos::parallel_for(
      p->n, KOKKOS_LAMBDA(teff_index i) { a(i) = b(i) + 0.4 * c(i); });
}

void kokkos_stencil(void *context) {
  const problem *const p = (const problem *)context;
  const teff_index side = p->side, end = side - 1;
  const view<double ***> out(p->a, side, side, side);
  const view<const double ***> u(p->b, side, side, side);
  Kokkos::parallel_for(
      cube_policy({1, 1, 1}, {end, end, end}, stencil_tile), KOKKOS_LAMBDA(teff_index i, teff_index j, teff_index k) {
        out(i, j, k) = u(i, j, k - 1) + u(i, j, k + 1) + u(i, j - 1, k) + u(i, j + 1, k) + u(i - 1, j, k) +
                       u(i + 1, j, k) - 6 * u(i, j, k);
      });
}

template <class Result> void dot(const problem *p, Result &&result) {
  const view<const double *> b(p->b, p->n), c(p->c, p->n);
  Kokkos::parallel_reduce(
      p->n, KOKKOS_LAMBDA(teff_index i, double &sum) { sum += b(i) * c(i); }, result);
}

void kokkos_dot(void *context) {
  const problem *const p = (const problem *)context;
  dot(p, view<double>(p->device_result));
}

void kokkos_dot_to_host(void *context) {
  problem *const p = (problem *)context;
  dot(p, p->result.xy);
}

void kokkos_expensive_to_host(void *context) {
  problem *const p = (problem *)context;
  const teff_index steps = p->steps;
  Kokkos::parallel_reduce(
      p->n, KOKKOS_LAMBDA(teff_index i, double &sum) { sum += expensive_item(i, steps); }, p->result.xy);
}

void kokkos_moments(void *context) {
  problem *const p = (problem *)context;
  const view<const double *> b(p->b, p->n), c(p->c, p->n);
  Kokkos::parallel_reduce(
      p->n,
      KOKKOS_LAMBDA(teff_index i, double &xx, double &xy, double &yy) {
        xx += b(i) * b(i);
        xy += b(i) * c(i);
        yy += c(i) * c(i);
      },
      p->result.xx, p->result.xy, p->result.yy);
}

void kokkos_scan(void *context) {
  const problem *const p = (const problem *)context;
  const view<double *> a(p->a, p->n);
  const view<const double *> b(p->b, p->n);
  Kokkos::parallel_scan(
      p->n, KOKKOS_LAMBDA(teff_index i, double &sum, bool final) {
        if (final) a(i) = sum;
        sum += b(i);
      });
}

void kokkos_launch(void *context) {
  const problem *const p = (const problem *)context;
  const view<double *> a(p->a, p->n);
  Kokkos::parallel_for(
      p->n, KOKKOS_LAMBDA(teff_index i) { a(i) = 1; });
}

void kokkos_uniform(void *context) {
  const problem *const p = (const problem *)context;
  Kokkos::fill_random(Kokkos::DefaultExecutionSpace(), view<double *>(p->a, p->n), *shared_pool, 1.0);
}

static double stencil_seconds(void *context) {
  kokkos_stencil(context);
  Kokkos::fence();
  const Kokkos::Timer timer;
  for (int repeat = 0; repeat < 3; repeat++) kokkos_stencil(context);
  Kokkos::fence();
  return timer.seconds();
}

void kokkos_prepare(void *context) {
  Kokkos::initialize();
  shared_pool = std::make_unique<pool>(5);

  /* The stencil gets the best of several tiles, as its author would give it. Zeros leave the choice to Kokkos. */
  const teff_index row = ((const problem *)context)->side - 2;
  const std::vector<cube_policy::tile_type> cpu_tiles = {
      {0, 0, 0}, {1, row, row}, {16, row, row}, {16, 16, row}, {8, 32, row}};
  const std::vector<cube_policy::tile_type> gpu_tiles = {{0, 0, 0},  {128, 2, 1}, {64, 4, 1},  {64, 2, 2},
                                                         {32, 4, 2}, {32, 4, 4},  {128, 1, 2}, {128, 1, 1}};
  constexpr bool on_cpu = std::is_same_v<Kokkos::DefaultExecutionSpace, Kokkos::DefaultHostExecutionSpace>;
  cube_policy::tile_type best_tile = {};
  double best = std::numeric_limits<double>::infinity();
  for (const auto &tile : on_cpu ? cpu_tiles : gpu_tiles) {
    stencil_tile = tile;
    const double seconds = stencil_seconds(context);
    if (seconds < best) best = seconds, best_tile = tile;
  }
  stencil_tile = best_tile;
}

void kokkos_finish(void *) {
  shared_pool.reset();
  Kokkos::finalize();
}
