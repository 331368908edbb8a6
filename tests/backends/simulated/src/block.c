/* A block's life, its shared memory, and the places where its threads meet. */
#include "machine.h"

#include <string.h>

static void forget_shuffles(sim_wave *wave) {
  for (int level = 0; level < WIDTHS; level++) memset(wave->shuffles[level].made, 0, sizeof wave->shuffles->made);
  memset(wave->awaiting, 0, sizeof wave->awaiting);
  wave->has_shuffled = false;
}

void sim_start_block(sim_block *block) {
  const uint64_t number = sim_gpu.next_block, rows = number / gridDim.x;
  sim_gpu.next_block = (number + sim_gpu.block_step) % sim_gpu.blocks;
  sim_gpu.unstarted--;
  block->index = (sim_dims){(uint32_t)(number % gridDim.x), (uint32_t)(rows % gridDim.y), (uint32_t)(rows / gridDim.y)};
  block->ready = block->finished = block->at_barrier = 0;
  block->votes = false;
  block->variables = 0;
  block->shared_bytes = sim_gpu.shared_bytes;
  memset(block->shared, POISON, block->shared_bytes);
  for (int w = 0; w < sim_gpu.waves; w++) {
    sim_wave *const wave = &block->wave[w];
    if (wave->has_shuffled) forget_shuffles(wave);
    wave->block = block;
    wave->number = w;
    wave->started = wave->ready = 0;
    memset(wave->at_part_barrier, 0, sizeof wave->at_part_barrier);
    wave->present = sim_first_bits(sim_gpu.threads - (uint32_t)(w * sim_gpu.lanes));
    wave->present &= sim_first_bits((uint32_t)sim_gpu.lanes);
    sim_make_ready(wave, wave->present);
  }
}

/* A shuffle waits only for its source, so a lane that stayed away may show no sooner than this. */
static void check_shuffles(const sim_wave *wave, int level) {
  const uint32_t *const made = wave->shuffles[level].made;
  for (int lane = 0; wave->has_shuffled && lane < sim_gpu.lanes; lane++) {
    const int width = 1 << level, next = (lane & -width) + ((lane + 1) & (width - 1));
    const int first = wave->number * sim_gpu.lanes;
    if (made[lane] && made[lane] != made[next])
      sim_abandon(sim_fault("divergent shuffle: in block %u, thread %d took part in %u and thread %d in %u",
                            sim_here.block.x, first + lane, made[lane], first + next, made[next]));
  }
}

static _Noreturn void refuse_leaver(const char *site) {
  sim_abandon(sim_fault("divergent barrier: part of block %u has ended, and part waits at %s", sim_here.block.x, site));
}

void sim_finish_thread(void) {
  sim_block *const block = sim_gpu.wave->block;
  sim_gpu.pauses = 0;
  if (block->at_barrier) refuse_leaver(block->barrier_site);
  if (++block->finished < sim_gpu.threads) return;
  for (int number = 0; number < sim_gpu.waves; number++)
    for (int level = 1; level < WIDTHS; level++) check_shuffles(&block->wave[number], level);
  sim_gpu.unfinished--;
  if (sim_gpu.unstarted) sim_start_block(block);
}

bool sim_barrier(bool vote, const char *site) {
  sim_block *const block = sim_gpu.wave->block;
  if (block->finished) refuse_leaver(site);
  if (block->at_barrier && site != block->barrier_site && strcmp(site, block->barrier_site) != 0)
    sim_abandon(sim_fault("divergent barrier: block %u waits both at %s and at %s", sim_here.block.x, site,
                          block->barrier_site));
  block->barrier_site = site;
  block->votes |= vote;
  const bool opens = ++block->at_barrier == sim_gpu.threads;
  if (opens) {
    /* The verdict stands until the next barrier opens, by when every thread has read it. */
    block->verdict = block->votes;
    block->votes = false;
    block->at_barrier = sim_gpu.pauses = 0;
    for (int number = 0; number < sim_gpu.waves; number++)
      sim_make_ready(&block->wave[number], block->wave[number].present);
  }
  sim_wait(opens);
  return block->verdict;
}

void sim_part_barrier(int width) {
  if (width == 1) return;
  sim_wave *const wave = sim_gpu.wave;
  const uint64_t part = sim_first_bits((uint32_t)width) << (sim_here.lane & -width);
  uint64_t *const arrived = &wave->at_part_barrier[__builtin_ctz((unsigned)width)];
  *arrived |= (uint64_t)1 << sim_here.lane;
  if ((*arrived & part) == part) {
    *arrived &= ~part;
    sim_make_ready(wave, part);
  }
  sim_wait(false);
}

uint32_t sim_shuffle(uint32_t word, int source, int width) {
  sim_wave *const wave = sim_gpu.wave;
  const int lane = sim_here.lane;
  sim_shuffles *const shuffles = &wave->shuffles[__builtin_ctz((unsigned)width)];
  const uint32_t done = shuffles->made[lane];
  if (done % KEPT_SHUFFLES == 0) {
    wave->has_shuffled = true;
    if (done) sim_part_barrier(width); /* the old words must have been read */
  }
  uint32_t *const words = shuffles->words[done % KEPT_SHUFFLES];
  words[lane] = word;
  shuffles->made[lane] = done + 1;
  if (wave->awaiting[lane]) {
    sim_make_ready(wave, wave->awaiting[lane]);
    wave->awaiting[lane] = 0;
  }
  while (shuffles->made[source] <= done) {
    wave->awaiting[source] |= (uint64_t)1 << lane;
    sim_wait_for(source);
  }
  return words[source];
}

void *sim_shared_variable(const void *key, size_t bytes, size_t alignment) {
  /* Here a kernel file's host code is its device code too, and has no block. */
  static _Alignas(64) char zeros[SHARED_BYTES];
  if (!sim_here.turn) return zeros;
  sim_block *const block = sim_gpu.wave->block;
  for (int n = 0; n < block->variables; n++)
    if (block->key[n] == key) return block->shared + block->offset[n];
  const size_t offset = (block->shared_bytes + alignment - 1) / alignment * alignment;
  const int most = sim_allowed_shared(sim_gpu.kernel) > UNASKED_SHARED_BYTES ? SHARED_BYTES : UNASKED_SHARED_BYTES;
  if (offset + bytes > (size_t)most || block->variables == MAX_VARIABLES)
    sim_abandon(sim_fault("%d shared variables and %zu bytes are over a block's limits of %d and %d",
                          block->variables + 1, offset + bytes, MAX_VARIABLES, most));
  block->key[block->variables] = key;
  block->offset[block->variables++] = offset;
  block->shared_bytes = offset + bytes;
  return memset(block->shared + offset, POISON, bytes);
}

char *sim_launch_shared(void) { return sim_gpu.wave->block->shared; }
