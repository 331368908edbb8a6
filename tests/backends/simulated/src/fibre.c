#define _GNU_SOURCE
#include "fibre.h"

#include <stdbool.h>
#include <stddef.h>
#include <sys/mman.h>
#include <ucontext.h>

enum { STACK_BYTES = 128 * 1024, GUARD_BYTES = 4096 };

#ifdef __x86_64__
/* swapcontext makes a system call for the signal mask, which would be most of a simulation's time. */
typedef void *context;

enum { SAVED_REGISTERS = 6 };

__attribute__((naked, noinline)) static void swap(__attribute__((unused)) context *from,
                                                  __attribute__((unused)) context *to) {
  __asm__("push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15\n"
          "mov %rsp, (%rdi); mov (%rsi), %rsp\n"
          "pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp; ret");
}

/* The first swap pops the registers and then returns into `body`, with the stack aligned as by a call. */
static void prepare(context *first, char *bottom, size_t bytes, void (*body)(void)) {
  void (**const top)(void) = (void (**)(void))(void *)(bottom + bytes);
  top[-1] = NULL;
  top[-2] = body;
  *first = top - 2 - SAVED_REGISTERS;
}
#else
typedef ucontext_t context;

static void swap(context *from, context *to) { swapcontext(from, to); }

static void prepare(context *first, char *bottom, size_t bytes, void (*body)(void)) {
  getcontext(first);
  first->uc_stack = (stack_t){.ss_sp = bottom, .ss_size = bytes};
  first->uc_link = NULL;
  makecontext(first, body, 0);
}
#endif

/* It lies just above its stack. */
struct sim_fibre {
  context saved;
  sim_fibre *next_idle, *older;
  char *bottom;
  bool used;
};

sim_fibre sim_host_fibre;
static sim_fibre *idle, *newest;

static sim_fibre *map_fibre(void) {
  static size_t count;
  char *const start = mmap(NULL, GUARD_BYTES + STACK_BYTES, PROT_READ | PROT_WRITE,
                           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  if (start == MAP_FAILED || mprotect(start, GUARD_BYTES, PROT_NONE)) return NULL;
  /* Staggered, or every stack's top would fall in the same sets of the cache. */
  const size_t stagger = count++ * 11 % 48 * 64, own = (sizeof(sim_fibre) + 63) / 64 * 64;
  sim_fibre *const fibre = (sim_fibre *)(void *)(start + GUARD_BYTES + STACK_BYTES - own - stagger);
  fibre->bottom = start + GUARD_BYTES;
  fibre->older = newest;
  return newest = fibre;
}

sim_fibre *sim_take_fibre(void (*body)(void)) {
  sim_fibre *const fibre = idle ? idle : map_fibre();
  if (!fibre) return NULL;
  idle = fibre->next_idle;
  if (!fibre->used) prepare(&fibre->saved, fibre->bottom, (size_t)((char *)fibre - fibre->bottom), body);
  fibre->used = true;
  return fibre;
}

void sim_return_fibre(sim_fibre *fibre) {
  fibre->next_idle = idle;
  idle = fibre;
}

void sim_reset_fibres(void) {
  idle = NULL;
  for (sim_fibre *fibre = newest; fibre; fibre = fibre->older) {
    fibre->used = false;
    sim_return_fibre(fibre);
  }
}

void sim_switch_fibres(sim_fibre *from, sim_fibre *to) { swap(&from->saved, &to->saved); }
