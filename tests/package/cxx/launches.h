#ifndef LAUNCHES_H
#define LAUNCHES_H

#include <teff/teff.h>

#include <vector>

namespace app {

double mean_square(teff_index n);
double exact_sum(const std::vector<double> &terms);
std::vector<int64_t> prefixes(teff_index n);
std::vector<double> row_sums(teff_index rows, teff_index columns);

} // namespace app

#endif
