#include "peers.h"

#include <cstdio>
#include <cstdlib>

namespace {

constexpr int BLOCK = 256, DOT_BLOCK = 1024, DOT_BLOCKS = 256;

void require(cudaError_t error) {
  if (error == cudaSuccess) return;
  std::fprintf(stderr, "CUDA peer: %s\n", cudaGetErrorString(error));
  std::exit(1);
}

/* Every size is a multiple of the block's. */
unsigned blocks(const arrays *p) { return (unsigned)(p->n / BLOCK); }
__device__ unsigned item() { return blockIdx.x * BLOCK + threadIdx.x; }

__global__ void copy(const double *__restrict__ a, double *__restrict__ c) { c[item()] = a[item()]; }
__global__ void mul(double *__restrict__ b, const double *__restrict__ c) { b[item()] = SCALAR * c[item()]; }

__global__ void add(const double *__restrict__ a, const double *__restrict__ b, double *__restrict__ c) {
  c[item()] = a[item()] + b[item()];
}

__global__ void triad(double *__restrict__ a, const double *__restrict__ b, const double *__restrict__ c) {
  a[item()] = b[item()] + SCALAR * c[item()];
}

__device__ double warp_total(double sum) {
  for (int half = 16; half; half /= 2) sum += __shfl_down_sync(~0u, sum, half);
  return sum;
}

/* Each block writes its sum to pinned memory, and the host adds those. */
__global__ void dot(int n, const double *__restrict__ a, const double *__restrict__ b, double *sums) {
  __shared__ double warps[DOT_BLOCK / 32];
  double sum = 0;
#pragma unroll 4
  for (int i = blockIdx.x * DOT_BLOCK + threadIdx.x; i < n; i += DOT_BLOCKS * DOT_BLOCK) sum += a[i] * b[i];
  sum = warp_total(sum);
  if (threadIdx.x % 32 == 0) warps[threadIdx.x / 32] = sum;
  __syncthreads();
  if (threadIdx.x >= 32) return;
  sum = warp_total(warps[threadIdx.x]);
  if (threadIdx.x == 0) sums[blockIdx.x] = sum;
}

} // namespace

void peer_copy(void *context) {
  const arrays *const p = (const arrays *)context;
  copy<<<blocks(p), BLOCK>>>(p->a, p->c);
}

void peer_mul(void *context) {
  const arrays *const p = (const arrays *)context;
  mul<<<blocks(p), BLOCK>>>(p->b, p->c);
}

void peer_add(void *context) {
  const arrays *const p = (const arrays *)context;
  add<<<blocks(p), BLOCK>>>(p->a, p->b, p->c);
}

void peer_triad(void *context) {
  const arrays *const p = (const arrays *)context;
  triad<<<blocks(p), BLOCK>>>(p->a, p->b, p->c);
}

void peer_dot(void *context) {
  static double *sums;
  if (!sums) require(cudaMallocHost(&sums, DOT_BLOCKS * sizeof *sums));
  arrays *const p = (arrays *)context;
  const int count = p->n < DOT_BLOCKS * DOT_BLOCK ? (int)p->n / DOT_BLOCK : DOT_BLOCKS;
  dot<<<count, DOT_BLOCK>>>((int)p->n, p->a, p->b, sums);
  require(cudaStreamSynchronize(0));
  p->dot = 0;
  for (int block = 0; block < count; block++) p->dot += sums[block];
}
