#include "peers.h"

#include <Kokkos_Core.hpp>

using Kokkos::Iterate;
using Team = Kokkos::TeamPolicy<>::member_type;
template <class T> using Array = Kokkos::View<T, Kokkos::LayoutRight, Kokkos::MemoryTraits<Kokkos::Unmanaged>>;
template <unsigned Rank> using Box = Kokkos::MDRangePolicy<Kokkos::Rank<Rank, Iterate::Right, Iterate::Right>>;
static constexpr bool on_gpu = !std::is_same_v<Kokkos::DefaultExecutionSpace, Kokkos::DefaultHostExecutionSpace>;

void kokkos_start(void) { Kokkos::initialize(); }
void kokkos_stop(void) { Kokkos::finalize(); }

void kokkos_stencil(void *context) {
  const problem &p = *(const problem *)context;
  const teff_index *const n = p.extent;
  const int *const tile = lattice_tiles[p.way];
  const Array<double ****> to(p.out, n[0], n[1], n[2], n[3]);
  const Array<const double ****> from(p.in, n[0], n[1], n[2], n[3]);
  Kokkos::parallel_for(
      Box<4>({1, 1, 1, 1}, {n[0] - 1, n[1] - 1, n[2] - 1, n[3] - 1}, {tile[0], tile[1], tile[2], tile[3]}),
      KOKKOS_LAMBDA(teff_index t, teff_index x, teff_index y, teff_index z) {
        to(t, x, y, z) = from(t - 1, x, y, z) + from(t + 1, x, y, z) + from(t, x - 1, y, z) + from(t, x + 1, y, z) +
                         from(t, x, y - 1, z) + from(t, x, y + 1, z) + from(t, x, y, z - 1) + from(t, x, y, z + 1) -
                         8 * from(t, x, y, z);
      });
}

void kokkos_transpose(void *context) {
  const problem &p = *(const problem *)context;
  const int *const tile = table_tiles[p.way];
  const Array<double **> to(p.out, p.extent[0], p.extent[1]);
  const Array<const double **> from(p.in, p.extent[1], p.extent[0]);
  Kokkos::parallel_for(
      Box<2>({0, 0}, {p.extent[0], p.extent[1]}, {tile[0], tile[1]}),
      KOKKOS_LAMBDA(teff_index i, teff_index j) { to(i, j) = from(j, i); });
}

/* Kokkos's reduction into an array. The numbers are never negative. */
template <bool Sums> struct by_columns {
  using value_type = double[];
  using size_type = teff_index;
  size_type value_count;
  const double *table;

  KOKKOS_FUNCTION static double both(double a, double b) { return Sums ? a + b : a < b ? b : a; }
  KOKKOS_FUNCTION void operator()(teff_index i, value_type all) const { join(all, table + i * value_count); }
  KOKKOS_FUNCTION void join(value_type all, const value_type later) const {
    for (teff_index j = 0; j < value_count; j++) all[j] = both(all[j], later[j]);
  }
  KOKKOS_FUNCTION void init(value_type all) const {
    for (teff_index j = 0; j < value_count; j++) all[j] = 0;
  }
};

/* Way 0 is that on a CPU; a GPU's shared memory cannot hold these arrays. In the others a thread takes a strip of one
   column, and ends with an atomic. */
template <bool Sums> void reduce_columns(const problem &p) {
  const teff_index rows = p.extent[0], width = p.extent[1], strip = 16 << 2 * p.way;
  const Array<double *> out(p.out, width);
  const double *const table = p.in;
  if (p.way == 0 && !on_gpu) return Kokkos::parallel_reduce(rows, by_columns<Sums>{width, table}, out);
  Kokkos::deep_copy(Kokkos::DefaultExecutionSpace(), out, 0.0);
  Kokkos::parallel_for((rows + strip - 1) / strip * width, KOKKOS_LAMBDA(teff_index n) {
    const teff_index j = n % width, first = n / width * strip, end = Kokkos::min(first + strip, rows);
    double value = 0;
    for (teff_index i = first; i < end; i++) value = by_columns<Sums>::both(value, table[i * width + j]);
    if (Sums)
      Kokkos::atomic_add(&out(j), value);
    else
      Kokkos::atomic_max(&out(j), value);
  });
}

void kokkos_column_sums(void *context) { reduce_columns<true>(*(const problem *)context); }
void kokkos_column_maxima(void *context) { reduce_columns<false>(*(const problem *)context); }

/* A thread for each segment, 2 to 32 lanes, or a team. */
void kokkos_segment_sums(void *context) {
  const problem &p = *(const problem *)context;
  const int count = (int)p.extent[0], lanes = on_gpu ? 1 << p.way : 1, members = on_gpu ? 256 / lanes : 1;
  const int each = on_gpu ? members : 1 << 2 * p.way;
  const int32_t *const offsets = p.offsets;
  const double *const x = p.in;
  double *const out = p.out;
  if (p.way == 0)
    Kokkos::parallel_for(
        count, KOKKOS_LAMBDA(int j) {
          double sum = 0;
          for (int i = offsets[j]; i < offsets[j + 1]; i++) sum += x[i];
          out[j] = sum;
        });
  else if (p.way == SEGMENT_WAYS - 1)
    Kokkos::parallel_for(
        Kokkos::TeamPolicy<>(count, Kokkos::AUTO), KOKKOS_LAMBDA(const Team &team) {
          const int j = team.league_rank();
          double total;
          Kokkos::parallel_reduce(
              Kokkos::TeamThreadRange(team, offsets[j], offsets[j + 1]), [=](int i, double &sum) { sum += x[i]; },
              total);
          if (team.team_rank() == 0) out[j] = total;
        });
  else
    Kokkos::parallel_for(
        Kokkos::TeamPolicy<Kokkos::Schedule<Kokkos::Dynamic>>((count + each - 1) / each, members, lanes),
        KOKKOS_LAMBDA(const Team &team) {
          const int first = team.league_rank() * each;
          Kokkos::parallel_for(Kokkos::TeamThreadRange(team, first, Kokkos::min(first + each, count)), [&](int j) {
            double total;
            Kokkos::parallel_reduce(
                Kokkos::ThreadVectorRange(team, offsets[j], offsets[j + 1]), [=](int i, double &sum) { sum += x[i]; },
                total);
            Kokkos::single(Kokkos::PerThread(team), [&] { out[j] = total; });
          });
        });
}
