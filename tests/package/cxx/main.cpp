// A host-only C++ file.
#include "launches.h"

#include <cstdio>

int main() {
  if (teff_init(0)) return 1;
  const auto prefixes = app::prefixes(1001);
  const auto sums = app::row_sums(4, 100);
  std::printf("%a %g %lld %g\n", app::mean_square(1 << 24), app::exact_sum({1e100, 3, -1e100}),
              static_cast<long long>(prefixes.back()), sums.back());
  return teff_finalize() != TEFF_OK;
}
