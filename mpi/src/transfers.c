/* As they start, the two ends of a transfer send each other a header with their shapes. Headers pair up in order. The
   sender's says which of these ways its data takes:

   - Short data is inside the header.
   - Data of a shape that the two have traded before leaves at once, under a tag of names.h that the receiver has
     asked for already. The headers then cost no round trip.
   - A sender that is going to wait anyway reads the receiver's header first, and uses the tag that it invites.
   - All other data has the one plain tag, and is asked for in order, as each header is settled. Its receiver may be
     waiting elsewhere, and even for this rank, so it goes from a buffer that can linger after the finish.

   Data that does not fit is taken and thrown away, which lets its sender finish. */
#include "transfers.h"
#include "end.h"
#include "names.h"
#include "record.h"
#include "watch.h"

#include <teff/core/backend.h>
#include <teff/core/step.h>

#include <stdlib.h>
#include <string.h>

static void *memory_of(const transfer *t) { return t->direct ? t->view.data : t->buffer.memory; }
static bool ends_match(const transfer *t) { return teff_impl_mpi_shapes_match(&t->mine.shape, &t->theirs.shape); }

static void note(mpi_transfers *e, int code) {
  if (!e->code) e->code = code;
}

static bool is_done(mpi_transfers *e, MPI_Request *request) {
  if (*request == MPI_REQUEST_NULL) return true;
  int done = 0;
  const int code = MPI_Test(request, &done, MPI_STATUS_IGNORE);
  note(e, code);
  return done || code;
}

static uint64_t serial_of(const void *pointer) {
  teff_impl_allocation owner;
  return teff_impl_find_allocation(pointer, &owner) ? owner.serial : 0;
}

static void reset(transfer *t, mpi_wire *wire, mpi_half half, mpi_deed deed) {
  t->peer = half.peer;
  t->wire_peer = half.wire_peer;
  t->link = half.peer == MPI_PROC_NULL ? NULL : &wire->links[half.wire_peer];
  t->number = t->link ? t->link->done[deed] : 0;
  t->tag = *teff_impl_tag_of(half.view);
  t->tag.label[sizeof t->tag.label - 1] = '\0';
  t->view.data = NULL;
  t->view.bytes = 0;
  t->telling = t->hearing = t->data = MPI_REQUEST_NULL;
  t->direct = true;
  t->serial = 0;
  t->mine.tag = t->theirs.tag = NO_TAG;
  t->mine.name = t->theirs.name = NO_NAME;
  t->mine.shape.rank = t->theirs.shape.rank = 0;
  t->theirs.unsettled = UINT32_MAX;
}

static teff_status examine(const mpi_transfers *e, transfer *t, teff_impl_view_ref view,
                           const teff_impl_stream *stream) {
  if (!t->link) return TEFF_OK;
  teff_status status = teff_impl_make_packable(e->call, view, t == &e->in, &t->view);
  if (!status && t->view.bytes)
    status = teff_impl_check_device(e->call, t == &e->in ? "receive view" : "send view", t->view.device, stream);
  if (status) return status;
  teff_impl_mpi_make_shape(&t->mine.shape, &t->view);
  t->direct = t->view.bytes == 0 || (t->view.dense && teff_impl_mpi_buffer_space(e->wire, t) != TEFF_PINNED);
  if (is_short(t) || teff_impl_mpi_make_names(t->link)) return TEFF_OK;
  return teff_impl_error(TEFF_ERROR_MEMORY, "%s: out of memory", e->call);
}

/* For dense views. */
static bool overlap(const teff_impl_packable *a, const teff_impl_packable *b) {
  return a->bytes && b->bytes && (uintptr_t)a->data < (uintptr_t)b->data + b->bytes &&
         (uintptr_t)b->data < (uintptr_t)a->data + a->bytes;
}

static teff_status pack(mpi_transfers *e, teff_impl_stream *stream) {
  transfer *const out = &e->out;
  const teff_status status = teff_impl_mpi_use_buffer(e, out, stream);
  return status ? status : teff_impl_pack(e->call, &out->view, out->buffer.memory, out->buffer.space, stream);
}

