#include "spectra.h"

#include <math.h>

void spectrum(int n, const double *restrict x, double *restrict y) {
  for (int i = 0; i < n; i++) y[i] = exp(x[i]) + log(x[i]) * pow(x[i], 1.7) + pow(x[i], 2);
}

void spectrumf(int n, const float *restrict x, float *restrict y) {
  for (int i = 0; i < n; i++) y[i] = expf(x[i]) + logf(x[i]) * powf(x[i], 1.7f) + powf(x[i], 2);
}
