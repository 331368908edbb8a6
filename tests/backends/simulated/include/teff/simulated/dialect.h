/* The words that CUDA and HIP add to C++, as far as backends/gpu/ uses them. */
#ifndef TEFF_SIMULATED_DIALECT_H
#define TEFF_SIMULATED_DIALECT_H

#include <teff/simulated/thread.h>

#include <string.h>

// NOLINTBEGIN(bugprone-reserved-identifier)
#define __global__
#define __device__
#define __host__
#define __forceinline__ inline
#define __launch_bounds__(...)

#define threadIdx (sim_here.thread)
#define blockIdx (sim_here.block)

#define SIM_SITE(line) SIM_SITE_(line)
#define SIM_SITE_(line) __FILE__ ":" #line
#define __syncthreads() ((void)sim_barrier(false, SIM_SITE(__LINE__)))
#define __syncthreads_or(vote) sim_barrier(vote, SIM_SITE(__LINE__))

struct dim3 : sim_dims {
  dim3(uint32_t x = 1, uint32_t y = 1, uint32_t z = 1) : sim_dims{x, y, z} {}
};

struct alignas(16) uint4 {
  uint32_t x, y, z, w;
};

template <class T> static inline T min(T a, T b) { return b < a ? b : a; }
template <class T> static inline T max(T a, T b) { return a < b ? b : a; }
static inline int __ffs(int word) { return __builtin_ffs(word); }
static inline uint32_t __umulhi(uint32_t a, uint32_t b) { return (uint32_t)((uint64_t)a * b >> 32); }

/* HIP's shuffles, which span the whole wavefront unless they are told otherwise. */
static inline uint32_t __shfl(uint32_t word, int source, int width = sim_here.lanes) {
  return sim_shuffle(word, (sim_here.lane & -width) + (source & (width - 1)), width);
}

static inline uint32_t __shfl_down(uint32_t word, unsigned distance, int width = sim_here.lanes) {
  const int lane = sim_here.lane, source = lane + (int)distance;
  return sim_shuffle(word, (source & -width) == (lane & -width) ? source : lane, width);
}

/* Counts down the thread's turn. False in host code. */
static inline bool sim_step(void) {
  if (sim_here.turn == 1)
    sim_give_way();
  else if (sim_here.turn)
    sim_here.turn--;
  else
    return false;
  return true;
}

static inline void __threadfence(void) {
  if (!sim_step()) __atomic_thread_fence(__ATOMIC_SEQ_CST);
}

static inline void __threadfence_system(void) { __threadfence(); }
// NOLINTEND(bugprone-reserved-identifier)

/* One simulated thread runs at a time, so only a kernel file's host code needs the processor's atomics. */
template <class T, class Next> static inline T sim_update(T *cell, Next next) {
  T held, updated;
  if (sim_step()) {
    held = *(volatile T *)cell;
    *(volatile T *)cell = next(held);
    return held;
  }
  __atomic_load(cell, &held, __ATOMIC_RELAXED);
  do updated = next(held);
  while (!__atomic_compare_exchange(cell, &held, &updated, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED));
  return held;
}

/* Each width has the faults of the vendor that has it: NVIDIA flushes subnormals in a float's atomic addition, and AMD
   drops the atomics that PCIe lacks. */
static inline bool sim_is_like_amd(void) { return sim_here.turn && sim_here.lanes == 64; }
static inline bool sim_is_dropped(const void *cell) { return sim_is_like_amd() && simIsAcrossBus(cell); }
static inline float sim_flushed(float x) {
  return sim_here.turn && !sim_is_like_amd() && x * 0x1p126f < 1 && x * 0x1p126f > -1 ? 0 : x;
}

#define SIM_ATOMIC(name, dropped, next)                                                           \
  template <class T> static inline T name(T *cell, decltype(T()) v) {                             \
    return sim_update(cell, [=]([[maybe_unused]] T held) -> T { return dropped ? held : next; }); \
  }

SIM_ATOMIC(atomicAdd, false, held + v)
SIM_ATOMIC(atomicAnd, sim_is_dropped(cell), (held & v))
SIM_ATOMIC(atomicOr, sim_is_dropped(cell), held | v)
SIM_ATOMIC(atomicXor, sim_is_dropped(cell), held ^ v)
SIM_ATOMIC(atomicMin, sim_is_dropped(cell), min(held, v))
SIM_ATOMIC(atomicMax, sim_is_dropped(cell), max(held, v))
SIM_ATOMIC(atomicExch, false, v)
SIM_ATOMIC(atomicInc, sim_is_dropped(cell), held >= v ? 0 : held + 1)

static inline float atomicAdd(float *cell, float v) {
  return sim_update(
      cell, [=](float held) { return sim_is_dropped(cell) ? held : sim_flushed(sim_flushed(held) + sim_flushed(v)); });
}

static inline double atomicAdd(double *cell, double v) {
  return sim_update(cell, [=](double held) { return sim_is_dropped(cell) ? held : held + v; });
}

template <class T> static inline T atomicCAS(T *cell, T expected, T v) {
  return sim_update(cell, [=](T held) { return held == expected ? v : held; });
}

#endif