/* Waits after a failure too, as the buffers go back to the pool as idle. */
static teff_status complete(const mpi_transfers *e, teff_impl_stream *stream, teff_status status) {
  if (!status) return teff_impl_wait_for(e->call, stream);
  teff_impl_backend_fence_stream(e->call, stream);
  return status;
}

/* A stream that has been destroyed since the start has no work left, so another of its device will do. */
static teff_status find_stream(const mpi_transfers *e, teff_impl_stream **stream) {
  *stream = teff_impl_find_stream(e->stream);
  return *stream ? TEFF_OK : teff_impl_courier(e->call, e->device, stream);
}

/* Checks the views, chooses the tags, and leaves what is to be sent where MPI can read it. */
static teff_status prepare(mpi_transfers *e, teff_impl_view_ref sent, teff_impl_view_ref received, bool blocking) {
  transfer *const out = &e->out, *const in = &e->in;
  teff_impl_stream *stream = NULL;
  teff_status status = teff_impl_enter_stream(e->call, NULL, &stream);
  if (!status) status = teff_impl_refuse_in_graph(e->call, NULL);
  if (!status) status = examine(e, out, sent, stream);
  if (!status) status = examine(e, in, received, stream);
  if (status) return status;
  e->stream = stream->handle;
  e->device = stream->device;
  if (!is_short(in)) {
    in->mine.tag = teff_impl_mpi_receiving_tag(in->link, in->number, &in->mine.shape);
    if (in->mine.shape.order != in->view.order) in->direct = false;
  }
  if (!is_short(out)) {
    out->mine.tag = teff_impl_mpi_sending_tag(out->link, out->number, &out->mine.shape);
    if (out->mine.tag == NO_TAG && !blocking) out->direct = false;
    /* A receive into a buffer is unpacked only once the send is over. */
    if (out->direct && in->direct && overlap(&out->view, &in->view)) out->direct = false;
  }
  if (!in->direct) status = teff_impl_mpi_use_buffer(e, in, stream);
  if (!status && !out->direct) status = pack(e, stream);
  return complete(e, stream, status);
}

static void receive(mpi_transfers *e, void *memory, size_t bytes, int tag) {
  note(e, teff_impl_mpi_receive(e->wire, memory, bytes, e->in.wire_peer, tag, &e->in.data));
}

static void tell(mpi_transfers *e, transfer *t, mpi_deed deed, size_t data_bytes) {
  const size_t bytes = data_bytes ? offsetof(header, data) + data_bytes
                                  : offsetof(header, shape.extent) + (size_t)t->mine.shape.rank * sizeof(teff_index);
  note(e, teff_impl_mpi_send(e->wire, &t->mine, bytes, t->wire_peer, (int)deed, &t->telling));
}

static void hear(mpi_transfers *e, transfer *t, mpi_deed deed) {
  note(e, teff_impl_mpi_receive(e->wire, &t->theirs, sizeof t->theirs, t->wire_peer, (int)deed, &t->hearing));
}

/* Any wait may come here, when the exchange's stream is busy or being captured, so the buffer is not borrowed on that.
 */
static teff_status turn_to_buffer(mpi_transfers *e) {
  teff_impl_stream *courier = NULL;
  teff_status status = teff_impl_courier(e->call, e->device, &courier);
  if (!status) status = teff_impl_mpi_use_buffer(e, &e->in, courier);
  return status || e->in.buffer.space != TEFF_DEVICE ? status : teff_impl_backend_fence_stream(e->call, courier);
}

