#include "example.h"

#include <math.h>

example_estimate example_mean(const double *values, int64_t count) {
  double sum = 0, squares = 0;
  for (int64_t i = 0; i < count; i++) sum += values[i];
  const double n = (double)count, mean = sum / n;
  for (int64_t i = 0; i < count; i++) squares += (values[i] - mean) * (values[i] - mean);
  return (example_estimate){mean, sqrt(squares / (n * (n - 1)))};
}
