#include "peers.h"

#include <Kokkos_Core.hpp>
#include <Kokkos_UnorderedMap.hpp>

#include <memory>

using index_map = Kokkos::UnorderedMap<int64_t, teff_index>;
static std::unique_ptr<index_map> shared_map;

void kokkos_start(teff_index capacity) {
  Kokkos::initialize();
  shared_map = std::make_unique<index_map>(capacity);
}

void kokkos_stop(void) {
  shared_map.reset();
  Kokkos::finalize();
}

void kokkos_clear(void) { shared_map->clear(); }

void kokkos_insert(const int64_t *keys, teff_index count) {
  const index_map map = *shared_map;
  Kokkos::parallel_for(
      count, KOKKOS_LAMBDA(teff_index i) { map.insert(keys[i], i); });
}

/* Through the constant map, which Kokkos reads by its path for random access. */
void kokkos_find(const int64_t *keys, teff_index *found, teff_index count) {
  const index_map::const_map_type map = *shared_map;
  Kokkos::parallel_for(
      count, KOKKOS_LAMBDA(teff_index i) {
        const auto place = map.find(keys[i]);
        found[i] = place == ~0u ? -1 : map.value_at(place);
      });
}
