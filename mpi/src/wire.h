/* A communicator that Teff's messages travel on, and what this rank knows of each of the others on it. */
#ifndef TEFF_MPI_SRC_WIRE_H
#define TEFF_MPI_SRC_WIRE_H

#include <teff/mpi.h>

#include <stdatomic.h>

/* Overrides what MPI says of GPU memory. */
#define AWARE_VARIABLE "TEFF_MPI_GPU_AWARE"

/* What one rank may wait for another to do: start a send, start a receive, or take a step of a collective. */
typedef enum { DEED_SEND, DEED_RECEIVE, DEED_REDUCE, DEED_MEET, DEEDS } mpi_deed;

/* Tags count down from MPI's last, and stay in the upper half of its range. A deed's message has the deed's number. */
enum { TAG_WATCH = DEEDS, TAG_UNUSED, TAG_PLAIN, TAG_NAMED, TAGS = 32767 / 2 };

/* Besides those that ranks agree on when they copy a communicator. */
enum { UNKNOWN_WIRE, WORLD_WIRE };

typedef struct mpi_names mpi_names;
typedef struct mpi_transfers mpi_transfers;
typedef struct mpi_mailbox mpi_mailbox;

/* The mailboxes for the headers of one deed, or NULL, and the queue of transfers that wait for one. */
typedef struct {
  mpi_mailbox *inbox, *outbox;
  struct transfer *first, *last;
} mpi_mail_link;

typedef struct {
  uint64_t done[DEEDS], awaited[DEEDS]; /* by this rank for the other; and by the other, in collectives */
  uint64_t settled;                     /* receives whose headers have been acted on */
  uint64_t acknowledged;                /* the other's latest `settled` */
  mpi_names *names;                     /* NULL until a long transfer */
  mpi_mail_link mail[DEED_RECEIVE + 1];
  struct {
    uint64_t count[DEEDS]; /* of the deed that the other rank is not going to do, or 0 */
    uint64_t refusals;     /* its wire's */
    bool finalized;
  } denial; /* under the watch's lock */
} mpi_link;

typedef struct mpi_wire {
  struct mpi_wire *next;
  MPI_Comm comm;
  uint64_t id;      /* the same on all of its ranks */
  bool owned;       /* a private copy, and not the user's own */
  bool threaded;    /* other threads may call MPI while one waits */
  atomic_int users; /* contexts, exchanges under way, and the watch */
  int rank, size, last_tag;
  teff_space device_buffers; /* where device data is packed or staged */
  uint64_t refusals;         /* exchanges that were refused before they could take their turn */
  mpi_transfers *unsettled, **last_unsettled, *lingering, *spares;
  mpi_link links[];
} mpi_wire;

/* NULL, with no report, if there is no memory. The caller is its one user. */
mpi_wire *teff_impl_mpi_make_wire(MPI_Comm comm, bool owned, uint64_t id, bool threaded);
void teff_impl_mpi_leave_wire(mpi_wire *wire);

/* All of this process's wires. The lock guards the list, and the watch. Its holder reports no error. */
mpi_wire *teff_impl_mpi_first_wire(void);
void teff_impl_mpi_lock(void);
void teff_impl_mpi_unlock(void);

/* The same process's rank in `to`, or MPI_UNDEFINED. */
int teff_impl_mpi_translate(MPI_Comm from, int rank, MPI_Comm to);
void teff_impl_mpi_translate_all(MPI_Comm from, int count, const int *ranks, MPI_Comm to, int *translated);

/* False if some process was spawned or connected, and is not in this MPI_COMM_WORLD. */
bool teff_impl_mpi_is_in_world(MPI_Comm comm);

/* Turns what an MPI function returned into a status, and reports a failure. */
teff_status teff_impl_mpi_status(const char *call, int code);

/* Ends all ranks, for an error that has been reported, and has left MPI with `what`, which cannot be withdrawn. */
void teff_impl_mpi_cannot_return(const char *call, const char *what);

static inline teff_status out_of_memory(const char *call) {
  return teff_impl_error(TEFF_ERROR_MEMORY, "%s: out of memory", call);
}

/* Whether the request has completed or failed. Sets *code if that is 0. */
static inline bool has_ended(MPI_Request *request, int *code) {
  int done = 0;
  const int failure = MPI_Test(request, &done, MPI_STATUS_IGNORE);
  if (!*code) *code = failure;
  return done || failure;
}

/* MPI_Isend and MPI_Irecv for any number of bytes. */
int teff_impl_mpi_send(const mpi_wire *wire, const void *data, size_t bytes, int to, int tag, MPI_Request *request);
int teff_impl_mpi_receive(const mpi_wire *wire, void *data, size_t bytes, int from, int tag, MPI_Request *request);

/* Withdraws a receive, and is false if its message had come. */
bool teff_impl_mpi_cancel(MPI_Request *request);

#endif
