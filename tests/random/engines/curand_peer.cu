#include "curand_peer.h"

#include <curand_kernel.h>

template <class State> static __device__ void begin(State *state, start s, unsigned i, void *) {
  curand_init(s.seed, s.first_subsequence + i, s.offset + i, state);
}

static __device__ void begin(curandStateSobol32_t *state, start s, unsigned i, void *vectors) {
  curand_init(static_cast<curandDirectionVectors32_t *>(vectors)[i], static_cast<unsigned>(s.offset + i), state);
}

static __device__ void begin(curandStateSobol64_t *state, start s, unsigned i, void *vectors) {
  curand_init(static_cast<curandDirectionVectors64_t *>(vectors)[i], s.offset + i, state);
}

template <class State> static __device__ void draw_wide(State *, round_of_draws *) {}

static __device__ void draw_wide(curandStatePhilox4_32_10_t *state, round_of_draws *out) {
  const float4 four = curand_uniform4(state);
  const double2 two = curand_uniform2_double(state);
  *out = {out->integer, out->f32, out->f64, {four.x, four.y, four.z, four.w}, {two.x, two.y}};
}

template <class State, class Count> static __global__ void draw(start s, void *vectors, round_of_draws *rounds) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= ITEMS) return;
  State state;
  begin(&state, s, i, vectors);
  for (int n = 0; n < ROUNDS; ++n) {
    round_of_draws *out = &rounds[i * ROUNDS + n];
    out->integer = curand(&state);
    out->f32 = curand_uniform(&state);
    out->f64 = curand_uniform_double(&state);
    draw_wide(&state, out);
    if (n == 0) skipahead(static_cast<Count>(s.skip), &state);
  }
}

template <class State, class Count = unsigned long long>
static bool launch(start s, round_of_draws *rounds, const void *host_vectors = nullptr, size_t bytes = 0) {
  void *vectors = nullptr;
  if (bytes && (cudaMalloc(&vectors, bytes) || cudaMemcpy(vectors, host_vectors, bytes, cudaMemcpyHostToDevice)))
    return false;
  draw<State, Count><<<(ITEMS + 127) / 128, 128>>>(s, vectors, rounds);
  return !cudaGetLastError() && !cudaDeviceSynchronize() && !cudaFree(vectors);
}

bool draw_with_curand(teff_engine engine, start s, round_of_draws *rounds) {
  curandDirectionVectors32_t *narrow;
  curandDirectionVectors64_t *wide;
  switch (engine) {
  case TEFF_PHILOX4X32_10_CURAND: return launch<curandStatePhilox4_32_10_t>(s, rounds);
  case TEFF_XORWOW_CURAND: return launch<curandStateXORWOW_t>(s, rounds);
  case TEFF_MRG32K3A_CURAND: return launch<curandStateMRG32k3a_t>(s, rounds);
  case TEFF_SOBOL32_CURAND:
    return !curandGetDirectionVectors32(&narrow, CURAND_DIRECTION_VECTORS_32_JOEKUO6) &&
           launch<curandStateSobol32_t, unsigned>(s, rounds, narrow, ITEMS * sizeof *narrow);
  default:
    return !curandGetDirectionVectors64(&wide, CURAND_DIRECTION_VECTORS_64_JOEKUO6) &&
           launch<curandStateSobol64_t>(s, rounds, wide, ITEMS * sizeof *wide);
  }
}
