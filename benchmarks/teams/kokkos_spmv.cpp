/* The usual kernel, as in the Kokkos tutorials and in Kokkos Kernels, on unmanaged views of the same memory. */
#include "spmv.h"

#include <Kokkos_Core.hpp>

template <class Data> using view = Kokkos::View<Data, Kokkos::MemoryTraits<Kokkos::Unmanaged | Kokkos::Restrict>>;
using policy = Kokkos::TeamPolicy<>;
using member = policy::member_type;

struct product {
  view<const int32_t *> starts, column;
  view<const double *> value, x;
  view<double *> y;
  int32_t rows, team_rows;

  explicit product(const spmv *p)
      : starts(p->starts, p->rows + 1), column(p->column, p->entries), value(p->value, p->entries), x(p->x, p->rows),
        y(p->y, p->rows), rows((int32_t)p->rows), team_rows(p->kokkos.team_rows) {}

  KOKKOS_INLINE_FUNCTION double row_sum(const member &team, int32_t i) const {
    double sum = 0;
    Kokkos::parallel_reduce(
        Kokkos::ThreadVectorRange(team, starts(i), starts(i + 1)),
        [&](int32_t j, double &part) { part += value(j) * x(column(j)); }, sum);
    Kokkos::single(Kokkos::PerThread(team), [&] { y(i) = sum; });
    return sum;
  }

  KOKKOS_INLINE_FUNCTION auto rows_of(const member &team) const {
    const int32_t first = team.league_rank() * team_rows;
    return Kokkos::TeamThreadRange(team, first, Kokkos::min(first + team_rows, rows));
  }

  KOKKOS_INLINE_FUNCTION void operator()(const member &team) const {
    Kokkos::parallel_for(rows_of(team), [&](int32_t i) { row_sum(team, i); });
  }

  KOKKOS_INLINE_FUNCTION void operator()(const member &team, double &dot) const {
    double sum = 0;
    Kokkos::parallel_reduce(
        rows_of(team), [&](int32_t i, double &part) { part += x(i) * row_sum(team, i); }, sum);
    Kokkos::single(Kokkos::PerTeam(team), [&] { dot += sum; });
  }
};

static policy league_of(const spmv *p) {
  const spmv_shape shape = p->kokkos;
  return policy((int)((p->rows - 1) / shape.team_rows + 1), shape.team_size, shape.vector_length);
}

void kokkos_spmv(void *context) {
  const spmv *const p = (const spmv *)context;
  Kokkos::parallel_for(league_of(p), product(p));
}

void kokkos_spmv_dot(void *context) {
  const spmv *const p = (const spmv *)context;
  Kokkos::parallel_reduce(league_of(p), product(p), view<double>(p->dot));
}

void kokkos_prepare(void *) { Kokkos::initialize(); }
void kokkos_finish(void *) { Kokkos::finalize(); }
