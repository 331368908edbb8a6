/* The applications by hand, in CUDA with CUB and cuRAND's Philox. */
#include "peers.h"

#include <cub/block/block_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <curand_kernel.h>

#include <cstdio>
#include <cstdlib>

#define PEER_FUNCTION __device__ __forceinline__
#include "physics/deviates.h"

namespace {

using peer_rng = curandStatePhilox4_32_10_t;

PEER_FUNCTION peer_rng rng_for(int item, uint64_t offset) {
  peer_rng rng;
  curand_init(2026, item, offset, &rng);
  return rng;
}

PEER_FUNCTION uniform_pair draw(peer_rng *rng) {
  const double2 u = curand_uniform2_double(rng);
  return {u.x, u.y};
}

PEER_FUNCTION void draw_normals(peer_rng *rng, double *normal) {
  for (int k = 0; k < PEER_DATES; k += 2) {
    const double2 pair = curand_normal2_double(rng);
    normal[k] = pair.x, normal[k + 1] = pair.y;
  }
}

PEER_FUNCTION void tally(double *sum, double x) { atomicAdd(sum, x); }

#include "physics/physics.h"

constexpr int threads = 256;
using block_reduce = cub::BlockReduce<double, threads>;

unsigned blocks(int count, int each = threads) { return (count + each - 1) / each; }
__device__ int thread_index() { return blockIdx.x * threads + threadIdx.x; }

void require(cudaError_t error) {
  if (!error) return;
  fprintf(stderr, "a peer failed: %s\n", cudaGetErrorString(error));
  exit(1);
}

/* Two results, their pinned copies, and room for CUB. */
constexpr size_t workspace_bytes = 1 << 20;
double *results, *pinned;
void *workspace;

void clear_results() { require(cudaMemsetAsync(results, 0, 2 * sizeof *results)); }

const double *fetch_results() {
  require(cudaMemcpy(pinned, results, 2 * sizeof *results, cudaMemcpyDeviceToHost));
  return pinned;
}

__device__ void add_over_block(double *total, double value) {
  __shared__ block_reduce::TempStorage room;
  value = block_reduce(room).Sum(value);
  if (threadIdx.x == 0) atomicAdd(total, value);
}

/* Runs the items of a block with tallies in its shared memory, and adds those to the totals. */
template <int bins, int batch, class Item> __device__ void tally_in_block(double *totals, Item item) {
  __shared__ double tallies[bins];
  if (threadIdx.x < bins) tallies[threadIdx.x] = 0;
  __syncthreads();
  for (int n = threadIdx.x; n < batch; n += threads) item(blockIdx.x * batch + n, tallies);
  __syncthreads();
  if (threadIdx.x < bins) atomicAdd(&totals[threadIdx.x], tallies[threadIdx.x]);
}

/* ---- Molecular dynamics ---- */

__global__ void move(peer_fluid f, double *too_far) {
  const int i = thread_index();
  if (i >= f.count) return;
  peer_rng rng = rng_for(i, 4ULL * f.step);
  const float4 n = curand_normal4(&rng);
  if (4 * move_atom(&f, i, {n.x, n.y, n.z}) > f.skin * f.skin) *too_far = 1;
}

__device__ void count_atom(const peer_fluid *f, int i) {
  f->rank[i] = atomicAdd(&f->cell_size[f->cell_of[i] = find_cell(f, i)], 1);
}

template <auto step> __global__ void each_atom(peer_fluid f) {
  if (thread_index() < f.count) step(&f, thread_index());
}

__global__ void kick(peer_fluid f) {
  const int i = thread_index() / ATOM_THREADS, lane = threadIdx.x % ATOM_THREADS;
  if (i >= f.count) return;
  const triple here = position_of(&f, i);
  double x = 0, y = 0, z = 0;
#pragma unroll 4
  for (int k = lane, count = f.neighbour_count[i]; k < count; k += ATOM_THREADS) {
    const triple force = pair_force(&f, here, *neighbour(&f, i, k));
    x += force.x, y += force.y, z += force.z;
  }
  for (int h = ATOM_THREADS / 2; h; h /= 2)
    x += __shfl_xor_sync(~0U, x, h), y += __shfl_xor_sync(~0U, y, h), z += __shfl_xor_sync(~0U, z, h);
  if (lane == 0) kick_atom(&f, i, x, y, z);
}

void move_atoms(peer_fluid *fluid, bool list) {
  const peer_fluid f = *fluid;
  clear_results();
  move<<<blocks(f.count), threads>>>(f, results);
  if (*fetch_results() || list) {
    const int cells = f.cells * f.cells * f.cells;
    size_t bytes = workspace_bytes;
    require(cudaMemsetAsync(f.cell_size, 0, cells * sizeof(int)));
    each_atom<count_atom><<<blocks(f.count), threads>>>(f);
    require(cub::DeviceScan::ExclusiveSum(workspace, bytes, f.cell_size, f.cell_start, cells));
    each_atom<sort_atom><<<blocks(f.count), threads>>>(f);
    each_atom<settle_atom><<<blocks(f.count), threads>>>(f);
    each_atom<list_neighbours><<<blocks(f.count), threads>>>(f);
  }
  kick<<<blocks(f.count * ATOM_THREADS), threads>>>(f);
}

/* ---- The Asian option ---- */

template <bool sobol> __global__ void add_paths(peer_option o, double *sums) {
  peer_rng rng = rng_for(thread_index(), 0);
  const peer_payoffs payoffs = sobol ? sobol_path(&o, thread_index()) : random_path(&o, &rng);
  add_over_block(&sums[0], payoffs.geometric);
  __syncthreads();
  add_over_block(&sums[1], payoffs.arithmetic);
}

peer_payoffs price(const peer_option *o, bool sobol) {
  clear_results();
  (sobol ? add_paths<true> : add_paths<false>)<<<blocks(o->paths), threads>>>(*o, results);
  const double *const sums = fetch_results();
  return {sums[0], sums[1]};
}

/* ---- Neutron transport ---- */

__global__ void follow(peer_slab s) {
  peer_rng rng = rng_for(thread_index(), (uint64_t)s.number << 32);
  tally_in_block<PEER_BINS, NEUTRON_BATCH>(s.births, [&](int, double *births) { follow_neutron(&s, &rng, births); });
}

void follow_neutrons(const peer_slab *s, const alias_column *source, double *births) {
  require(cudaMemcpyAsync(s->source, source, PEER_BINS * sizeof *source, cudaMemcpyHostToDevice));
  require(cudaMemsetAsync(s->births, 0, PEER_BINS * sizeof *births));
  follow<<<blocks(s->neutrons, NEUTRON_BATCH), threads>>>(*s);
  require(cudaMemcpy(births, s->births, PEER_BINS * sizeof *births, cudaMemcpyDeviceToHost));
}

/* ---- Conjugate gradients ---- */

__global__ void multiply(int side, double *__restrict__ q, const double *__restrict__ p, double *pq) {
  add_over_block(pq, multiply_column(side, blockIdx.y, thread_index() / side, thread_index() % side, q, p));
}

constexpr int depth = 8;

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
  if (const int at = thread_index(); at < count) x[at] += alpha * p[at];
}