/* Once the sender's header is here, and all of its earlier ones are settled. */
static void settle(mpi_transfers *e) {
  transfer *const in = &e->in;
  const header *const theirs = &in->theirs;
  e->settled = true;
  in->link->settled++;
  if (theirs->name != NO_NAME && in->link->names) teff_impl_mpi_learn_name(in->link, theirs->name, &theirs->shape);
  if (e->asked && in->mine.tag == theirs->tag) return;
  if (in->data != MPI_REQUEST_NULL) teff_impl_mpi_cancel(&in->data);
  const bool fits = !in->status && ends_match(in);
  if (fits && in->direct && in->view.bytes && in->view.order != theirs->shape.order) in->status = turn_to_buffer(e);
  if (theirs->tag == NO_TAG) return;
  const size_t bytes = teff_impl_mpi_shape_bytes(&theirs->shape);
  if (fits && !in->status) {
    receive(e, memory_of(in), bytes, theirs->tag);
  } else {
    e->discarded = malloc(bytes); /* failing that, MPI truncates the message */
    receive(e, e->discarded, e->discarded ? bytes : 0, theirs->tag);
  }
}

void teff_impl_mpi_settle(mpi_wire *wire) {
  mpi_transfers **place = &wire->unsettled;
  while (*place) {
    mpi_transfers *const e = *place;
    if (e->in.number != e->in.link->settled || !is_done(e, &e->in.hearing)) {
      place = &e->next_unsettled;
      continue;
    }
    *place = e->next_unsettled;
    if (!*place) wire->last_unsettled = place;
    settle(e);
  }
}

void teff_impl_mpi_settle_all(mpi_wire *wire) {
  for (bool coming = true; coming;) {
    teff_impl_mpi_settle(wire);
    coming = false;
    for (const mpi_transfers *e = wire->unsettled; e; e = e->next_unsettled)
      coming |= e->in.wire_peer != wire->rank || e->in.number < e->in.link->done[DEED_SEND];
  }
}

/* Waits for the other end to start. */
static teff_status await_header(mpi_transfers *e, transfer *t) {
  const mpi_need need = {e->call, e->wire, t == &e->in ? DEED_SEND : DEED_RECEIVE, t->number + 1, t->wire_peer,
                         t->peer, 0};
  const teff_status status = teff_impl_mpi_await(&need, &t->hearing, &e->code);
  e->given_up |= status != TEFF_OK;
  return status;
}

/* For the data of a blocking sender whose receiver may not know its name. */
static teff_status ask_for_tag(mpi_transfers *e) {
  transfer *const out = &e->out;
  teff_status status = await_header(e, out);
  if (status || !ends_match(out)) return status;
  const bool invited = out->theirs.tag != NO_TAG && out->theirs.shape.order == out->view.order;
  if (!invited && !out->theirs.blocking) {
    teff_impl_stream *stream = NULL;
    status = find_stream(e, &stream);
    if (!status) status = complete(e, stream, pack(e, stream));
  }
  if (!status) out->mine.tag = (int16_t)(invited ? out->theirs.tag : TAG_PLAIN);
  return status;
}

static void send_data(mpi_transfers *e) {
  transfer *const out = &e->out;
  const size_t short_bytes = !out->status && is_short(out) ? out->view.bytes : 0;
  if (short_bytes && memory_of(out) != out->mine.data) memcpy(out->mine.data, memory_of(out), short_bytes);
  if (out->status) out->mine.shape.rank = 0;
  if (out->mine.tag != NO_TAG) {
    note(e, teff_impl_mpi_send(e->wire, memory_of(out), out->view.bytes, out->wire_peer, out->mine.tag, &out->data));
    out->mine.name = teff_impl_mpi_give_name(out->link, out->number, &out->mine.shape);
  }
  tell(e, out, DEED_SEND, short_bytes);
}

/* Transfers that have failed here still trade headers, so that their partners do not wait for them. */
static void post(mpi_transfers *e, bool blocking) {
  transfer *const out = &e->out, *const in = &e->in;
  const bool tagless = !out->status && !is_short(out) && out->mine.tag == NO_TAG, asks = tagless && out->direct;
  if (tagless && !asks) out->mine.tag = TAG_PLAIN;
  /* Two long messages cross up to a third faster if each rank asks for one before it sends the other. */
  if (e->asked) receive(e, memory_of(in), in->view.bytes, in->mine.tag);
  if (out->link && !asks) send_data(e);
  if (out->link) {
    out->link->done[DEED_SEND]++;
    hear(e, out, DEED_RECEIVE);
  }
  if (in->link) {
    in->link->done[DEED_RECEIVE]++;
    in->mine.blocking = blocking;
    in->mine.unsettled = (uint32_t)(in->number - in->link->settled);
    tell(e, in, DEED_RECEIVE, 0);
    hear(e, in, DEED_SEND);
    e->next_unsettled = NULL;
    *e->wire->last_unsettled = e;
    e->wire->last_unsettled = &e->next_unsettled;
  }
  if (!asks) return;
  out->status = ask_for_tag(e);
  send_data(e);
}

