/* examples/mean_square in Kokkos. */
#include <Kokkos_Core.hpp>
#include <Kokkos_Random.hpp>

#include <cstdio>

int main(int argc, char **argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  const int64_t n = 1 << 24;
  const Kokkos::View<double *> x("x", n);
  const Kokkos::Random_XorShift64_Pool<> pool(42);
  double total = 0;
  Kokkos::parallel_for(
      "draw", n, KOKKOS_LAMBDA(int64_t i) {
        auto rng = pool.get_state();
        x(i) = rng.drand();
        pool.free_state(rng);
      });
  Kokkos::parallel_reduce(
      "add_square", n, KOKKOS_LAMBDA(int64_t i, double &sum) { sum += x(i) * x(i); }, total);
  std::printf("%s %a\n", Kokkos::DefaultExecutionSpace::name(), total / (double)n);
}
