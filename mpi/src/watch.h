/* Waiting for another rank, but not for one that provably never comes. */
#ifndef TEFF_MPI_SRC_WATCH_H
#define TEFF_MPI_SRC_WATCH_H

#include "wire.h"

typedef struct {
  const char *call;
  mpi_wire *wire;
  mpi_deed deed;
  uint64_t count;      /* of such deeds that the peer must have done for this rank; 0 if it has only to run */
  int wire_peer, peer; /* the second is the user's name for it */
  double seconds;      /* after which the request is left pending; 0 for no limit */
} mpi_need;

/* Completes the request, and sets *code if that is 0. If the need cannot be met it reports why, and leaves the request
   pending. */
teff_status teff_impl_mpi_await(const mpi_need *need, MPI_Request *request, int *code);

/* The same for anything else. `is_met` is called again and again, and must let MPI make progress. */
teff_status teff_impl_mpi_await_that(const mpi_need *need, bool (*is_met)(void *), void *subject);

/* The wire over all of MPI_COMM_WORLD's processes on which ranks ask about each other, or NULL. All of them set it in
   one collective call, and close it in MPI_Finalize. */
mpi_wire *teff_impl_mpi_watch(void);
void teff_impl_mpi_open_watch(mpi_wire *wire);
void teff_impl_mpi_close_watch(void);

/* Tells those of the two `peers` that are ranks of `comm` that this rank's next transfers with them may not come. */
void teff_impl_mpi_announce_refusal(mpi_wire *wire, MPI_Comm comm, const int peers[2]);

/* collective.c */

typedef struct {
  void *data;
  size_t bytes;
  int peer; /* may be MPI_PROC_NULL */
} mpi_parcel;

/* One step of a reduction. It gives MPI's code, or ends all ranks if the sender is not going to come. */
int teff_impl_mpi_trade(const char *call, mpi_wire *wire, mpi_parcel out, mpi_parcel in);

/* A barrier, for going into one of MPI's collectives only with all ranks. Without the watch it does nothing. */
teff_status teff_impl_mpi_meet(const char *call, MPI_Comm comm);

#endif