/* Transfers whose `status` is bad already only take their turns. */
static teff_status start(const char *call, mpi_transfers *e, mpi_half out, mpi_half in, bool blocking,
                         teff_status status) {
  e->call = call;
  e->code = MPI_SUCCESS;
  e->given_up = false;
  e->stream = NULL;
  reset(&e->out, e->wire, out, DEED_SEND);
  reset(&e->in, e->wire, in, DEED_RECEIVE);
  if (!status) status = prepare(e, out.view, in.view, blocking);
  e->out.status = e->in.status = status;
  if (status) {
    e->out.mine.tag = e->in.mine.tag = NO_TAG;
    e->in.mine.shape.rank = 0;
  } else {
    teff_host_access_begin(e->out.view.data);
    teff_host_access_begin(e->in.view.data);
    TEFF_IMPL_HOOK(teff_impl_trace_receiving(e->in.view.data, 1));
  }
  e->lent = !status;
  e->settled = !e->in.link;
  e->asked = e->in.mine.tag != NO_TAG;
  post(e, blocking);
  if (!status && !blocking && e->in.view.bytes) e->in.serial = serial_of(e->in.view.data);
  if (!blocking && e->out.direct && e->out.mine.tag != NO_TAG) e->out.serial = serial_of(e->out.view.data);
  /* So many are under way that data would pile up in MPI, whose searches are linear. */
  mpi_transfers *const oldest = e->wire->unsettled;
  if (!e->asked && !is_short(&e->in) && oldest && is_done(oldest, &oldest->in.hearing)) teff_impl_mpi_settle(e->wire);
  return status;
}

teff_status teff_impl_mpi_start(const char *call, mpi_transfers *e, mpi_half out, mpi_half in, bool blocking) {
  return start(call, e, out, in, blocking, TEFF_OK);
}

static teff_status judge(const mpi_transfers *e, const transfer *t) {
  if (t->status || !t->link || e->code || ends_match(t)) return t->status;
  return teff_impl_mpi_report_mismatch(e->call, t->tag.label, &t->mine.shape, &t->theirs.shape, t->peer, t == &e->out);
}

/* A receive whose sender will not come keeps its turn, and throws away whatever does come in it. */
static void await_sender(mpi_transfers *e) {
  transfer *const in = &e->in;
  const teff_status status = e->given_up && !is_done(e, &in->hearing) ? TEFF_ERROR_ARGUMENT : await_header(e, in);
  if (!status) {
    while (!e->settled) teff_impl_mpi_settle(e->wire); /* earlier headers were matched earlier */
    return;
  }
  in->status = status;
  if (in->data != MPI_REQUEST_NULL && teff_impl_mpi_cancel(&in->data)) e->asked = false;
}

/* Waits for a message whose other end has started, or only for `seconds` if that is not 0. */
static void await_message(mpi_transfers *e, MPI_Request *request, double seconds) {
  if (*request == MPI_REQUEST_NULL) return;
  const mpi_need need = {.call = e->call, .wire = e->wire, .seconds = seconds};
  teff_impl_mpi_await(&need, request, &e->code);
}

static void await_receiver(mpi_transfers *e) {
  transfer *const out = &e->out;
  const bool reads_view = out->direct && !is_done(e, &out->data);
  teff_status status = TEFF_OK;
  if (!is_done(e, &out->hearing)) status = !e->given_up || reads_view ? await_header(e, out) : TEFF_ERROR_ARGUMENT;
  if (!status && out->number > out->link->acknowledged + out->theirs.unsettled)
    out->link->acknowledged = out->number - out->theirs.unsettled;
  if (status && reads_view) teff_impl_mpi_cannot_return(e->call, "a send");
  if (!out->status) out->status = status;
}

