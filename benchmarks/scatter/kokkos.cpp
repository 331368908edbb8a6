#include "peers.h"

#include <Kokkos_Core.hpp>
#include <Kokkos_ScatterView.hpp>

#include <memory>

struct target {
  Kokkos::View<double *> sums;
  Kokkos::Experimental::ScatterView<double *> scatter;
  target(double *data, teff_index cells) : sums(data, static_cast<size_t>(cells)), scatter(sums) {}
};
static std::unique_ptr<target> current;

void kokkos_start(void) { Kokkos::initialize(); }
void kokkos_stop(void) { Kokkos::finalize(); }
void kokkos_open(double *sums, teff_index cells) { current = std::make_unique<target>(sums, cells); }
void kokkos_close(void) { current.reset(); }

void kokkos_scatter(const int32_t *cells, const double *weights, teff_index items) {
  auto scatter = current->scatter;
  Kokkos::parallel_for(
      items, KOKKOS_LAMBDA(teff_index i) {
        auto access = scatter.access();
        access(cells[i]) += weights[i];
      });
  Kokkos::Experimental::contribute(current->sums, scatter);
  scatter.reset_except(current->sums);
  Kokkos::fence();
}
