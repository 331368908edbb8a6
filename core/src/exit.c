/* Ending a program that has failed. glibc lets an exit handler call exit: the other handlers still run, and the later
   status counts. */
#define _POSIX_C_SOURCE 200809L
#include "process.h"

#include <teff/core/step.h>

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* How long a thread that fails second leaves to the first one's exit handlers, which may be waiting for it. */
enum { PATIENCE_SECONDS = 10 };

static _Atomic(void (*)(int)) end_ranks;
atomic_bool teff_impl_end_is_claimed;
_Thread_local bool teff_impl_ending;

/* MPI's, if the program has it. Every implementation declares these two alike, unlike MPI_Abort. */
int mpi_initialized(int *flag) __asm__("MPI_Initialized") __attribute__((weak));
int mpi_finalized(int *flag) __asm__("MPI_Finalized") __attribute__((weak));

static bool mpi_is_running(void) {
  int started = 0, ended = 0;
  if (mpi_initialized && mpi_finalized && !mpi_initialized(&started)) mpi_finalized(&ended);
  return started && !ended;
}

void teff_impl_end_with(void (*end)(int status)) { atomic_store(&end_ranks, end); }

void teff_impl_end_program(void) {
  if (teff_impl_ending) return;
  teff_impl_ending = true;
  fflush(NULL);
  if (atomic_exchange(&teff_impl_end_is_claimed, true)) {
    sleep(PATIENCE_SECONDS);
    _exit(EXIT_FAILURE);
  }
  if (mpi_is_running()) {
    teff_impl_note_abort();
    void (*const end)(int) = atomic_load(&end_ranks);
    if (end) end(EXIT_FAILURE);
    /* The launcher then ends the other ranks, for which an exit handler's MPI_Finalize would wait. */
    fflush(NULL);
    _exit(EXIT_FAILURE);
  }
  exit(EXIT_FAILURE);
}
