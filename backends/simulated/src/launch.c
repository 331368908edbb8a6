/* The simulated device: its settings, its faults, and laying out a grid. One grid runs at a time. */
#include "machine.h"

#include <fenv.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_GRID_ROWS = 65535, MAX_BLOCK_DEPTH = 64, MAX_RESIDENT_THREADS = MAX_RESIDENT * 256 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static _Thread_local char fault[256];

simError_t sim_fault(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(fault, sizeof fault, format, arguments);
  va_end(arguments);
  return simErrorFault;
}

const char *simGetErrorString(simError_t error) {
  static const char *const texts[] = {"no error", "invalid argument", "out of memory", "no device", "not ready"};
  return error == simErrorFault ? fault : texts[error];
}

simError_t simSetDevice(int device) {
  const char *const lanes = getenv("TEFF_SIMULATED_LANES"), *const seed = getenv("TEFF_SIMULATED_SEED");
  if (device != 0) return simErrorInvalidValue;
  if (lanes && strcmp(lanes, "32") != 0 && strcmp(lanes, "64") != 0)
    return sim_fault("TEFF_SIMULATED_LANES is '%s'; set it to 32 or 64", lanes);
  if (seed && (!*seed || seed[strspn(seed, "0123456789")]))
    return sim_fault("TEFF_SIMULATED_SEED is '%s'; set it to a whole number", seed);
  sim_gpu.lanes = lanes && strcmp(lanes, "64") == 0 ? 64 : 32;
  sim_gpu.random = (seed ? (uint64_t)strtoull(seed, NULL, 10) : 0) * 0x9E3779B97F4A7C15u + (uint64_t)sim_gpu.lanes;
  return simSuccess;
}

/* A small GPU, so that small tests fill it. */
simError_t simGetDeviceProperties(simDeviceProp *properties, int device) {
  *properties = (simDeviceProp){"a simulation", 4, sim_gpu.lanes, MAX_THREADS, 1 << 20, (size_t)4 << 30};
  return device ? simErrorInvalidValue : simSuccess;
}

simError_t simGetSymbolAddress(void **address, const void *handle) {
  *address = (void *)handle;
  return simSuccess;
}

/* Every kernel is taken to need as many registers as the hungriest may. */
simError_t simFuncGetAttributes(simFuncAttributes *attributes, const void *kernel) {
  attributes->maxThreadsPerBlock = MAX_THREADS / 2;
  return kernel ? simSuccess : simErrorInvalidValue;
}

/* Whether both vendors allow it. */
static bool is_legal(sim_dims grid, sim_dims block, size_t shared_bytes) {
  const uint64_t threads = (uint64_t)block.x * block.y * block.z;
  return threads > 0 && threads <= MAX_THREADS && block.z <= MAX_BLOCK_DEPTH && grid.x > 0 && grid.y > 0 &&
         grid.z > 0 && grid.x <= INT32_MAX && (uint64_t)grid.x * block.x <= UINT32_MAX && grid.y <= MAX_GRID_ROWS &&
         grid.z <= MAX_GRID_ROWS && shared_bytes <= SHARED_BYTES;
}

static bool coprime(uint64_t a, uint64_t b) { return b ? coprime(b, a % b) : a == 1; }

static void number_threads(sim_dims block) {
  sim_dims *next = sim_gpu.thread_index;
  for (uint32_t z = 0; z < block.z; z++)
    for (uint32_t y = 0; y < block.y; y++)
      for (uint32_t x = 0; x < block.x; x++) *next++ = (sim_dims){x, y, z};
  sim_gpu.threads = block.x * block.y * block.z;
  sim_gpu.waves = ((int)sim_gpu.threads - 1) / sim_gpu.lanes + 1;
}

static void order_blocks(sim_dims grid) {
  sim_gpu.blocks = sim_gpu.unstarted = sim_gpu.unfinished = (uint64_t)grid.x * grid.y * grid.z;
  sim_gpu.next_block = sim_random() % sim_gpu.blocks;
  sim_gpu.block_step = sim_random() % sim_gpu.blocks;
  while (!coprime(sim_gpu.blocks, sim_gpu.block_step)) sim_gpu.block_step++;
}

/* Mostly a few, whose stacks stay in the cache. Now and then a short grid gets a crowd. */
static int choose_residents(void) {
  const uint32_t random = sim_random() >> 16;
  if (random % 4 || sim_gpu.blocks > 1024) return 1 + (int)(random / 4 % 3);
  return sim_gpu.threads > 256 ? (int)(MAX_RESIDENT_THREADS / sim_gpu.threads) : MAX_RESIDENT;
}

static simError_t start_residents(void) {
  sim_gpu.ready = 0;
  for (int slot = 0, residents = choose_residents(); slot < residents && sim_gpu.unstarted; slot++) {
    sim_block **const block = &sim_gpu.resident[slot];
    if (!*block && (*block = aligned_alloc(_Alignof(sim_block), sizeof **block)))
      for (int wave = 0; wave < MAX_WAVES; wave++) (*block)->wave[wave].has_shuffled = true;
    if (!*block) return simErrorMemoryAllocation;
    (*block)->slot = slot;
    sim_start_block(*block);
  }
  return simSuccess;
}

simError_t simLaunchKernel(sim_kernel *kernel, sim_dims grid, sim_dims block, void **arguments, size_t shared_bytes) {
  if (!is_legal(grid, block, shared_bytes))
    return sim_fault("a GPU would refuse %u x %u x %u blocks of %u x %u x %u threads and %zu shared bytes", grid.x,
                     grid.y, grid.z, block.x, block.y, block.z, shared_bytes);
  pthread_mutex_lock(&lock);
  sim_here = (sim_place){.block_size = block, .grid_size = grid, .lanes = sim_gpu.lanes};
  sim_gpu.kernel = kernel;
  sim_gpu.arguments = arguments;
  sim_gpu.shared_bytes = shared_bytes;
  number_threads(block);
  order_blocks(grid);
  simError_t error = start_residents();
  if (!error) {
    const int rounding = fegetround(); /* the host's mode does not reach a GPU */
    fesetround(FE_TONEAREST);
    sim_run_grid();
    fesetround(rounding);
    if (sim_gpu.failed) error = simErrorFault;
  }
  pthread_mutex_unlock(&lock);
  return error;
}

/* The linker puts this in place of the GPU backend's answer, which is always no. Kernels here run some host code. */
bool sim_in_kernel(void) __asm__("__wrap_teff_impl_backend_in_kernel");
bool sim_in_kernel(void) { return sim_here.turn != 0; }
