/* Choosing who runs next. A fibre runs one thread after another, and stays with one only if that has to wait. */
#include "machine.h"

#include <stdlib.h>

/* By then any thread that could run has been chosen, however unlucky it is. */
enum { MOST_PAUSES = 1 << 22 };

enum { LONGEST_TURN = 128 };

sim_machine sim_gpu;
__thread sim_place sim_here;
__thread sim_dims blockDim, gridDim;

static sim_fibre *running;

/* A member of a set that is not empty. */
static inline int any_of(uint64_t set, uint32_t random) {
  const uint32_t shift = random % 64;
  return (int)(((uint32_t)__builtin_ctzll(set >> shift | set << (-shift % 64)) + shift) % 64);
}

static void change_wave(bool anywhere) {
  const uint32_t random = sim_random();
  sim_block *block = sim_gpu.wave->block;
  if (anywhere || !block->ready || random >> 30 == 0) {
    if (!sim_gpu.ready)
      sim_abandon(sim_fault("deadlock: every thread that is left waits at a shuffle or a barrier for one that cannot "
                            "come; the last to run was thread %d of block %u",
                            sim_thread_number(), sim_here.block.x));
    block = sim_gpu.resident[any_of(sim_gpu.ready, (random >> 8 & 0xFF) % MAX_RESIDENT)];
  }
  sim_gpu.wave = &block->wave[any_of(block->ready, (random >> 16 & 0xFF) % (uint32_t)sim_gpu.waves)];
}

static inline int choose(bool anywhere) {
  if (anywhere || !sim_gpu.wave->ready) change_wave(anywhere);
  return any_of(sim_gpu.wave->ready, sim_random() >> 16 & (uint32_t)(sim_gpu.lanes - 1));
}

/* Makes a ready lane of sim_gpu.wave the running thread, and tells whether it is yet to start. */
static inline bool take(int lane) {
  sim_wave *const wave = sim_gpu.wave;
  sim_block *const block = wave->block;
  const uint64_t bit = (uint64_t)1 << lane;
  if (!(wave->ready &= ~bit) && !(block->ready &= ~((uint64_t)1 << wave->number)))
    sim_gpu.ready &= ~((uint64_t)1 << block->slot);
  sim_here.lane = lane;
  sim_here.thread = sim_gpu.thread_index[wave->number * sim_gpu.lanes + lane];
  sim_here.block = block->index;
  const bool is_new = !(wave->started & bit);
  wave->started |= bit;
  return is_new;
}

static inline void switch_to(sim_fibre *next) {
  sim_fibre *const own = running;
  running = next;
  if (next != own) sim_switch_fibres(own, next);
}

static void run_threads(void) {
  for (;;) {
    sim_gpu.kernel(sim_gpu.arguments);
    sim_finish_thread();
    if (sim_gpu.unfinished && take(choose(false))) continue;
    sim_return_fibre(running);
    switch_to(sim_gpu.unfinished ? sim_gpu.wave->fibre[sim_here.lane] : &sim_host_fibre);
  }
}

static inline void hand_over(int lane) {
  sim_fibre *const next = take(lane) ? sim_take_fibre(run_threads) : sim_gpu.wave->fibre[lane];
  if (!next) sim_abandon(sim_fault("there is no memory for a simulated thread's stack"));
  switch_to(next);
}

void sim_wait(bool anywhere) {
  sim_gpu.wave->fibre[sim_here.lane] = running;
  hand_over(choose(anywhere));
}

void sim_wait_for(int lane) {
  sim_gpu.wave->fibre[sim_here.lane] = running;
  hand_over(sim_gpu.wave->ready >> lane & 1 ? lane : choose(false));
}

void sim_give_way(void) {
  sim_here.turn = 1 + sim_random() / 256 % LONGEST_TURN;
  sim_make_ready(sim_gpu.wave, (uint64_t)1 << sim_here.lane);
  sim_wait(true);
}

void sim_pause(void) {
  if (++sim_gpu.pauses > MOST_PAUSES)
    sim_abandon(sim_fault("deadlock: thread %d of block %u spins on what no running thread will write, and %llu blocks "
                          "have not started",
                          sim_thread_number(), sim_here.block.x, (unsigned long long)sim_gpu.unstarted));
  sim_give_way();
}

void sim_abandon(simError_t fault) {
  sim_gpu.failed = fault != simSuccess;
  switch_to(&sim_host_fibre);
  abort();
}

void sim_run_grid(void) {
  sim_fibre *const first = sim_take_fibre(run_threads);
  sim_gpu.failed = !first && sim_fault("there is no memory for a simulated thread's stack");
  if (!first) return;
  running = &sim_host_fibre;
  sim_gpu.wave = sim_gpu.resident[0]->wave;
  sim_gpu.pauses = 0;
  sim_here.turn = 1;
  take(choose(true));
  switch_to(first);
  sim_here.turn = 0;
  if (sim_gpu.failed) sim_reset_fibres();
}
