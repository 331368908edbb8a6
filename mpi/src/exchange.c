/* Exchanges of views. Each has a transfer out and a transfer in.

   The two ends of a transfer send each other their shapes, and the data leaves without waiting for an answer, so the
   check costs no round trip. A receiver that is going to wait anyway reads the sender's shape before it asks for the
   data. One that must return at once asks straight away, under a tag that data of another shape does not have. Data
   that does not fit is taken and thrown away, which lets its sender finish. */
#include "context.h"
#include "shape.h"

#include <teff/core/backend.h>
#include <teff/core/box.h>

#include <stdlib.h>
#include <string.h>

/* Larger buffers are not kept for the next exchange. */
#define KEPT_BYTES ((size_t)256 << 20)

/* Two long messages cross up to a third faster if each rank asks for one before it sends the other. So a rank glances
   for its sender's shape first. It cannot wait for it, as that sender may be waiting for this rank's data. */
enum { EAGER_BYTES = 4096, GLANCES = 256 };

typedef struct {
  void *memory;
  size_t bytes;
  teff_space space;
} buffer;

typedef struct {
  int peer, wire_peer; /* both may be MPI_PROC_NULL */
  teff_impl_view_tag tag;
  teff_impl_packable view;
  mpi_shape mine, theirs;
  MPI_Request telling, hearing, data;
  bool direct; /* MPI is given the view's own memory */
  buffer buffer;
} transfer;

struct teff_mpi_exchange {
  teff_mpi_exchange *next;
  mpi_wire *wire; /* NULL in a spare one */
  const char *call;
  teff_status status;
  int code;     /* MPI's first failure */
  bool settled; /* the sender's shape has come, and the right receive is posted */
  bool lent;    /* by teff_host_access_begin */
  void *discarded;
  transfer out, in;
};

static void release(buffer *b) {
  TEFF_IMPL_HOOK(teff_impl_note_release(b->memory));
  if (b->memory) teff_impl_backend_release(b->memory, b->space);
  *b = (buffer){0};
}

void teff_impl_mpi_free_exchanges(teff_mpi_exchange *list) {
  while (list) {
    teff_mpi_exchange *const next = list->next;
    release(&list->out.buffer);
    release(&list->in.buffer);
    free(list);
    list = next;
  }
}

static bool on_host(const teff_impl_packable *view) { return view->space == TEFF_HOST || view->space == TEFF_PINNED; }

static teff_status reserve(const teff_mpi_exchange *e, transfer *t) {
  const teff_space space = on_host(&t->view) ? TEFF_HOST : e->wire->device_buffers;
  if (t->buffer.bytes >= t->view.bytes && t->buffer.space == space) return TEFF_OK;
  release(&t->buffer);
  const size_t bytes = teff_impl_round_up(t->view.bytes, TEFF_IMPL_ALIGNMENT);
  void *memory = NULL;
  const teff_status status = teff_impl_backend_allocate(e->call, bytes, space, false, &memory);
  if (status) return status;
  if (!memory) return teff_impl_error(TEFF_ERROR_MEMORY, "%s: out of memory for a buffer of %zu bytes", e->call, bytes);
  TEFF_IMPL_HOOK(teff_impl_note_allocation(memory, (teff_index)bytes, 1, space));
  t->buffer = (buffer){memory, bytes, space};
  return TEFF_OK;
}

static void *memory_of(const transfer *t) { return t->direct ? t->view.data : t->buffer.memory; }

static void note(teff_mpi_exchange *e, int code) {
  if (!e->code) e->code = code;
}

static teff_status wait_for_stream(const char *call) {
  const teff_status status = teff_impl_backend_fence_stream(call, NULL);
  return status ? status : teff_impl_take_failure(call);
}

static void reset(transfer *t, const mpi_context *context, int peer, teff_impl_view_ref view) {
  t->peer = peer;
  t->wire_peer = peer != MPI_PROC_NULL && context->wire_ranks ? context->wire_ranks[peer] : peer;
  t->tag = *teff_impl_tag_of(view);
  t->view.data = NULL;
  t->view.bytes = 0;
  t->mine = t->theirs = (mpi_shape){0};
  t->telling = t->hearing = t->data = MPI_REQUEST_NULL;
  t->direct = true;
}

