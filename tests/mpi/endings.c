/* Rank 0 fails in a program that links Teff::mpi and never calls it, while the other ranks wait for it. */
#include <teff/core.h>

#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void end_mpi(void) {
  int started = 0, ended = 0;
  MPI_Initialized(&started);
  MPI_Finalized(&ended);
  if (started && !ended) MPI_Finalize();
}

int main(int argc, char **argv) {
  const char *const when = argc > 1 ? argv[1] : "";
  int rank = 0;
  if (!strcmp(when, "before")) teff_init(-1);
  MPI_Init(&argc, &argv);
  atexit(end_mpi);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  if (rank == 0 && !strcmp(when, "running")) {
    printf("last words");
    teff_init(-1);
  }
  if (rank == 0 && !strcmp(when, "pending")) {
    teff_kernel_fail("gave up at", 7);
    return 0;
  }
  MPI_Barrier(MPI_COMM_WORLD);
  MPI_Finalize();
  if (rank == 0 && !strcmp(when, "after")) teff_init(-1);
}