__global__ void turn(int count, double *__restrict__ p, double beta, const double *__restrict__ r) {
  if (const int at = thread_index(); at < count) p[at] = r[at] + beta * p[at];
}

double iterate(const peer_cube *c, double rr) {
  const int side = c->side, count = (side + 2) * (side + 2) * (side + 2);
  clear_results();
  multiply<<<dim3(blocks(side * side), side / PLANES), threads>>>(side, c->q, c->p, &results[0]);
  const double alpha = rr / fetch_results()[0];
  reduce_residual<<<blocks(count, threads * depth), threads>>>(count, c->r, alpha, c->q, &results[1]);
  const double next = fetch_results()[1];
  advance<<<blocks(count), threads>>>(count, c->x, alpha, c->p);
  turn<<<blocks(count), threads>>>(count, c->p, next / rr, c->r);
  return next;
}

/* ---- The plasma ---- */

__global__ void push(peer_plasma p) {
  tally_in_block<PEER_NODES, ELECTRON_BATCH>(p.density, [&](int i, double *density) { push_run(&p, i, density); });
}

__global__ void solve(peer_plasma p) {
  if (threadIdx.x < 2 * PEER_MODES) find_mode(&p, threadIdx.x);
  if (threadIdx.x == 0) *p.energy = 0;
  __syncthreads();
  add_over_block(p.energy, threadIdx.x < PEER_NODES ? find_field(&p, threadIdx.x) : 0);
}

void push_electrons(const peer_plasma *p) {
  push<<<blocks(p->count, ELECTRON_BATCH), threads>>>(*p);
  solve<<<1, threads>>>(*p);
}

} // namespace

const peer *peer_by_hand(void) {
  static const peer all = {move_atoms, price, follow_neutrons, iterate, push_electrons};
  if (!results) {
    require(cudaMalloc(&results, 2 * sizeof *results));
    require(cudaMallocHost(&pinned, 2 * sizeof *pinned));
    require(cudaMalloc(&workspace, workspace_bytes));
  }
  return &all;
}
