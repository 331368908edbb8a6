/* What Teff keeps about a communicator, and the plumbing that its reductions and exchanges share. */
#ifndef TEFF_MPI_SRC_CONTEXT_H
#define TEFF_MPI_SRC_CONTEXT_H

#include <teff/core/step.h>
#include <teff/mpi.h>

#include <stdatomic.h>

/* The status of `work`, which traces and profiles show as one step. */
#define MESSAGE_STEP(call, work) TEFF_IMPL_STEP_OF(TEFF_IMPL_STEP_MESSAGE, call, NULL, work)

typedef struct {
  uint32_t sent, received;
} mpi_counts;

/* The communicator that exchanges travel on. Several of the user's may share one. */
typedef struct {
  MPI_Comm comm;
  bool owned;       /* a private copy, and not the user's own */
  atomic_int users; /* contexts, and exchanges under way */
  int rank, last_tag;
  bool gpu_aware;
  teff_space device_buffers; /* where device data is packed or staged */
  mpi_counts *counts;        /* of the exchanges started with each rank */
  teff_mpi_exchange *active, *spare;
} mpi_wire;

typedef struct {
  int rank, size;
  MPI_Comm collective; /* a private copy, from the first reduction on */
  mpi_wire *wire;      /* NULL until it is needed */
  int *wire_ranks;     /* NULL if they are the communicator's own */
} mpi_context;

/* Checks that MPI is running and that the communicator will do. It does not communicate. */
teff_status teff_impl_mpi_context(const char *call, MPI_Comm comm, mpi_context **context);

/* Gives the context a wire: its own from teff_mpi_init, or else MPI_COMM_WORLD's, or else the communicator itself. */
teff_status teff_impl_mpi_connect(const char *call, MPI_Comm comm, mpi_context *context);

/* Collective. Gives the context a wire of its own, if it has none. */
teff_status teff_impl_mpi_own_wire(const char *call, MPI_Comm comm, mpi_context *context);

void teff_impl_mpi_leave_wire(mpi_wire *wire);
void teff_impl_mpi_free_exchanges(teff_mpi_exchange *list);

/* Collective. The copy returns its errors. */
teff_status teff_impl_mpi_copy_comm(const char *call, MPI_Comm comm, MPI_Comm *copy);

/* Turns what an MPI function returned into a status, and reports a failure. */
teff_status teff_impl_mpi_status(const char *call, int code);

/* MPI_Isend and MPI_Irecv for any number of bytes. */
int teff_impl_mpi_send(const void *data, size_t bytes, int to, int tag, MPI_Comm comm, MPI_Request *request);
int teff_impl_mpi_receive(void *data, size_t bytes, int from, int tag, MPI_Comm comm, MPI_Request *request);

#endif
