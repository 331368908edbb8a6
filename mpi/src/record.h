/* What an exchange remembers from its start until MPI has done with it. */
#ifndef TEFF_MPI_SRC_RECORD_H
#define TEFF_MPI_SRC_RECORD_H

#include "wire.h"

#include <teff/core/backend.h>
#include <teff/core/loan.h>
#include <teff/core/pack.h>

enum { SHORT_BYTES = 384 };

/* What the two ends of a transfer tell each other about their views. */
typedef struct {
  int32_t rank; /* 0 if the call failed at that end, which then sends and receives no data */
  teff_layout order;
  uint64_t size;
  teff_index extent[TEFF_IMPL_MAX_RANK];
} mpi_shape;

/* The order may differ. */
static inline bool shapes_match(const mpi_shape *a, const mpi_shape *b) {
  bool match = a->rank > 0 && a->rank == b->rank && a->size == b->size;
  for (int d = 0; match && d < a->rank; d++) match = a->extent[d] == b->extent[d];
  return match;
}

typedef struct {
  void *memory;
  teff_space space;
  teff_impl_loan *loan; /* NULL if the memory is in a header */
} buffer;

/* It is small, so that for most views it fits in a cache line with MPI's envelope. */
typedef struct {
  int16_t tag; /* that the sender's data has, or that the receiver has asked for; or NO_TAG */
  union {
    int16_t name;     /* the sender's, for its shape */
    int16_t blocking; /* the receiver will settle this transfer before it does anything else */
  };
  uint32_t unsettled; /* among the receiver's earlier transfers */
  mpi_shape shape;
  _Alignas(16) char data[SHORT_BYTES];
} header;

typedef struct transfer {
  int peer, wire_peer; /* both may be MPI_PROC_NULL */
  mpi_link *link;      /* and then this is NULL */
  uint64_t number;     /* of the earlier transfers between the same two ends */
  teff_impl_view_tag tag;
  teff_impl_packable view;
  MPI_Request telling, hearing, data;
  bool queued; /* for a mailbox, which has not yet given it a header */
  struct transfer *next_queued;
  bool direct; /* the view's own memory stands for the buffer */
  buffer buffer;
  uint64_t serial; /* of the allocation that a split exchange goes on using, or 0 */
  teff_status status;
  header mine, theirs;
} transfer;

struct mpi_transfers {
  mpi_transfers *next; /* in the wire's lingering ones, or its spares */
  mpi_transfers *next_unsettled;
  mpi_wire *wire;
  const char *call;
  teff_stream *stream; /* the thread's default at the start, or NULL if that failed */
  int device;
  int code;        /* MPI's first failure */
  bool settled;    /* the sender's header has come, and the right receive is posted */
  bool asked;      /* for the data, before that */
  bool given_up;   /* on a partner that is not going to start */
  bool lent;       /* by teff_host_access_begin */
  bool unrecorded; /* the record is on a stack, and cannot linger */
  void *discarded;
  transfer out, in;
};

static inline mpi_deed their_deed(const mpi_transfers *e, const transfer *t) {
  return t == &e->in ? DEED_SEND : DEED_RECEIVE;
}

static inline bool is_short(const transfer *t) { return t->view.bytes <= SHORT_BYTES; }

static inline void *memory_of(const transfer *t) { return t->direct ? t->view.data : t->buffer.memory; }
static inline bool ends_match(const transfer *t) { return shapes_match(&t->mine.shape, &t->theirs.shape); }

static inline void note(mpi_transfers *e, int code) {
  if (!e->code) e->code = code;
}

static inline void receive(mpi_transfers *e, void *memory, size_t bytes, int tag) {
  note(e, teff_impl_mpi_receive(e->wire, memory, bytes, e->in.wire_peer, tag, &e->in.data));
}

static inline bool is_done(mpi_transfers *e, MPI_Request *request) {
  return *request == MPI_REQUEST_NULL || has_ended(request, &e->code);
}

static inline uint64_t serial_of(const void *pointer) {
  teff_impl_allocation owner;
  return teff_impl_find_allocation(pointer, &owner) ? owner.serial : 0;
}

/* A record for one exchange, or NULL, with no report, if there is no memory. It is started or put back. */
mpi_transfers *teff_impl_mpi_take_record(mpi_wire *wire);
void teff_impl_mpi_put_back(mpi_transfers *e);

/* Waits for the stream, after a failure too, as the buffers go back to the pool as idle. */
teff_status teff_impl_mpi_complete(const mpi_transfers *e, teff_impl_stream *stream, teff_status status);

/* The start's. If that has been destroyed it has no work left, so another of its device will do. */
teff_status teff_impl_mpi_find_stream(const mpi_transfers *e, teff_impl_stream **stream);

/* The space of the buffer that the transfer would use. */
teff_space teff_impl_mpi_buffer_space(const mpi_wire *wire, const transfer *t);

/* Has the transfer go through a buffer, in place of its view's own memory. MPI may have one in TEFF_DEVICE only after a
   wait for the stream. */
teff_status teff_impl_mpi_use_buffer(const mpi_transfers *e, transfer *t, teff_impl_stream *stream);

/* headers.c. Telling sends `t->mine`, with that much short data. Hearing asks for `t->theirs`, which comes later. */
void teff_impl_mpi_tell(mpi_transfers *e, transfer *t, size_t data_bytes);
void teff_impl_mpi_hear(mpi_transfers *e, transfer *t);
bool teff_impl_mpi_has_heard(mpi_transfers *e, transfer *t);

#endif
