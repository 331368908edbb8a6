#include "peers.h"

#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <curand.h>
#include <thrust/iterator/counting_iterator.h>

#include <cstdio>
#include <cstdlib>

namespace {

void *workspace;
constexpr size_t workspace_bytes = 16 << 20;
double *pinned_result;
curandGenerator_t generator;
dim3 stencil_block;

void require(int error) {
  if (!error) return;
  fprintf(stderr, "a peer failed with the code %d\n", error);
  exit(1);
}

unsigned blocks(teff_index n, unsigned threads) { return (unsigned)((n + threads - 1) / threads); }

__global__ void triad(teff_index n, double *__restrict__ a, const double *__restrict__ b,
                      const double *__restrict__ c) {
  const teff_index i = (teff_index)blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) a[i] = b[i] + 0.4 * c[i];
}

__global__ void stencil(int side, double *__restrict__ out, const double *__restrict__ u) {
  const int k = 1 + blockIdx.x * blockDim.x + threadIdx.x, j = 1 + blockIdx.y * blockDim.y + threadIdx.y;
  const int i = 1 + blockIdx.z * blockDim.z + threadIdx.z;
  const teff_index at = ((teff_index)i * side + j) * side + k;
  if (i < side - 1 && j < side - 1 && k < side - 1) out[at] = stencil_at(u, at, side);
}

__global__ void set_one(teff_index n, double *a) {
  if (threadIdx.x < n) a[threadIdx.x] = 1;
}

struct product {
  const double *b, *c;
  __device__ double operator()(int i) const { return b[i] * c[i]; }
};

struct chain {
  teff_index steps;
  __device__ double operator()(int i) const { return expensive_item(i, steps); }
};

struct products {
  const double *b, *c;
  __device__ moments operator()(int i) const { return {b[i] * b[i], b[i] * c[i], c[i] * c[i]}; }
};

struct add_moments {
  __device__ moments operator()(const moments &a, const moments &b) const {
    return {a.xx + b.xx, a.xy + b.xy, a.yy + b.yy};
  }
};

template <class T, class Join, class Item> void reduce(const problem *p, Join join, Item item) {
  size_t bytes = workspace_bytes;
  require(cub::DeviceReduce::TransformReduce(workspace, bytes, thrust::counting_iterator<int>(0), (T *)p->device_result,
                                             (int)p->n, join, item, T{}));
}

void fetch_result(problem *p) {
  require(cudaMemcpy(pinned_result, p->device_result, sizeof(double), cudaMemcpyDeviceToHost));
  p->result.xy = *pinned_result;
}

float stencil_milliseconds(void *context) {
  cudaEvent_t start, stop;
  float elapsed = 0;
  require(cudaEventCreate(&start) || cudaEventCreate(&stop));
  peer_stencil(context);
  require(cudaEventRecord(start));
  for (int repeat = 0; repeat < 5; repeat++) peer_stencil(context);
  require(cudaEventRecord(stop) || cudaEventSynchronize(stop) || cudaEventElapsedTime(&elapsed, start, stop));
  require(cudaEventDestroy(start) || cudaEventDestroy(stop));
  return elapsed;
}

} // namespace

void peer_prepare(void *context) {
  require(cudaDeviceSynchronize());
  require(cudaMalloc(&workspace, workspace_bytes));
  require(cudaMallocHost(&pinned_result, sizeof *pinned_result));
  require(curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_PHILOX4_32_10));

  /* The stencil gets the best of the usual blocks, as its author would give it. */
  const dim3 shapes[] = {{256, 1, 1}, {128, 2, 1}, {64, 4, 1}, {32, 8, 1},
                         {128, 1, 2}, {64, 2, 2},  {32, 4, 2}, {128, 1, 1}};
  dim3 best_shape;
  float best = 1e30f;
  for (const dim3 shape : shapes) {
    stencil_block = shape;
    const float time = stencil_milliseconds(context);
    if (time < best) best = time, best_shape = shape;
  }
  stencil_block = best_shape;
}

void peer_triad(void *context) {
  const problem *const p = (const problem *)context;
  triad<<<blocks(p->n, 256), 256>>>(p->n, p->a, p->b, p->c);
}

void peer_stencil(void *context) {
  const problem *const p = (const problem *)context;
  const dim3 block = stencil_block;
  const dim3 grid(blocks(p->side - 2, block.x), blocks(p->side - 2, block.y), blocks(p->side - 2, block.z));
  stencil<<<grid, block>>>((int)p->side, p->a, p->b);
}

void peer_dot(void *context) {
  const problem *const p = (const problem *)context;
  reduce<double>(p, cuda::std::plus<>{}, product{p->b, p->c});
}

void peer_dot_to_host(void *context) {
  peer_dot(context);
  fetch_result((problem *)context);
}

void peer_expensive_to_host(void *context) {
  problem *const p = (problem *)context;
  reduce<double>(p, cuda::std::plus<>{}, chain{p->steps});
  fetch_result(p);
}

void peer_moments(void *context) {
  const problem *const p = (const problem *)context;
  reduce<moments>(p, add_moments{}, products{p->b, p->c});
}

void peer_scan(void *context) {
  const problem *const p = (const problem *)context;
  size_t bytes = workspace_bytes;
  require(cub::DeviceScan::ExclusiveSum(workspace, bytes, p->b, p->a, (int)p->n));
}

void peer_launch(void *context) {
  const problem *const p = (const problem *)context;
  set_one<<<1, 32>>>(p->n, p->a);
}

void peer_uniform(void *context) {
  const problem *const p = (const problem *)context;
  require(curandGenerateUniformDouble(generator, p->a, (size_t)p->n));
}
