/* What Teff keeps about a user's communicator. */
#ifndef TEFF_MPI_SRC_CONTEXT_H
#define TEFF_MPI_SRC_CONTEXT_H

#include "wire.h"

#include <teff/core/step.h>

/* The status of `work`, which traces and profiles show as one step. */
#define MESSAGE_STEP(call, work) \
  TEFF_IMPL_STEP_OF(TEFF_IMPL_STEP_MESSAGE, call, NULL, (teff_impl_mpi_relax(), teff_impl_mpi_end_relaxing(work)))

/* Any call to a GPU-aware MPI may advance an earlier exchange, and wait for a stream of its own, which a capture
   forbids. These allow that while the default stream is captured. The second returns its argument. */
void teff_impl_mpi_relax(void);
teff_status teff_impl_mpi_end_relaxing(teff_status status);

typedef struct {
  int size;
  mpi_wire *own;   /* a private copy, from the first collective call on */
  mpi_wire *wire;  /* for exchanges; NULL until it is needed */
  int *wire_ranks; /* NULL if they are the communicator's own */
} mpi_context;

teff_status teff_impl_mpi_check_running(const char *call);

/* Checks that MPI is running and that the communicator will do. It does not communicate. */
teff_status teff_impl_mpi_context(const char *call, MPI_Comm comm, mpi_context **context);

/* The same, but collective, and it gives the context its own copy. That is made on all ranks or on none. */
teff_status teff_impl_mpi_collective_context(const char *call, MPI_Comm comm, mpi_context **context);

/* Gives the context a wire: its own from teff_mpi_init, or else MPI_COMM_WORLD's, or else the communicator itself. */
teff_status teff_impl_mpi_connect(const char *call, MPI_Comm comm, mpi_context *context);

/* Has the context's exchanges use its own copy. */
void teff_impl_mpi_use_own_wire(MPI_Comm comm, mpi_context *context);

/* NULL before teff_mpi_init(MPI_COMM_WORLD). */
mpi_wire *teff_impl_mpi_world_wire(void);

#endif
