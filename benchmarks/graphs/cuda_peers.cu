#include "peers.h"

#include <cstdint>
#include <cstdio>
#include <cstdlib>

namespace {

constexpr int threads = 256;

cudaGraphExec_t captured;

void require(cudaError_t error) {
  if (!error) return;
  fprintf(stderr, "a peer failed: %s\n", cudaGetErrorString(error));
  exit(1);
}

/* By default the pool returns its memory at each wait, and has to map it again. */
cudaStream_t start() {
  int device = 0;
  cudaMemPool_t pool;
  uint64_t keep_all = UINT64_MAX;
  require(cudaGetDevice(&device));
  require(cudaDeviceGetDefaultMemPool(&pool, device));
  require(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &keep_all));
  cudaStream_t made;
  require(cudaStreamCreateWithFlags(&made, cudaStreamNonBlocking));
  return made;
}

cudaStream_t stream() {
  static const cudaStream_t only = start();
  return only;
}

unsigned blocks(teff_index count) { return (unsigned)((count + threads - 1) / threads); }

__global__ void approach(int count, double *__restrict__ y, double weight, const double *__restrict__ x) {
  const int i = blockIdx.x * threads + threadIdx.x;
  if (i < count) y[i] += weight * (x[i] - y[i]);
}

__global__ void number(int count, double *x) {
  const int i = blockIdx.x * threads + threadIdx.x;
  if (i < count) x[i] = i;
}

} // namespace

void peer_step(const chain *c) {
  for (int k = 0; k < KERNELS; k++) {
    double *const y = c->arrays[(k + 1) % ARRAYS], *const x = c->arrays[k % ARRAYS];
    approach<<<blocks(c->count), threads, 0, stream()>>>((int)c->count, y, c->weights[k], x);
  }
  require(cudaGetLastError());
}

void peer_capture_step(const chain *c) {
  if (captured) require(cudaGraphExecDestroy(captured));
  cudaGraph_t graph;
  require(cudaStreamBeginCapture(stream(), cudaStreamCaptureModeThreadLocal));
  peer_step(c);
  require(cudaStreamEndCapture(stream(), &graph));
  require(cudaGraphInstantiateWithFlags(&captured, graph, 0));
  require(cudaGraphDestroy(graph));
}

void peer_replay_step(void) { require(cudaGraphLaunch(captured, stream())); }

double *peer_take(teff_index count) {
  double *x = nullptr;
  require(cudaMallocAsync(&x, (size_t)count * sizeof *x, stream()));
  return x;
}

void peer_write(double *x, teff_index count) { number<<<blocks(count), threads, 0, stream()>>>((int)count, x); }

void peer_give(double *x) { require(cudaFreeAsync(x, stream())); }
