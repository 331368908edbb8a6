/* The applications in Kokkos, with its pool of xorshift generators. Where a CPU and a GPU want different loops, each
   gets its own. Tallies are in a team's scratch, since on a GPU a ScatterView of so few cells is far slower. */
#include "peers.h"

#include <Kokkos_Core.hpp>
#include <Kokkos_Random.hpp>

#include <memory>

#define PEER_FUNCTION KOKKOS_FORCEINLINE_FUNCTION
#include "physics/deviates.h"

namespace {

constexpr bool on_cpu = std::is_same_v<Kokkos::DefaultExecutionSpace, Kokkos::DefaultHostExecutionSpace>;
using range = Kokkos::RangePolicy<Kokkos::IndexType<int>>;
using teams = Kokkos::TeamPolicy<>;
using team = teams::member_type;
using pool = Kokkos::Random_XorShift64_Pool<>;
using peer_rng = pool::generator_type;
template <class T> using on_device = Kokkos::View<T *, Kokkos::MemoryTraits<Kokkos::Unmanaged>>;
template <class T> using on_host = Kokkos::View<T *, Kokkos::HostSpace, Kokkos::MemoryTraits<Kokkos::Unmanaged>>;

std::unique_ptr<pool> shared_pool;

PEER_FUNCTION uniform_pair draw(peer_rng *rng) { return {rng->drand(), rng->drand()}; }

/* The generator is serial, so a CPU draws all the uniforms first, and then transforms them with SIMD. */
PEER_FUNCTION void draw_normals(peer_rng *rng, double *normal) {
  constexpr int half = PEER_DATES / 2;
  if constexpr (on_cpu) {
    for (int k = 0; k < PEER_DATES; k++) normal[k] = rng->drand();
    for (int k = 0; k < half; k++) to_normals(normal[k], normal[half + k], &normal[k], &normal[half + k]);
  } else {
    for (int k = 0; k < PEER_DATES; k += 2) to_normals(rng->drand(), rng->drand(), &normal[k], &normal[k + 1]);
  }
}

PEER_FUNCTION void tally(double *sum, double x) {
  if constexpr (on_cpu)
    *sum += x;
  else
    Kokkos::atomic_add(sum, x);
}

#include "physics/physics.h"

PEER_FUNCTION void operator+=(triple &a, triple b) { a.x += b.x, a.y += b.y, a.z += b.z; }

} // namespace

template <> struct Kokkos::reduction_identity<triple> {
  PEER_FUNCTION static triple sum() { return {0, 0, 0}; }
};

