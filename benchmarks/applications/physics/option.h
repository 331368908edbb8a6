/* examples/asian_option. */
#ifndef TEFF_BENCHMARKS_PHYSICS_OPTION_H
#define TEFF_BENCHMARKS_PHYSICS_OPTION_H

#if defined(__CUDA_ARCH__)
#define UNROLLED _Pragma("unroll")
#elif defined(__CUDACC__)
#define UNROLLED
#else
#define UNROLLED _Pragma("GCC unroll 64")
#endif

PEER_FUNCTION peer_payoffs find_payoffs(const peer_option *o, const double *normal) {
  const double dt = o->years / PEER_DATES, drift = o->rate - o->volatility * o->volatility / 2;
  double brownian[PEER_DATES + 1];
  brownian[0] = 0;
  brownian[PEER_DATES] = sqrt(o->years) * normal[0];
  UNROLLED
  for (int level = 0; level < 6; level++) {
    const int gap = PEER_DATES / 2 >> level;
    const double spread = sqrt(gap * dt / 2);
    UNROLLED
    for (int n = 0; n < 1 << level; n++) {
      const int date = gap + 2 * gap * n;
      brownian[date] = (brownian[date - gap] + brownian[date + gap]) / 2 + spread * normal[(1 << level) + n];
    }
  }
  double logarithms = 0, growths = 0;
  for (int date = 1; date <= PEER_DATES; date++) {
    const double log_growth = drift * date * dt + o->volatility * brownian[date];
    logarithms += log_growth;
    growths += exp(log_growth);
  }
  const peer_payoffs payoffs = {fmax(o->spot * exp(logarithms / PEER_DATES) - o->strike, 0.0),
                                fmax(o->spot * growths / PEER_DATES - o->strike, 0.0)};
  return payoffs;
}

PEER_FUNCTION peer_payoffs random_path(const peer_option *o, peer_rng *rng) {
  double normal[PEER_DATES];
  draw_normals(rng, normal);
  return find_payoffs(o, normal);
}

PEER_FUNCTION peer_payoffs sobol_path(const peer_option *o, int path) {
  double normal[PEER_DATES];
#ifdef __CUDA_ARCH__ /* as in the example: a warp reads one row at a time, and few points are live */
  enum { GROUP = 4 };
  const uint32_t gray = (uint32_t)(path ^ path >> 1);
  const int bits = 32 - __clz(o->paths - 1);
  for (int first = 0; first < PEER_DATES; first += GROUP) {
    uint32_t point[GROUP];
    for (int k = 0; k < GROUP; k++) point[k] = o->shifts[first + k];
    for (int low = 0; low < bits; low += 8)
      for (int bit = low; bit < low + 8; bit++) {
        const uint32_t mask = 0 - (gray >> bit & 1);
        const uint32_t *const row =
            (const uint32_t *)__builtin_assume_aligned(o->directions + bit * PEER_DATES + first, 16);
        for (int k = 0; k < GROUP; k++) point[k] ^= row[k] & mask;
      }
    for (int k = 0; k < GROUP; k++) normal[first + k] = normal_quantile(0x1p-32 * (point[k] + 0.5));
  }
#else
  uint32_t point[PEER_DATES];
  for (int k = 0; k < PEER_DATES; k++) point[k] = o->shifts[k];
  for (uint64_t gray = (uint64_t)(path ^ path >> 1); gray; gray &= gray - 1) {
    const uint32_t *const row =
        (const uint32_t *)__builtin_assume_aligned(o->directions + (size_t)lowest_bit(gray) * PEER_DATES, 16);
    for (int k = 0; k < PEER_DATES; k++) point[k] ^= row[k];
  }
  for (int k = 0; k < PEER_DATES; k++) normal[k] = normal_quantile(0x1p-32 * (point[k] + 0.5));
#endif
  return find_payoffs(o, normal);
}

#endif
