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
#include "names.h"
#include "progress.h"
#include "watch.h"

#include <teff/core/backend.h>
#include <teff/core/step.h>

#include <string.h>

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
  t->queued = false;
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
  mpi_shape *const shape = &t->mine.shape;
  shape->rank = t->view.rank;
  shape->order = t->view.order;
  shape->size = t->view.size;
  for (int d = 0; d < shape->rank; d++) shape->extent[d] = t->view.extent[d];
  t->direct = t->view.bytes == 0 || (t->view.dense && teff_impl_mpi_buffer_space(e->wire, t) != TEFF_PINNED);
  return is_short(t) || teff_impl_mpi_make_names(t->link) ? TEFF_OK : out_of_memory(e->call);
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
  return teff_impl_mpi_complete(e, stream, status);
}

typedef struct {
  mpi_transfers *e;
  transfer *t;
} listener;

/* MPI moves messages only inside its calls, so a rank that watches a mailbox must keep making one. */
static bool listen(void *subject) {
  const listener *const l = subject;
  if (teff_impl_mpi_has_heard(l->e, l->t)) return true;
  const mpi_wire *const wire = l->e->wire;
  int found = 0;
  if (l->t->queued && is_done(l->e, &l->e->in.data))
    MPI_Iprobe(l->t->wire_peer, wire->last_tag - TAG_UNUSED, wire->comm, &found, MPI_STATUS_IGNORE);
  return false;
}

teff_status teff_impl_mpi_await_header(mpi_transfers *e, transfer *t) {
  if (teff_impl_mpi_has_heard(e, t)) return TEFF_OK;
  const mpi_need need = {e->call, e->wire, their_deed(e, t), t->number + 1, t->wire_peer, t->peer, 0};
  const teff_status status = teff_impl_mpi_await_that(&need, listen, &(listener){e, t});
  e->given_up |= status != TEFF_OK;
  return status;
}

/* For the data of a blocking sender whose receiver may not know its name. */
static teff_status ask_for_tag(mpi_transfers *e) {
  transfer *const out = &e->out;
  teff_status status = teff_impl_mpi_await_header(e, out);
  if (status || !ends_match(out)) return status;
  const bool invited = out->theirs.tag != NO_TAG && out->theirs.shape.order == out->view.order;
  if (!invited && !out->theirs.blocking) {
    teff_impl_stream *stream = NULL;
    status = teff_impl_mpi_find_stream(e, &stream);
    if (!status) status = teff_impl_mpi_complete(e, stream, pack(e, stream));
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
  teff_impl_mpi_tell(e, out, short_bytes);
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
    teff_impl_mpi_hear(e, out);
  }
  if (in->link) {
    in->link->done[DEED_RECEIVE]++;
    in->mine.blocking = blocking;
    in->mine.unsettled = (uint32_t)(in->number - in->link->settled);
    teff_impl_mpi_tell(e, in, 0);
    teff_impl_mpi_hear(e, in);
    e->next_unsettled = NULL;
    *e->wire->last_unsettled = e;
    e->wire->last_unsettled = &e->next_unsettled;
  }
  if (!asks) return;
  out->status = ask_for_tag(e);
  send_data(e);
}

teff_status teff_impl_mpi_start(const char *call, mpi_transfers *e, mpi_half out, mpi_half in, bool blocking,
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
  if (!e->asked && !is_short(&e->in) && oldest && teff_impl_mpi_has_heard(oldest, &oldest->in))
    teff_impl_mpi_settle(e->wire);
  return status;
}