static teff_status examine(const teff_mpi_exchange *e, transfer *t, teff_impl_view_ref view) {
  if (t->peer == MPI_PROC_NULL) return TEFF_OK;
  const teff_status status = teff_impl_make_packable(e->call, view, t == &e->in, &t->view);
  if (!status) t->direct = t->view.dense && (on_host(&t->view) || e->wire->gpu_aware);
  return status;
}

/* For dense views. */
static bool overlap(const teff_impl_packable *a, const teff_impl_packable *b) {
  return a->bytes && b->bytes && (uintptr_t)a->data < (uintptr_t)b->data + b->bytes &&
         (uintptr_t)b->data < (uintptr_t)a->data + a->bytes;
}

/* Checks the views, and leaves what is to be sent where MPI can read it. */
static teff_status prepare(teff_mpi_exchange *e, teff_impl_view_ref sent, teff_impl_view_ref received) {
  transfer *const out = &e->out, *const in = &e->in;
  teff_status status = teff_impl_start(e->call);
  if (!status) status = examine(e, out, sent);
  if (!status) status = examine(e, in, received);
  if (status) return status;
  /* A receive into a buffer is unpacked only once the send is over. */
  if (out->direct && in->direct && overlap(&out->view, &in->view)) out->direct = false;
  if (!in->direct) status = reserve(e, in);
  if (!status && !out->direct) status = reserve(e, out);
  if (!status && !out->direct) status = teff_impl_pack(e->call, &out->view, out->buffer.memory, out->buffer.space);
  return status ? status : wait_for_stream(e->call);
}

static void receive(teff_mpi_exchange *e, void *memory, size_t bytes, int tag) {
  note(e, teff_impl_mpi_receive(memory, bytes, e->in.wire_peer, tag, e->wire->comm, &e->in.data));
}

static void tell(teff_mpi_exchange *e, transfer *t, int tag) {
  const size_t bytes = offsetof(mpi_shape, extent) + (size_t)t->mine.rank * sizeof(teff_index);
  note(e, teff_impl_mpi_send(&t->mine, bytes, t->wire_peer, e->wire->last_tag - tag, e->wire->comm, &t->telling));
}

static void hear(teff_mpi_exchange *e, transfer *t, int tag) {
  const mpi_wire *const wire = e->wire;
  note(e, teff_impl_mpi_receive(&t->theirs, sizeof t->theirs, t->wire_peer, wire->last_tag - tag, wire->comm,
                                &t->hearing));
}

/* Once the sender's shape is here. */
static void settle(teff_mpi_exchange *e) {
  transfer *const in = &e->in;
  const size_t bytes = teff_impl_mpi_shape_bytes(&in->theirs);
  e->settled = true;
  if (in->data != MPI_REQUEST_NULL) {
    if (in->mine.tag == in->theirs.tag && bytes > 0) return;
    note(e, MPI_Cancel(&in->data));
    note(e, MPI_Wait(&in->data, MPI_STATUS_IGNORE)); // NOLINT(clang-analyzer-optin.mpi.MPI-Checker): posted earlier
  }
  if (bytes == 0) return;
  const bool fits = teff_impl_mpi_shapes_match(&in->mine, &in->theirs);
  if (fits && in->direct && in->mine.order != in->theirs.order) {
    in->direct = false;
    e->status = reserve(e, in);
  }
  if (fits && !e->status) {
    receive(e, memory_of(in), bytes, in->theirs.tag);
  } else {
    e->discarded = malloc(bytes); /* failing that, MPI truncates the message */
    receive(e, e->discarded, e->discarded ? bytes : 0, in->theirs.tag);
  }
}

static bool test(teff_mpi_exchange *e, MPI_Request *request) {
  int done = 0;
  const int code = MPI_Test(request, &done, MPI_STATUS_IGNORE);
  note(e, code);
  return done || code;
}

