#include "peers.h"

#include <Kokkos_Core.hpp>
#include <Kokkos_Sort.hpp>

#include <memory>

/* Kokkos's own rule would find each cell by way of doubles. */
struct by_cell {
  int cells;
  template <class Keys> KOKKOS_FUNCTION int bin(Keys &keys, int i) const { return keys(i); }
  KOKKOS_FUNCTION int max_bins() const { return cells; }
  template <class Keys, class A, class B> KOKKOS_FUNCTION bool operator()(Keys &, A &, B &) const { return false; }
};

using cell_view = Kokkos::View<const int32_t *>;
static std::unique_ptr<Kokkos::BinSort<cell_view, by_cell>> bins;

void kokkos_start(void) { Kokkos::initialize(); }

void kokkos_stop(void) {
  bins.reset();
  Kokkos::finalize();
}

void kokkos_plan_bins(const int32_t *cells, int32_t count, int32_t cell_count) {
  bins = std::make_unique<Kokkos::BinSort<cell_view, by_cell>>(cell_view(cells, count), by_cell{cell_count});
}

void kokkos_bin(void) {
  Kokkos::deep_copy(Kokkos::DefaultExecutionSpace(), bins->bin_count_atomic, 0);
  bins->create_permute_vector();
}
