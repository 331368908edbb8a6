/* The views are unmanaged, so that every contender works on the same memory. */
#include "peers.h"

#include <Kokkos_Core.hpp>

using view = Kokkos::View<double *, Kokkos::MemoryTraits<Kokkos::Unmanaged | Kokkos::Restrict>>;

void kokkos_start(void) { Kokkos::initialize(); }
void kokkos_stop(void) { Kokkos::finalize(); }

void kokkos_copy(void *context) {
  const arrays *const p = (const arrays *)context;
  const view a(p->a, p->n), c(p->c, p->n);
  Kokkos::parallel_for(
      p->n, KOKKOS_LAMBDA(teff_index i) { c(i) = a(i); });
}

void kokkos_mul(void *context) {
  const arrays *const p = (const arrays *)context;
  const view b(p->b, p->n), c(p->c, p->n);
  Kokkos::parallel_for(
      p->n, KOKKOS_LAMBDA(teff_index i) { b(i) = SCALAR * c(i); });
}

void kokkos_add(void *context) {
  const arrays *const p = (const arrays *)context;
  const view a(p->a, p->n), b(p->b, p->n), c(p->c, p->n);
  Kokkos::parallel_for(
      p->n, KOKKOS_LAMBDA(teff_index i) { c(i) = a(i) + b(i); });
}

void kokkos_triad(void *context) {
  const arrays *const p = (const arrays *)context;
  const view a(p->a, p->n), b(p->b, p->n), c(p->c, p->n);
  Kokkos::parallel_for(
      p->n, KOKKOS_LAMBDA(teff_index i) { a(i) = b(i) + SCALAR * c(i); });
}

void kokkos_dot(void *context) {
  arrays *const p = (arrays *)context;
  const view a(p->a, p->n), b(p->b, p->n);
  Kokkos::parallel_reduce(
      p->n, KOKKOS_LAMBDA(teff_index i, double &sum) { sum += a(i) * b(i); }, p->dot);
}