/* An exchange that has failed here still trades shapes, so that its partners do not wait for it. */
static void post(teff_mpi_exchange *e, bool ask_for_data) {
  transfer *const out = &e->out, *const in = &e->in;
  mpi_wire *const wire = e->wire;
  const bool sends = out->peer != MPI_PROC_NULL, receives = in->peer != MPI_PROC_NULL;
  const uint32_t sent = sends ? wire->counts[out->wire_peer].sent++ : 0;
  const uint32_t received = receives ? wire->counts[in->wire_peer].received++ : 0;
  e->settled = !receives;
  e->lent = !e->status;
  if (e->lent) {
    teff_host_access_begin(out->view.data);
    teff_host_access_begin(in->view.data);
    TEFF_IMPL_HOOK(teff_impl_trace_receiving(in->view.data, 1));
    if (sends) teff_impl_mpi_make_shape(&out->mine, &out->view, sent, wire->last_tag);
    if (receives) teff_impl_mpi_make_shape(&in->mine, &in->view, received, wire->last_tag);
  }
  const size_t out_bytes = teff_impl_mpi_shape_bytes(&out->mine), in_bytes = teff_impl_mpi_shape_bytes(&in->mine);

  if (sends) tell(e, out, SENDER_TAG);
  if (receives) hear(e, in, SENDER_TAG);
  if (ask_for_data && in_bytes) {
    receive(e, memory_of(in), in_bytes, in->mine.tag);
  } else if (out_bytes && in_bytes > EAGER_BYTES) {
    for (int glance = 0; glance < GLANCES && !e->settled; glance++)
      if (test(e, &in->hearing)) settle(e);
  }
  if (out_bytes)
    note(e, teff_impl_mpi_send(memory_of(out), out_bytes, out->wire_peer, out->mine.tag, wire->comm, &out->data));
  if (sends) hear(e, out, RECEIVER_TAG);
  if (receives) tell(e, in, RECEIVER_TAG);
}

/* Partners may finish their exchanges in another order, so a wait settles all of this rank's as it goes. */
static void wait_for(teff_mpi_exchange *e, MPI_Request *request) {
  for (bool unsettled = true; unsettled && *request != MPI_REQUEST_NULL;) {
    unsettled = false;
    for (teff_mpi_exchange *other = e->wire->active; other; other = other->next) {
      if (other == e || other->settled) continue;
      if (test(other, &other->in.hearing)) settle(other);
      unsettled |= !other->settled;
    }
    if (unsettled && test(e, request)) return;
    if (!unsettled) note(e, MPI_Wait(request, MPI_STATUS_IGNORE)); // NOLINT(clang-analyzer-optin.mpi.MPI-Checker)
  }
}

static teff_status judge(const teff_mpi_exchange *e, transfer *t) {
  if (t->peer == MPI_PROC_NULL || teff_impl_mpi_shapes_match(&t->mine, &t->theirs)) return TEFF_OK;
  t->tag.label[sizeof t->tag.label - 1] = '\0';
  return teff_impl_mpi_report_mismatch(e->call, t->tag.label, &t->mine, &t->theirs, t->peer, t == &e->out);
}

static teff_status deliver(teff_mpi_exchange *e) {
  transfer *const in = &e->in;
  if (e->status) return e->status;
  if (e->code) return teff_impl_mpi_status(e->call, e->code);
  const teff_status sent = judge(e, &e->out);
  teff_status status = judge(e, in);
  if (!status && !in->direct) {
    status = teff_impl_unpack(e->call, &in->view, in->buffer.memory, in->buffer.space, (teff_layout)in->theirs.order);
    if (!status) status = wait_for_stream(e->call);
  }
  return status ? status : sent;
}

static void retire(teff_mpi_exchange *e) {
  mpi_wire *const wire = e->wire;
  teff_mpi_exchange **link = &wire->active;
  while (*link != e) link = &(*link)->next;
  *link = e->next;
  free(e->discarded);
  if (e->out.buffer.bytes > KEPT_BYTES) release(&e->out.buffer);
  if (e->in.buffer.bytes > KEPT_BYTES) release(&e->in.buffer);
  e->wire = NULL;
  e->next = wire->spare;
  wire->spare = e;
  teff_impl_mpi_leave_wire(wire);
}

static teff_status finish(teff_mpi_exchange *e) {
  wait_for(e, &e->in.hearing);
  if (!e->settled) settle(e);
  MPI_Request *const requests[] = {&e->in.data, &e->in.telling, &e->out.telling, &e->out.hearing, &e->out.data};
  for (size_t r = 0; r < sizeof requests / sizeof *requests; r++) wait_for(e, requests[r]);
  if (e->lent) {
    teff_host_access_end(e->out.view.data);
    teff_host_access_end(e->in.view.data);
    TEFF_IMPL_HOOK(teff_impl_trace_receiving(e->in.view.data, -1));
  }
  const teff_status status = deliver(e);
  retire(e);
  return status;
}

