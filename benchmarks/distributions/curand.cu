#include "peers.h"

#include <curand_kernel.h>

#include <cstdio>
#include <cstdlib>

namespace {

void check(cudaError_t error) {
  if (error == cudaSuccess) return;
  std::fprintf(stderr, "cuRAND peer: %s\n", cudaGetErrorString(error));
  std::exit(1);
}

using philox = curandStatePhilox4_32_10_t;
curandStateXORWOW_t *xorwow_states;
curandStateMRG32k3a_t *mrg_states;

constexpr int BLOCK = 256;
unsigned blocks(teff_index items) { return (unsigned)((items + BLOCK - 1) / BLOCK); }
__device__ teff_index item() { return (teff_index)blockIdx.x * BLOCK + threadIdx.x; }

template <class State> __global__ void start(State *states, teff_index items) {
  if (item() < items) curand_init(SEED, item(), 0, &states[item()]);
}

__device__ float total(float v) { return v; }
__device__ float total(float2 v) { return v.x + v.y; }
__device__ float total(float4 v) { return (v.x + v.y) + (v.z + v.w); }
__device__ double total(double v) { return v; }
__device__ double total(double2 v) { return v.x + v.y; }
__device__ unsigned total(unsigned v) { return v; }

template <class State> __device__ void open(State *g, const State *states) { *g = states[item()]; }
template <class State> __device__ void close(const State *g, State *states) { states[item()] = *g; }
__device__ void open(philox *g, const philox *) { curand_init(SEED, item(), 0, g); }
__device__ void close(const philox *, philox *) {}

template <class Draw, class State> __global__ void add_up(State *states, workload work) {
  if (item() >= work.items) return;
  State g;
  open(&g, states);
  decltype(total(Draw::from(&g, work))) sum = 0;
  for (int k = 0; k < VALUES; k += sizeof Draw::from(&g, work) / sizeof sum) sum += total(Draw::from(&g, work));
  close(&g, states);
  work.sums[item()] = sum;
}

} // namespace

#define JOB(name, states, call)                                                                  \
  struct name##_draw {                                                                           \
    template <class State> static __device__ auto from(State *g, workload work) { return call; } \
  };                                                                                             \
  void name(void *context) {                                                                     \
    const workload work = *(workload *)context;                                                  \
    add_up<name##_draw><<<blocks(work.items), BLOCK>>>(states, work);                            \
    check(cudaGetLastError());                                                                   \
  }

JOB(curand_philox_normal_f32, (philox *)nullptr, curand_normal(g))
JOB(curand_philox_normal2_f32, (philox *)nullptr, curand_normal2(g))
JOB(curand_philox_normal4_f32, (philox *)nullptr, curand_normal4(g))
JOB(curand_philox_normal_f64, (philox *)nullptr, curand_normal_double(g))
JOB(curand_philox_normal2_f64, (philox *)nullptr, curand_normal2_double(g))
JOB(curand_philox_poisson, (philox *)nullptr, curand_poisson(g, work.mean))
JOB(curand_xorwow_normal2_f32, xorwow_states, curand_normal2(g))
JOB(curand_xorwow_normal2_f64, xorwow_states, curand_normal2_double(g))
JOB(curand_mrg_normal2_f32, mrg_states, curand_normal2(g))
JOB(curand_mrg_normal2_f64, mrg_states, curand_normal2_double(g))

void curand_start(teff_index items) {
  check(cudaMalloc(&xorwow_states, items * sizeof *xorwow_states));
  check(cudaMalloc(&mrg_states, items * sizeof *mrg_states));
  start<<<blocks(items), BLOCK>>>(xorwow_states, items);
  start<<<blocks(items), BLOCK>>>(mrg_states, items);
  check(cudaDeviceSynchronize());
}

void curand_stop(void) {
  check(cudaFree(xorwow_states));
  check(cudaFree(mrg_states));
}