static teff_status check_live(const mpi_transfers *e, transfer *t) {
  if (!t->serial || serial_of(t->view.data) == t->serial) return TEFF_OK;
  t->view.data = NULL;
  return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: view \"%s\" was freed during the exchange", e->call, t->tag.label);
}

static teff_status deliver(mpi_transfers *e) {
  transfer *const in = &e->in;
  if (in->view.bytes == 0) return TEFF_OK;
  if (is_short(in) && memory_of(in) != in->theirs.data) memcpy(memory_of(in), in->theirs.data, in->view.bytes);
  if (in->direct) return TEFF_OK;
  teff_impl_stream *stream = NULL;
  const teff_status status = find_stream(e, &stream);
  if (status) return status;
  return complete(
      e, stream,
      teff_impl_unpack(e->call, &in->view, in->buffer.memory, in->buffer.space, in->theirs.shape.order, stream));
}

static bool is_over(mpi_transfers *e) {
  return e->settled && is_done(e, &e->in.data) && is_done(e, &e->in.telling) && is_done(e, &e->out.telling) &&
         is_done(e, &e->out.hearing) && is_done(e, &e->out.data);
}

bool teff_impl_mpi_reap(mpi_wire *wire) {
  bool sending = false;
  for (mpi_transfers **place = &wire->lingering; *place;) {
    mpi_transfers *const e = *place;
    if (is_over(e)) {
      *place = e->next;
      teff_impl_mpi_put_back(e);
    } else {
      sending |= !e->out.status && e->out.data != MPI_REQUEST_NULL;
      place = &e->next;
    }
  }
  return sending;
}

static teff_status finish(const char *call, mpi_transfers *e) {
  transfer *const out = &e->out, *const in = &e->in;
  e->call = call;
  if (in->link) await_sender(e);
  if (out->link) await_receiver(e);
  /* Before the data, as a partner that fails may never take it. */
  teff_status sent = judge(e, out), status = judge(e, in);
  if (!sent) sent = check_live(e, out);
  if (!status) status = check_live(e, in);
  if (e->settled) await_message(e, &in->data, 0);
  if (!e->given_up) await_message(e, &in->telling, 0);
  if (!e->given_up) await_message(e, &out->telling, 0);
  /* On some networks a message stalls while its sender is outside MPI, so one from a buffer gets time to arrive. */
  if (out->direct || !sent) await_message(e, &out->data, out->direct ? 0 : 1e-3 + 1e-8 * (double)out->view.bytes);
  if (!status) status = teff_impl_mpi_status(call, e->code);
  if (!status) status = deliver(e);
  if (e->lent) {
    const teff_status ended[] = {teff_host_access_end(out->view.data), teff_host_access_end(in->view.data)};
    if (!sent) sent = ended[0] ? ended[0] : ended[1];
    TEFF_IMPL_HOOK(teff_impl_trace_receiving(in->view.data, -1));
  }
  return status ? status : sent;
}

teff_status teff_impl_mpi_check_finish(const char *call, const mpi_transfers *e) {
  const teff_status status = teff_impl_refuse_in_graph(call, NULL);
  return status || e->stream == teff_stream_current() ? status : teff_impl_refuse_in_graph(call, e->stream);
}

teff_status teff_impl_mpi_finish(const char *call, mpi_transfers *e) {
  const teff_status status = finish(call, e);
  if (is_over(e)) {
    teff_impl_mpi_put_back(e);
  } else {
    e->next = e->wire->lingering;
    e->wire->lingering = e;
  }
  return status;
}

void teff_impl_mpi_fail_unrecorded(const char *call, mpi_wire *wire, mpi_half out, mpi_half in) {
  mpi_transfers e = {.wire = wire};
  start(call, &e, out, in, true, TEFF_ERROR_MEMORY);
  finish(call, &e);
  if (!is_over(&e)) teff_impl_mpi_cannot_return(call, "an exchange that has no memory");
  free(e.discarded);
}
