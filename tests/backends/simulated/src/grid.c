#include "grid.h"

#include "guard.h"
#include "machine.h"
#include "symbol.h"

#include <fenv.h>
#include <stdlib.h>

enum { MAX_GRID_ROWS = 65535, MAX_BLOCK_DEPTH = 64, MAX_RESIDENT_THREADS = MAX_RESIDENT * 256 };

/* What simFuncSetAttribute has allowed. */
typedef struct allowance {
  sim_kernel *kernel;
  size_t bytes;
  struct allowance *next;
} allowance;

static allowance *allowances;

static allowance *find_allowance(sim_kernel *kernel) {
  allowance *found = allowances;
  while (found && found->kernel != kernel) found = found->next;
  return found;
}

size_t sim_allowed_shared(sim_kernel *kernel) {
  const allowance *const found = find_allowance(kernel);
  return found ? found->bytes : UNASKED_SHARED_BYTES;
}

simError_t simFuncSetAttribute(const void *kernel, int attribute, int value) {
  SIM_LOCK();
  if (!kernel || attribute != simFuncAttributeMaxDynamicSharedMemorySize || value < 0 || value > SHARED_BYTES)
    return simErrorInvalidValue;
  allowance *found = find_allowance(sim_kernel_at(kernel));
  if (!found) {
    if (!(found = malloc(sizeof *found))) return simErrorMemoryAllocation;
    *found = (allowance){sim_kernel_at(kernel), 0, allowances};
    allowances = found;
  }
  found->bytes = (size_t)value;
  return simSuccess;
}

static bool is_legal(sim_dims grid, sim_dims block) {
  const uint64_t threads = (uint64_t)block.x * block.y * block.z;
  return threads > 0 && threads <= MAX_THREADS && block.z <= MAX_BLOCK_DEPTH && grid.x > 0 && grid.y > 0 &&
         grid.z > 0 && grid.x <= INT32_MAX && (uint64_t)grid.x * block.x <= UINT32_MAX && grid.y <= MAX_GRID_ROWS &&
         grid.z <= MAX_GRID_ROWS;
}

simError_t sim_check_launch(const sim_launch *launch) {
  const sim_dims grid = launch->grid, block = launch->block;
  if (!launch->kernel) return simErrorInvalidValue;
  if (is_legal(grid, block) && launch->shared_bytes <= sim_allowed_shared(launch->kernel)) return sim_check_settings();
  return sim_fault("a GPU would refuse %u x %u x %u blocks of %u x %u x %u threads and %zu shared bytes", grid.x,
                   grid.y, grid.z, block.x, block.y, block.z, launch->shared_bytes);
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

simError_t sim_run_launch(const sim_launch *launch, void **arguments, int device) {
  sim_here = (sim_place){.lanes = sim_gpu.lanes, .device = device};
  blockDim = launch->block;
  gridDim = launch->grid;
  sim_gpu.kernel = launch->kernel;
  sim_gpu.arguments = arguments;
  sim_gpu.shared_bytes = launch->shared_bytes;
  number_threads(launch->block);
  order_blocks(launch->grid);
  const simError_t error = start_residents();
  if (error) return error;
  sim_load_symbols(device);
  const int rounding = fegetround(); /* the host's mode does not reach a GPU */
  fesetround(FE_TONEAREST);
  sim_raise_guard(device);
  sim_run_grid();
  sim_lower_guard();
  fesetround(rounding);
  return sim_gpu.failed ? simErrorFault : simSuccess;
}

/* The linker puts this in place of the GPU backend's answer, which is always no. Kernels here run some host code. */
bool sim_in_kernel(void) __asm__("__wrap_teff_impl_backend_in_kernel");
bool sim_in_kernel(void) { return sim_here.turn != 0; }
