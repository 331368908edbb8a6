/* A kernel file that finds MPI only through its C compiler. It needs no GPU unless it is given an argument. */
#include <teff/teff.h>

#include <mpi.h>
#include <stdio.h>

TEFF_KERNEL void greet(teff_index i) { printf("item %d\n", (int)i); }

int main(int argc, char **argv) {
  (void)argv;
  if (argc > 1) teff_parallel_for(greet, teff_range(0, 1));
  int version = 0, subversion = 0;
  return MPI_Get_version(&version, &subversion) != MPI_SUCCESS || printf("MPI %d\n", version) < 0;
}
