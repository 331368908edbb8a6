#include "peers.h"

typedef struct {
  double a, b;
} pair;

/* Two uniform doubles in (0, 1] from the next block of Philox4x32-10. */
static inline pair draw(uint64_t key, uint64_t *counter, uint64_t stream) {
  uint32_t x = (uint32_t)*counter, y = (uint32_t)(*counter >> 32), z = (uint32_t)stream, w = (uint32_t)(stream >> 32);
  uint32_t k0 = (uint32_t)key, k1 = (uint32_t)(key >> 32);
  ++*counter;
  for (int round = 0; round < 10; round++, k0 += 0x9E3779B9U, k1 += 0xBB67AE85U) {
    const uint64_t a = (uint64_t)x * 0xD2511F53U, b = (uint64_t)z * 0xCD9E8D57U;
    x = (uint32_t)(b >> 32) ^ y ^ k0;
    y = (uint32_t)b;
    z = (uint32_t)(a >> 32) ^ w ^ k1;
    w = (uint32_t)a;
  }
  const int64_t first = (int64_t)y << 21 | x >> 11, second = (int64_t)w << 21 | z >> 11;
  return (pair){(double)(first + 1) * 0x1p-53, (double)(second + 1) * 0x1p-53};
}

void peer_generation(uint64_t seed, uint64_t number, teff_index neutrons, const alias_column *source, double *births) {
#pragma omp parallel for reduction(+ : births[:BINS])
  for (teff_index i = 0; i < neutrons; i++) {
    uint64_t counter = number << 30;
    pair u = draw(seed, &counter, (uint64_t)i);
    const double place = (1 - u.a) * BINS;
    const int column = (int)place, choices[] = {source[column].alias, column};
    double x = choices[place - column < source[column].keep] + u.b, weight = 1;
    for (;;) {
      u = draw(seed, &counter, (uint64_t)i);
      x -= (2 * u.a - 1) * MEAN_FREE_PATH * log(u.b);
      if (fabs(x) >= BINS) break;
      births[(int)fabs(x)] += weight * (NU * FISSION / TOTAL);
      weight *= SCATTERING / TOTAL;
      if (weight >= LOW_WEIGHT) continue;
      if (draw(seed, &counter, (uint64_t)i).a * SURVIVOR_WEIGHT > weight) break;
      weight = SURVIVOR_WEIGHT;
    }
  }
}

double peer_iteration(const peer_system *s, double rr) {
  const teff_index n = s->side, row = n + 2, plane = row * row;
  double *restrict const x = s->x, *restrict const r = s->r, *restrict const p = s->p, *restrict const q = s->q;
  double pq = 0, next = 0;
#pragma omp parallel for collapse(2) reduction(+ : pq)
  for (teff_index i = 1; i <= n; i++)
    for (teff_index j = 1; j <= n; j++) {
      const teff_index start = i * plane + j * row;
#pragma omp simd reduction(+ : pq)
      for (teff_index at = start + 1; at <= start + n; at++) {
        const double product =
            6 * p[at] - (p[at - plane] + p[at + plane]) - (p[at - row] + p[at + row]) - (p[at - 1] + p[at + 1]);
        q[at] = product;
        pq += p[at] * product;
      }
    }
  const double alpha = rr / pq;
  /* The outer layers of q and r are zero, so the rest can run over whole arrays. */
#pragma omp parallel for simd reduction(+ : next)
  for (teff_index at = 0; at < plane * row; at++) {
    r[at] -= alpha * q[at];
    next += r[at] * r[at];
  }
#pragma omp parallel for simd
  for (teff_index at = 0; at < plane * row; at++) x[at] += alpha * p[at];
  const double beta = next / rr;
#pragma omp parallel for simd
  for (teff_index at = 0; at < plane * row; at++) p[at] = r[at] + beta * p[at];
  return next;
}
