#define _GNU_SOURCE
#include "guard.h"

#include "allocation.h"
#include "machine.h"

#include <signal.h>
#include <sys/mman.h>

static sim_span closed[SIM_DEVICES];
static bool is_raised;
static struct sigaction usual;

/* A fault of any other kind happens again, and meets the usual handler. */
static void on_fault(int signal, siginfo_t *cause, void *context) {
  (void)context;
  for (int owner = 0; sim_here.turn && owner < SIM_DEVICES; owner++)
    if ((uintptr_t)cause->si_addr - (uintptr_t)closed[owner].start < closed[owner].bytes)
      sim_abandon(sim_fault("wrong device: a kernel on device %d touched %p, in the memory of device %d",
                            sim_here.device, cause->si_addr, owner));
  sigaction(signal, &usual, NULL);
}

static void protect(int access) {
  for (int owner = 0; owner < SIM_DEVICES; owner++)
    if (closed[owner].bytes) mprotect(closed[owner].start, closed[owner].bytes, access);
}

/* It costs nothing while only one device has been used. */
void sim_raise_guard(int device) {
  is_raised = false;
  for (int owner = 0; owner < SIM_DEVICES; owner++) {
    closed[owner] = owner == device ? (sim_span){NULL, 0} : sim_device_span(owner);
    is_raised |= closed[owner].bytes > 0;
  }
  if (!is_raised) return;
  /* The handler does not return from a grid that it drops, so it must leave the signal unblocked. */
  sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO | SA_NODEFER}, &usual);
  protect(PROT_NONE);
}

void sim_lower_guard(void) {
  if (!is_raised) return;
  protect(PROT_READ | PROT_WRITE);
  sigaction(SIGSEGV, &usual, NULL);
}
