/* The end of an exchange: waiting for its partners, judging their shapes, and delivering the data. */
#include "progress.h"
#include "transfers.h"
#include "watch.h"

#include <teff/core/backend.h>
#include <teff/core/step.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  char text[240];
} description;

static description describe(const mpi_shape *shape) {
  description result;
  int used = 0;
  for (int d = 0; d < shape->rank; d++)
    used +=
        snprintf(result.text + used, sizeof result.text - (size_t)used, "%s%" PRId64, d ? " x " : "", shape->extent[d]);
  snprintf(result.text + used, sizeof result.text - (size_t)used, " elements of %" PRIu64 " bytes", shape->size);
  return result;
}

static teff_status judge(const mpi_transfers *e, const transfer *t) {
  if (t->status || !t->link || e->code || ends_match(t)) return t->status;
  const char *const outcome = t == &e->out ? "sent" : "written";
  if (t->theirs.shape.rank == 0)
    return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: view \"%s\" was not %s, as the call failed on rank %d", e->call,
                           t->tag.label, outcome, t->peer);
  return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: view \"%s\" was not %s: it has %s, but rank %d %s %s", e->call,
                         t->tag.label, outcome, describe(&t->mine.shape).text, t->peer,
                         t == &e->out ? "expects" : "sends", describe(&t->theirs.shape).text);
}

/* A receive whose sender will not come keeps its turn, and throws away whatever does come in it. */
static void await_sender(mpi_transfers *e) {
  transfer *const in = &e->in;
  const teff_status status =
      e->given_up && !teff_impl_mpi_has_heard(e, in) ? TEFF_ERROR_ARGUMENT : teff_impl_mpi_await_header(e, in);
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

/* A header that was diverted from a mailbox is not asked for until its reader is next in Teff. */
static void await_telling(mpi_transfers *e, transfer *t) {
  if (e->given_up || !t->link) return;
  await_message(e, &t->telling, t->link->mail[DEED_SEND].outbox && !e->unrecorded ? 1e-3 : 0);
}

static void await_receiver(mpi_transfers *e) {
  transfer *const out = &e->out;
  const bool reads_view = out->direct && !is_done(e, &out->data);
  teff_status status = TEFF_OK;
  if (!teff_impl_mpi_has_heard(e, out))
    status = !e->given_up || reads_view ? teff_impl_mpi_await_header(e, out) : TEFF_ERROR_ARGUMENT;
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
  const teff_status status = teff_impl_mpi_find_stream(e, &stream);
  if (status) return status;
  return teff_impl_mpi_complete(
      e, stream,
      teff_impl_unpack(e->call, &in->view, in->buffer.memory, in->buffer.space, in->theirs.shape.order, stream));
}

/* Data that has been asked for usually comes at once. Reading the headers only after it fills the wait for the send. */
static void hasten_data(mpi_transfers *e) {
  enum { TRIES = 32 };
  for (int n = 0; n < TRIES && !is_done(e, &e->in.data);) n++;
}

static teff_status finish(const char *call, mpi_transfers *e) {
  transfer *const out = &e->out, *const in = &e->in;
  e->call = call;
  hasten_data(e);
  if (in->link) await_sender(e);
  if (out->link) await_receiver(e);
  /* Before the data, as a partner that fails may never take it. */
  teff_status sent = judge(e, out), status = judge(e, in);
  if (!sent) sent = check_live(e, out);
  if (!status) status = check_live(e, in);
  if (e->settled) await_message(e, &in->data, 0);
  await_telling(e, in);
  await_telling(e, out);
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

teff_status teff_impl_mpi_finish(const char *call, mpi_transfers *e) {
  const teff_status status = finish(call, e);
  if (teff_impl_mpi_is_over(e)) {
    teff_impl_mpi_put_back(e);
  } else {
    e->next = e->wire->lingering;
    e->wire->lingering = e;
  }
  return status;
}

void teff_impl_mpi_fail_unrecorded(const char *call, mpi_wire *wire, mpi_half out, mpi_half in) {
  mpi_transfers e = {.wire = wire, .unrecorded = true};
  teff_impl_mpi_start(call, &e, out, in, true, TEFF_ERROR_MEMORY);
  finish(call, &e);
  if (!teff_impl_mpi_is_over(&e)) teff_impl_mpi_cannot_return(call, "an exchange that has no memory");
  free(e.discarded);
}
