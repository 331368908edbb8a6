/* cuRAND's device API, used as its manual shows: states in an array, copied to registers for the loop. */
#include "job.h"

#include <curand_kernel.h>

#include <cstdio>
#include <cstdlib>
#include <type_traits>

enum { BLOCK = 256 };

static void require(int status) {
  if (status == 0) return;
  fprintf(stderr, "CUDA or cuRAND failed with the status %d\n", status);
  exit(EXIT_FAILURE);
}

static unsigned blocks(const job &j) { return static_cast<unsigned>(j.items / BLOCK); }

template <draw_kind kind, class State> static __device__ double add_up(State *state, int draws) {
  float narrow = 0;
  double wide = 0;
  if constexpr (kind == SINGLE_F32) {
    for (int n = 0; n < draws; ++n) narrow += curand_uniform(state);
  } else if constexpr (kind == SINGLE_F64) {
    for (int n = 0; n < draws; ++n) wide += curand_uniform_double(state);
  } else if constexpr (kind == FOUR_F32) {
    for (int n = 0; n < draws; n += 4) {
      const float4 u = curand_uniform4(state);
      narrow += u.x + u.y + u.z + u.w;
    }
  } else {
    for (int n = 0; n < draws; n += 2) {
      const double2 u = curand_uniform2_double(state);
      wide += u.x + u.y;
    }
  }
  return narrow + wide;
}

template <class State> static __global__ void start(State *states) {
  const unsigned i = blockIdx.x * BLOCK + threadIdx.x;
  State state;
  curand_init(SEED, i, 0, &state);
  states[i] = state;
}

template <class State, draw_kind kind> static __global__ void draw(State *states, int draws, double *sums) {
  const unsigned i = blockIdx.x * BLOCK + threadIdx.x;
  State state = states[i];
  sums[i] = add_up<kind>(&state, draws);
  states[i] = state;
}

template <class State, class Vectors, draw_kind kind>
static __global__ void draw_points(Vectors *vectors, int draws, double *sums) {
  const unsigned i = blockIdx.x * BLOCK + threadIdx.x;
  State state;
  curand_init(vectors[i / ITEMS_PER_DIMENSION], i % ITEMS_PER_DIMENSION * draws, &state);
  sums[i] = add_up<kind>(&state, draws);
}

/* Calls `use` with the job's states as their own type. */
template <class Use> static void with_states(const job &j, Use use) {
  if (teff_impl_is_philox(j.engine)) use(static_cast<curandStatePhilox4_32_10_t *>(j.peer_states));
  if (teff_impl_is_xorwow(j.engine)) use(static_cast<curandStateXORWOW_t *>(j.peer_states));
  if (teff_impl_is_mrg(j.engine)) use(static_cast<curandStateMRG32k3a_t *>(j.peer_states));
  require(cudaGetLastError());
}

template <class Vectors>
static void upload_vectors(job &j, curandStatus_t (*get)(Vectors **, curandDirectionVectorSet_t),
                           curandDirectionVectorSet_t set) {
  Vectors *vectors;
  const size_t bytes = j.items / ITEMS_PER_DIMENSION * sizeof *vectors;
  require(get(&vectors, set));
  require(cudaMalloc(&j.peer_states, bytes));
  require(cudaMemcpy(j.peer_states, vectors, bytes, cudaMemcpyHostToDevice));
}

void peer_start(void *context) {
  const job &j = *static_cast<job *>(context);
  with_states(j, [&](auto *states) { start<<<blocks(j), BLOCK>>>(states); });
}

void peer_create(void *context) {
  job &j = *static_cast<job *>(context);
  if (j.engine == TEFF_SOBOL32_CURAND)
    upload_vectors(j, curandGetDirectionVectors32, CURAND_DIRECTION_VECTORS_32_JOEKUO6);
  if (j.engine == TEFF_SOBOL64_CURAND)
    upload_vectors(j, curandGetDirectionVectors64, CURAND_DIRECTION_VECTORS_64_JOEKUO6);
  with_states(j, [&](auto *states) { require(cudaMalloc(&j.peer_states, j.items * sizeof *states)); });
  peer_start(&j);
  require(cudaDeviceSynchronize());
}

void peer_destroy(void *context) { require(cudaFree(static_cast<job *>(context)->peer_states)); }

void peer_create_and_destroy(void *context) {
  job j = *static_cast<job *>(context);
  peer_create(&j);
  peer_destroy(&j);
}

template <class State, draw_kind kind> static void launch(const job &j, State *states) {
  draw<State, kind><<<blocks(j), BLOCK>>>(states, j.draws, j.sums);
}

template <draw_kind kind, class State, class Vectors> static void launch_points(const job &j) {
  draw_points<State, Vectors, kind><<<blocks(j), BLOCK>>>(static_cast<Vectors *>(j.peer_states), j.draws, j.sums);
}

template <draw_kind kind> static void launch_single(const job &j) {
  if (j.engine == TEFF_SOBOL32_CURAND) launch_points<kind, curandStateSobol32_t, curandDirectionVectors32_t>(j);
  if (j.engine == TEFF_SOBOL64_CURAND) launch_points<kind, curandStateSobol64_t, curandDirectionVectors64_t>(j);
  with_states(j, [&](auto *states) { launch<std::remove_pointer_t<decltype(states)>, kind>(j, states); });
}

void peer_draw(void *context) {
  using Philox = curandStatePhilox4_32_10_t;
  const job &j = *static_cast<job *>(context);
  switch (j.kind) {
  case SINGLE_F32: return launch_single<SINGLE_F32>(j);
  case SINGLE_F64: return launch_single<SINGLE_F64>(j);
  case FOUR_F32: return launch<Philox, FOUR_F32>(j, static_cast<Philox *>(j.peer_states));
  case TWO_F64: return launch<Philox, TWO_F64>(j, static_cast<Philox *>(j.peer_states));
  }
}