namespace {

/* Gives each team tallies of its own, and adds those to the totals. */
template <class Work> void tally_in_teams(int count, int bins, double *totals, Work work) {
  const teams policy = teams(count, on_cpu ? 1 : 256).set_scratch_size(0, Kokkos::PerTeam(bins * sizeof(double)));
  Kokkos::parallel_for(
      policy, KOKKOS_LAMBDA(const team &t) {
        double *const tallies = static_cast<double *>(t.team_scratch(0).get_shmem(bins * sizeof(double)));
        Kokkos::parallel_for(Kokkos::TeamThreadRange(t, bins), [&](int bin) { tallies[bin] = 0; });
        t.team_barrier();
        work(t, tallies);
        t.team_barrier();
        Kokkos::parallel_for(Kokkos::TeamThreadRange(t, bins),
                             [&](int bin) { Kokkos::atomic_add(&totals[bin], tallies[bin]); });
      });
}

void rebuild_lists(const peer_fluid f) {
  const int cells = f.cells * f.cells * f.cells;
  const range atoms(0, f.count);
  Kokkos::deep_copy(Kokkos::DefaultExecutionSpace(), on_device<int>(f.cell_size, cells), 0);
  Kokkos::parallel_for(
      atoms,
      KOKKOS_LAMBDA(int i) { f.rank[i] = Kokkos::atomic_fetch_add(&f.cell_size[f.cell_of[i] = find_cell(&f, i)], 1); });
  Kokkos::parallel_scan(
      range(0, cells), KOKKOS_LAMBDA(int cell, int &before, bool final) {
        if (final) f.cell_start[cell] = before;
        before += f.cell_size[cell];
      });
  Kokkos::parallel_for(
      atoms, KOKKOS_LAMBDA(int i) { sort_atom(&f, i); });
  Kokkos::parallel_for(
      atoms, KOKKOS_LAMBDA(int i) { settle_atom(&f, i); });
  Kokkos::parallel_for(
      atoms, KOKKOS_LAMBDA(int i) { list_neighbours(&f, i); });
}

/* The count of atoms is a multiple of 32. */
void move_atoms(peer_fluid *fluid, bool list) {
  const peer_fluid f = *fluid;
  const pool generators = *shared_pool;
  double farthest = 0;
  Kokkos::parallel_reduce(
      range(0, f.count),
      KOKKOS_LAMBDA(int i, double &most) {
        peer_rng rng = generators.get_state();
        const noise n = to_noise(rng.urand64(), rng.urand64());
        generators.free_state(rng);
        most = fmax(most, move_atom(&f, i, n));
      },
      Kokkos::Max<double>(farthest));
  if (list || 2 * sqrt(farthest) > f.skin) rebuild_lists(f);
  Kokkos::parallel_for(
      teams(f.count / 32, on_cpu ? 1 : 32, on_cpu ? 1 : ATOM_THREADS), KOKKOS_LAMBDA(const team &t) {
        Kokkos::parallel_for(Kokkos::TeamThreadRange(t, 32 * t.league_rank(), 32 * t.league_rank() + 32), [&](int i) {
          const triple here = position_of(&f, i);
          triple sum;
          Kokkos::parallel_reduce(
              Kokkos::ThreadVectorRange(t, f.neighbour_count[i]),
              [&](int k, triple &part) { part += pair_force(&f, here, *neighbour(&f, i, k)); },
              Kokkos::Sum<triple>(sum));
          Kokkos::single(Kokkos::PerThread(t), [&] { kick_atom(&f, i, sum.x, sum.y, sum.z); });
        });
      });
}

template <bool sobol> peer_payoffs add_paths(const peer_option o) {
  const pool generators = *shared_pool;
  peer_payoffs sum;
  Kokkos::parallel_reduce(
      range(0, o.paths),
      KOKKOS_LAMBDA(int path, double &geometric, double &arithmetic) {
        peer_payoffs payoffs;
        if (sobol) {
          payoffs = sobol_path(&o, path);
        } else {
          peer_rng rng = generators.get_state();
          payoffs = random_path(&o, &rng);
          generators.free_state(rng);
        }
        geometric += payoffs.geometric, arithmetic += payoffs.arithmetic;
      },
      sum.geometric, sum.arithmetic);
  return sum;
}

peer_payoffs price(const peer_option *o, bool sobol) { return sobol ? add_paths<true>(*o) : add_paths<false>(*o); }

void follow_neutrons(const peer_slab *slab, const alias_column *source, double *births) {
  const peer_slab s = *slab;
  const pool generators = *shared_pool;
  const Kokkos::DefaultExecutionSpace space;
  Kokkos::deep_copy(space, on_device<alias_column>(s.source, PEER_BINS),
                    on_host<const alias_column>(source, PEER_BINS));
  Kokkos::deep_copy(space, on_device<double>(s.births, PEER_BINS), 0.0);
  tally_in_teams(
      s.neutrons / NEUTRON_BATCH, PEER_BINS, s.births, KOKKOS_LAMBDA(const team &t, double *tallies) {
        peer_rng rng = generators.get_state();
        Kokkos::parallel_for(Kokkos::TeamThreadRange(t, int{NEUTRON_BATCH}),
                             [&](int) { follow_neutron(&s, &rng, tallies); });
        generators.free_state(rng);
      });
  Kokkos::deep_copy(on_host<double>(births, PEER_BINS), on_device<double>(s.births, PEER_BINS));
}

double iterate(const peer_cube *cube, double rr) {
  const int side = cube->side;
  const range all(0, (side + 2) * (side + 2) * (side + 2));
  using field = Kokkos::View<double *, Kokkos::MemoryTraits<Kokkos::Unmanaged | Kokkos::Restrict>>;
  const field x(cube->x, all.end()), r(cube->r, all.end()), p(cube->p, all.end()), q(cube->q, all.end());
  double pq = 0, next = 0;
  Kokkos::parallel_reduce(
      range(0, on_cpu ? side * side : side * side * side / PLANES),
      KOKKOS_LAMBDA(int n, double &sum) {
        sum += on_cpu ? multiply_row(side, n / side, n % side, q.data(), p.data())
                      : multiply_column(side, n / side / side, n / side % side, n % side, q.data(), p.data());
      },
      pq);
  const double alpha = rr / pq;
  Kokkos::parallel_reduce(
      all,
      KOKKOS_LAMBDA(int at, double &sum) {
        const double residual = r(at) -= alpha * q(at);
        sum += residual * residual;
      },
      next);
  const double beta = next / rr;
  Kokkos::parallel_for(
      all, KOKKOS_LAMBDA(int at) { x(at) += alpha * p(at); });
  Kokkos::parallel_for(
      all, KOKKOS_LAMBDA(int at) { p(at) = r(at) + beta * p(at); });
  return next;
}

void push_electrons(const peer_plasma *plasma) {
  const peer_plasma p = *plasma;
  tally_in_teams(
      p.count / ELECTRON_BATCH, PEER_NODES, p.density, KOKKOS_LAMBDA(const team &t, double *density) {
        const int first = t.league_rank() * ELECTRON_BATCH;
        Kokkos::parallel_for(Kokkos::TeamThreadRange(t, ELECTRON_BATCH / RUN),
                             [&](int n) { push_run(&p, first + n * RUN, density); });
      });
  Kokkos::parallel_for(
      teams(1, on_cpu ? 1 : 256), KOKKOS_LAMBDA(const team &t) {
        Kokkos::parallel_for(Kokkos::TeamThreadRange(t, 2 * PEER_MODES), [&](int m) { find_mode(&p, m); });
        t.team_barrier();
        double energy;
        Kokkos::parallel_reduce(
            Kokkos::TeamThreadRange(t, PEER_NODES), [&](int node, double &sum) { sum += find_field(&p, node); },
            energy);
        Kokkos::single(Kokkos::PerTeam(t), [&] { *p.energy = energy; });
      });
}

} // namespace

const peer *peer_in_kokkos(void) {
  static const peer all = {move_atoms, price, follow_neutrons, iterate, push_electrons};
  return &all;
}

void kokkos_start(void) {
  Kokkos::initialize();
  shared_pool = std::make_unique<pool>(2026);
}

void kokkos_stop(void) {
  shared_pool.reset();
  Kokkos::finalize();
}
