#include "peers.h"

#include <curand_kernel.h>

#include <cstdio>
#include <cstdlib>

namespace {

constexpr int threads = 256;

void require(cudaError_t error) {
  if (!error) return;
  fprintf(stderr, "a peer failed: %s\n", cudaGetErrorString(error));
  exit(1);
}

__global__ void follow(uint64_t seed, uint64_t number, teff_index neutrons, const alias_column *__restrict__ source,
                       double *births) {
  __shared__ double tallies[BINS];
  if (threadIdx.x < BINS) tallies[threadIdx.x] = 0;
  __syncthreads();
  const teff_index first = (teff_index)blockIdx.x * BATCH, end = min(first + BATCH, neutrons);
  for (teff_index i = first + threadIdx.x; i < end; i += threads) {
    curandStatePhilox4_32_10_t rng;
    curand_init(seed, i, number << 32, &rng);
    double2 u = curand_uniform2_double(&rng);
    const double place = (1 - u.x) * BINS;
    const int column = (int)place;
    double x = (place - column < source[column].keep ? column : source[column].alias) + u.y, weight = 1;
    for (;;) {
      u = curand_uniform2_double(&rng);
      x -= (2 * u.x - 1) * MEAN_FREE_PATH * log(u.y);
      if (fabs(x) >= BINS) break;
      atomicAdd(&tallies[(int)fabs(x)], weight * (NU * FISSION / TOTAL));
      weight *= SCATTERING / TOTAL;
      if (weight >= LOW_WEIGHT) continue;
      if (curand_uniform2_double(&rng).x * SURVIVOR_WEIGHT > weight) break;
      weight = SURVIVOR_WEIGHT;
    }
  }
  __syncthreads();
  if (threadIdx.x < BINS) atomicAdd(&births[threadIdx.x], tallies[threadIdx.x]);
}

__device__ void add_over_block(double *total, double value) {
  __shared__ double warps[threads / 32];
  const unsigned thread = threadIdx.y * blockDim.x + threadIdx.x;
  for (int step = 16; step; step /= 2) value += __shfl_down_sync(~0u, value, step);
  if (thread % 32 == 0) warps[thread / 32] = value;
  __syncthreads();
  if (thread > 0) return;
  for (int warp = 1; warp < threads / 32; warp++) value += warps[warp];
  atomicAdd(total, value);
}

/* A block takes whole rows. A thread goes through `depth` planes, and carries its own column in registers. */
template <int depth>
__global__ void multiply(int side, double *__restrict__ q, const double *__restrict__ p, double *pq) {
  const int row = side + 2, plane = row * row, i = 1 + blockIdx.y * depth,
            j = 1 + blockIdx.x * blockDim.y + threadIdx.y;
  int at = i * plane + j * row + 1 + threadIdx.x;
  double sum = 0, before = p[at - plane], here = p[at];
#pragma unroll
  for (int d = 0; d < depth; d++, at += plane) {
    const double after = p[at + plane];
    const double product = 6 * here - (before + after) - (p[at - row] + p[at + row]) - (p[at - 1] + p[at + 1]);
    q[at] = product;
    sum += here * product;
    before = here;
    here = after;
  }
  add_over_block(pq, sum);
}

/* The outer layers of q and r are zero, so the rest can run over whole arrays. */
template <int depth>
__global__ void reduce_residual(int count, double *__restrict__ r, double alpha, const double *__restrict__ q,
                                double *rr) {
  double sum = 0;
#pragma unroll
  for (int d = 0; d < depth; d++) {
    const int at = (blockIdx.x * depth + d) * threads + threadIdx.x;
    if (at >= count) break;
    const double residual = r[at] - alpha * q[at];
    r[at] = residual;
    sum += residual * residual;
  }
  add_over_block(rr, sum);
}

__global__ void advance(int count, double *__restrict__ x, double alpha, const double *__restrict__ p) {
  const int at = blockIdx.x * threads + threadIdx.x;
  if (at < count) x[at] += alpha * p[at];
}

__global__ void turn(int count, double *__restrict__ p, double beta, const double *__restrict__ r) {
  const int at = blockIdx.x * threads + threadIdx.x;
  if (at < count) p[at] = r[at] + beta * p[at];
}

unsigned blocks(teff_index count, int each) { return (unsigned)((count + each - 1) / each); }

double *sums, *pinned;

double fetch(const double *sum) {
  require(cudaMemcpy(pinned, sum, sizeof *sum, cudaMemcpyDeviceToHost));
  return *pinned;
}

template <int depth> double iterate(const peer_system *s, double rr) {
  const int side = s->side, count = (side + 2) * (side + 2) * (side + 2), rows = threads / side;
  require(cudaMemsetAsync(sums, 0, 2 * sizeof *sums));
  multiply<depth><<<dim3(side / rows, side / depth), dim3(side, rows)>>>(side, s->q, s->p, &sums[0]);
  const double alpha = rr / fetch(&sums[0]);
  reduce_residual<depth><<<blocks(count, threads * depth), threads>>>(count, s->r, alpha, s->q, &sums[1]);
  const double next = fetch(&sums[1]);
  advance<<<blocks(count, threads), threads>>>(count, s->x, alpha, s->p);
  turn<<<blocks(count, threads), threads>>>(count, s->p, next / rr, s->r);
  return next;
}

} // namespace

void peer_generation(uint64_t seed, uint64_t number, teff_index neutrons, const alias_column *source, double *births) {
  follow<<<blocks(neutrons, BATCH), threads>>>(seed, number, neutrons, source, births);
}

double peer_iteration(const peer_system *s, double rr) {
  if (!sums) {
    require(cudaMalloc(&sums, 2 * sizeof *sums));
    require(cudaMallocHost(&pinned, sizeof *pinned));
  }
  /* A small cube needs shallow threads, to have blocks for all of the GPU. */
  return s->side <= 32 ? iterate<1>(s, rr) : s->side <= 64 ? iterate<2>(s, rr) : iterate<8>(s, rr);
}
