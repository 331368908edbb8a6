// Each kind of launch from C++: kernels in a namespace, a template, a class passed by value, and both null pointers.
#include "launches.h"

namespace app {

template <class T> struct device_array {
  explicit device_array(teff_index n) : data(TEFF_NEW(T, n, TEFF_DEVICE)), count(n) {}
  device_array(const device_array &) = delete;
  ~device_array() { teff_free(data); }
  std::vector<T> on_host() const {
    std::vector<T> copy(static_cast<size_t>(count));
    teff_copy(copy.data(), data, copy.size() * sizeof(T));
    return copy;
  }
  T *data;
  teff_index count;
};

TEFF_KERNEL void draw(teff_index i, uint64_t seed, double *x) {
  teff_philox4x32_10 rng;
  teff_rng_init(&rng, seed, static_cast<uint64_t>(i), 0);
  x[i] = teff_rng_uniform_f64(&rng);
}

template <class S, class T> TEFF_KERNEL void add_square(teff_index i, S *sum, const T *x) { *sum += x[i] * x[i]; }

double mean_square(teff_index n) {
  const device_array<double> x(n);
  double sum = 0;
  teff_parallel_for(draw, teff_range(0, n), 42, x.data);
  teff_parallel_reduce((add_square<double, double>), teff_sum_f64, teff_range(0, n), &sum, x.data);
  return sum / static_cast<double>(n);
}

TEFF_KERNEL void add_term(teff_index i, teff_exact_f64 *sum, const double *terms) { teff_exact_add(sum, terms[i]); }

double exact_sum(const std::vector<double> &terms) {
  const device_array<double> x(static_cast<teff_index>(terms.size()));
  teff_copy(x.data, terms.data(), terms.size() * sizeof(double));
  teff_exact_f64 sum = {};
  teff_parallel_reduce(add_term, teff_sum_exact_f64, teff_range(0, x.count), &sum, x.data);
  return teff_exact_round(&sum);
}

TEFF_KERNEL void count_up(teff_index i, int64_t *sum, bool final, int64_t *out, const int *null, const int *also_null) {
  if (final) out[i] = *sum;
  *sum += null || also_null ? 0 : i;
}

std::vector<int64_t> prefixes(teff_index n) {
  const device_array<int64_t> out(n);
  teff_parallel_scan(count_up, teff_sum_i64, teff_range(0, n), nullptr, out.data, NULL, nullptr);
  return out.on_host();
}

struct plane {
  double down = 10, across = 1;
};

TEFF_KERNEL void set(teff_index i, teff_index j, teff_view2_f64 a, plane slope) {
  TEFF_AT(a, i, j) = slope.down * static_cast<double>(i) + slope.across * static_cast<double>(j);
}

TEFF_KERNEL void add_entry(teff_index j, double *sum, teff_view2_f64 a, teff_index i) { *sum += TEFF_AT(a, i, j); }

TEFF_KERNEL void add_row(teff_team team, teff_view2_f64 a, double *sums) {
  double sum;
  teff_team_reduce(team, add_entry, teff_sum_f64, teff_range(0, a.extent[1]), &sum, a, teff_team_index(team));
  if (teff_team_leader(team)) sums[teff_team_index(team)] = sum;
}

std::vector<double> row_sums(teff_index rows, teff_index columns) {
  const device_array<double> sums(rows);
  teff_view2_f64 a = {};
  teff_view_create(&a, "a", TEFF_DEVICE, TEFF_LAYOUT_RIGHT, rows, columns);
  teff_parallel_for_2d(set, teff_range(0, rows), teff_range(0, columns), a, plane());
  teff_parallel_teams(add_row, teff_range(0, rows), a, sums.data);
  teff_view_destroy(&a);
  return sums.on_host();
}

} // namespace app
