#include <teff/mpi.h>
#include <teff/teff.h>

#include <stdio.h>

/* The suite runs the component. Here it need only link and load. */
teff_status (*volatile start)(MPI_Comm) = teff_mpi_init;

int main(void) { return !start || puts(TEFF_VERSION_STRING) < 0; }