static teff_status check_rank(const char *call, const char *role, int rank, int size) {
  if (rank == MPI_PROC_NULL || (rank >= 0 && rank < size)) return TEFF_OK;
  return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: cannot %s rank %d: give 0 to %d, or MPI_PROC_NULL", call, role, rank,
                         size - 1);
}

static teff_status enter(const char *call, MPI_Comm comm, int to, int from, mpi_context **context) {
  teff_status status = teff_impl_mpi_context(call, comm, context);
  if (!status) status = check_rank(call, "send to", to, (*context)->size);
  if (!status) status = check_rank(call, "receive from", from, (*context)->size);
  return status ? status : teff_impl_mpi_connect(call, comm, *context);
}

/* NULL if there is no memory for it. */
static teff_mpi_exchange *start(const char *call, const mpi_context *context, teff_impl_view_ref sent, int to,
                                teff_impl_view_ref received, int from, bool ask_for_data) {
  mpi_wire *const wire = context->wire;
  teff_mpi_exchange *const e = wire->spare ? wire->spare : calloc(1, sizeof *e);
  if (!e) {
    teff_impl_error(TEFF_ERROR_MEMORY, "%s: out of memory", call);
    return NULL;
  }
  wire->spare = e->next;
  e->next = wire->active;
  wire->active = e;
  atomic_fetch_add(&wire->users, 1);
  e->wire = wire;
  e->call = call;
  e->code = MPI_SUCCESS;
  e->discarded = NULL;
  reset(&e->out, context, to, sent);
  reset(&e->in, context, from, received);
  e->status = prepare(e, sent, received);
  post(e, ask_for_data);
  return e;
}

/* A rank that waits for itself must have started the other half, or start it now. */
static teff_status check_self(const char *call, const mpi_context *context, bool sends, bool receives) {
  const mpi_counts counts = context->wire->counts[context->wire->rank];
  const int32_t excess = (int32_t)(counts.sent - counts.received) + sends - receives;
  if (!(sends && excess > 0) && !(receives && excess < 0)) return TEFF_OK;
  return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: rank %d would wait for ever to %s itself", call, context->rank,
                         excess > 0 ? "send to" : "receive from");
}

teff_status teff_impl_mpi_sendrecv(teff_impl_view_ref sent, teff_impl_view_ref received, MPI_Comm comm, int to,
                                   int from) {
  static const char call[] = "teff_mpi_sendrecv";
  mpi_context *context = NULL;
  teff_status status = enter(call, comm, to, from, &context);
  if (!status) status = check_self(call, context, to == context->rank, from == context->rank);
  if (status) return status;
  teff_mpi_exchange *e = NULL;
  return MESSAGE_STEP(call,
                      (e = start(call, context, sent, to, received, from, false)) ? finish(e) : TEFF_ERROR_MEMORY);
}

teff_status teff_impl_mpi_sendrecv_start(teff_impl_view_ref sent, teff_impl_view_ref received,
                                         teff_mpi_exchange **exchange, MPI_Comm comm, int to, int from) {
  static const char call[] = "teff_mpi_sendrecv_start";
  if (!exchange) return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the pointer to the exchange is NULL", call);
  *exchange = NULL;
  mpi_context *context = NULL;
  const teff_status status = enter(call, comm, to, from, &context);
  if (status) return status;
  return MESSAGE_STEP(call, (*exchange = start(call, context, sent, to, received, from, true)) ? (*exchange)->status
                                                                                               : TEFF_ERROR_MEMORY);
}

teff_status teff_mpi_sendrecv_finish(teff_mpi_exchange **exchange) {
  if (!exchange) return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the pointer to the exchange is NULL", __func__);
  teff_mpi_exchange *const e = *exchange;
  if (!e) return TEFF_OK;
  int ended = 0;
  MPI_Finalized(&ended);
  if (ended) return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: called after MPI_Finalize", __func__);
  if (!e->wire) return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the exchange is finished already", __func__);
  *exchange = NULL;
  e->call = __func__;
  return MESSAGE_STEP(__func__, finish(e));
}
