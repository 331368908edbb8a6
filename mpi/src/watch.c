/* A rank that has waited a while sends its peer a probe, which says what it needs. Only a rank that is waiting too, or
   is in MPI_Finalize, reads probes. If it has not done what is needed, it cannot until its own wait ends, and so it
   passes the probe to its own peer. One that comes back proves a deadlock: this is the edge chasing of Chandy, Misra
   and Haas. Time only decides when to ask, so a slow rank is never blamed. */
#define _POSIX_C_SOURCE 200809L
#include "watch.h"
#include "progress.h"

#include <time.h>

/* Before a first probe, and again before acting on bad news, in case the peer repeats a refused call. */
#define PATIENCE_SECONDS 0.25

enum { SPINS = 64, SLOTS = 256 };

typedef enum {
  PROBE,
  DEADLOCK, /* goes round after a probe that came back, so that none is left waiting */
  FINALIZED,
  REFUSED
} news;

typedef struct {
  news news;
  mpi_deed deed;
  uint64_t wire, count;
  int32_t sender, target; /* their ranks on that wire */
  int32_t origin;         /* of a probe, on the watch */
  int32_t hops;
  bool collective; /* the origin is in one */
  uint64_t serial; /* of the origin's wait, or the count of its refusals */
} notice;

typedef struct {
  const mpi_need *need; /* NULL in MPI_Finalize */
  int peer;             /* on the watch; MPI_UNDEFINED if the need is not watched */
  uint64_t serial;      /* 0 until the wait is long */
  double start, probed, doomed_since;
  bool passed_probe, deadlocked, doomed;
} vigil;

static mpi_wire *_Atomic watch;

/* Under the lock. Notices have slots of their own, so that watching never fails for lack of memory. */
static struct {
  notice notice;
  MPI_Request request;
} slots[SLOTS];
static int64_t unanswered; /* notices sent, less those read */
static uint64_t serials;

mpi_wire *teff_impl_mpi_watch(void) { return watch; }

void teff_impl_mpi_open_watch(mpi_wire *wire) {
  for (int s = 0; s < SLOTS; s++) slots[s].request = MPI_REQUEST_NULL;
  atomic_fetch_add(&wire->users, 1);
  watch = wire;
}

/* SLOTS if there is none. */
static int free_slot(void) {
  int s = 0;
  for (int done = 0; s < SLOTS; s++)
    if (MPI_Test(&slots[s].request, &done, MPI_STATUS_IGNORE) == MPI_SUCCESS && done) break;
  return s;
}

static void post(notice n, int to) {
  const int s = free_slot();
  if (s == SLOTS || to == MPI_UNDEFINED) return;
  slots[s].notice = n;
  unanswered += teff_impl_mpi_send(watch, &slots[s].notice, sizeof n, to, TAG_WATCH, &slots[s].request) == MPI_SUCCESS;
}

static bool fetch(notice *n, int *from) {
  const mpi_wire *const wire = watch;
  MPI_Status envelope;
  int found = 0;
  MPI_Iprobe(MPI_ANY_SOURCE, wire->last_tag - TAG_WATCH, wire->comm, &found, &envelope);
  if (!found) return false;
  *from = envelope.MPI_SOURCE;
  unanswered--;
  return MPI_Recv(n, sizeof *n, MPI_BYTE, *from, envelope.MPI_TAG, wire->comm, MPI_STATUS_IGNORE) == MPI_SUCCESS;
}

void teff_impl_mpi_announce_refusal(mpi_wire *wire, MPI_Comm comm, const int peers[2]) {
  if (!watch || wire->id == UNKNOWN_WIRE) return;
  int size = 0;
  MPI_Comm_size(comm, &size);
  teff_impl_mpi_lock();
  wire->refusals++;
  for (int p = 0; p < 2; p++) {
    const int peer =
        peers[p] < 0 || peers[p] >= size ? MPI_UNDEFINED : teff_impl_mpi_translate(comm, peers[p], wire->comm);
    for (mpi_deed deed = DEED_SEND; peer != MPI_UNDEFINED && deed <= DEED_RECEIVE; deed++)
      post((notice){REFUSED, deed, wire->id, wire->links[peer].done[deed] + 1, wire->rank, .serial = wire->refusals},
           teff_impl_mpi_translate(comm, peers[p], watch->comm));
  }
  teff_impl_mpi_unlock();
}

static bool is_collective(const mpi_need *need) { return need->deed > DEED_RECEIVE; }

/* Asks this rank's own peer, on behalf of the notice's origin. */
static void pass_on(const vigil *v, notice n) {
  n.deed = v->need->deed;
  n.wire = v->need->wire->id;
  n.count = v->need->count;
  n.sender = v->need->wire->rank;
  n.target = v->need->wire_peer;
  n.hops++;
  post(n, v->peer);
}

static notice own_probe(const vigil *v) {
  return (notice){.news = PROBE, .origin = watch->rank, .collective = is_collective(v->need), .serial = v->serial};
}

/* For a probe, or news of a deadlock, from a rank that needs what this one has not done. */
static void follow(vigil *v, notice n) {
  if (n.news == PROBE && n.origin == watch->rank) {
    if (n.serial != v->serial) return;
    n.news = DEADLOCK;
    n.hops = 0;
    v->passed_probe = true;
  }
  if (n.news == DEADLOCK) {
    if (v->deadlocked || !v->passed_probe || n.hops > watch->size) return;
    /* An exchange can be given up, which may free a collective that waits behind it. */
    v->deadlocked = n.collective || !is_collective(v->need);
    pass_on(v, n);
  } else if (n.hops <= watch->size) { /* or it is circling a deadlock that its origin only waits for */
    v->passed_probe = true;
    pass_on(v, n.collective && !is_collective(v->need) ? own_probe(v) : n);
  }
}

static void read_notice(vigil *v, notice n, int from) {
  mpi_wire *wire = teff_impl_mpi_first_wire();
  while (wire && wire->id != n.wire) wire = wire->next;
  mpi_link *const link = wire ? &wire->links[n.sender] : NULL;
  if (n.news == FINALIZED || n.news == REFUSED) {
    if (!link) return;
    link->denial.count[n.deed] = n.count;
    if (n.news == REFUSED) link->denial.refusals = n.serial;
    link->denial.finalized |= n.news == FINALIZED;
    return;
  }
  /* Another thread may yet do what is needed. A wire that is gone, or was never made, will do nothing. */
  if ((v->need && watch->threaded) || (link && link->done[n.deed] >= n.count)) return;
  if (v->need) {
    if (v->peer != MPI_UNDEFINED) follow(v, n);
  } else {
    post((notice){FINALIZED, n.deed, n.wire, n.count, .sender = n.target}, from);
  }
}

/* Why the need cannot be met, or NULL. */
static const char *verdict(const vigil *v) {
  const mpi_need *const need = v->need;
  const mpi_link *const link = &need->wire->links[need->wire_peer];
  if (v->deadlocked) return "is itself waiting, in a circle of ranks that leads back to this one";
  if (link->denial.count[need->deed] != need->count) return NULL;
  if (link->denial.finalized) return "has gone on to MPI_Finalize";
  /* Ranks that are all refused alike are still in step. */
  return link->denial.refusals > need->wire->refusals ? "had its call refused, and has not made it again" : NULL;
}

static const char *keep_vigil(vigil *v, double now) {
  const mpi_need *const need = v->need;
  const char *why = NULL;
  teff_impl_mpi_lock();
  if (!v->serial) {
    v->serial = ++serials;
    const bool watched = need && need->wire->id != UNKNOWN_WIRE;
    v->peer = watched ? teff_impl_mpi_translate(need->wire->comm, need->wire_peer, watch->comm) : MPI_UNDEFINED;
  }
  notice n;
  for (int from = 0; free_slot() < SLOTS && fetch(&n, &from);) read_notice(v, n, from);
  if (need && v->peer != MPI_UNDEFINED) {
    /* At doubling intervals, so that few pile up at a rank that is busy for hours. */
    if (now - v->start >= 2 * (v->probed - v->start)) {
      v->probed = now;
      pass_on(v, own_probe(v));
    }
    why = verdict(v);
  }
  teff_impl_mpi_unlock();
  if (!why || !v->doomed) v->doomed_since = now;
  v->doomed = why != NULL;
  return now - v->doomed_since > PATIENCE_SECONDS ? why : NULL;
}

static teff_status give_up(const mpi_need *need, const char *why) {
  static const char *const deeds[] = {"start the matching send", "start the matching receive", "join this reduction",
                                      "join this collective call"};
  return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: would wait for ever for rank %d to %s: it %s", need->call,
                         need->peer, deeds[need->deed], why);
}

typedef struct {
  MPI_Request *request;
  int *code;
} pending;

static bool is_complete(void *subject) {
  const pending *const p = subject;
  return has_ended(p->request, p->code);
}

/* With no need, it is MPI_Finalize's. */
static teff_status spin(const mpi_need *need, bool (*is_met)(void *), void *subject) {
  vigil v = {.need = need};
  for (uint64_t turn = 1;; turn++) {
    if (is_met(subject)) return TEFF_OK;
    if (need && !is_collective(need)) teff_impl_mpi_settle(need->wire);
    if (turn % SPINS) continue;
    if (!need || !need->wire->threaded) teff_impl_mpi_advance_wires();
    const double now = MPI_Wtime();
    if (turn == SPINS) v.start = v.probed = now;
    if (need && need->seconds > 0 && now - v.start > need->seconds) return TEFF_OK;
    if (now - v.start < PATIENCE_SECONDS || !watch || (need && !need->count)) continue;
    const char *const why = keep_vigil(&v, now);
    if (!need) nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL); /* the others may have hours of work left */
    if (why && need) return is_met(subject) ? TEFF_OK : give_up(need, why);
  }
}

teff_status teff_impl_mpi_await_that(const mpi_need *need, bool (*is_met)(void *), void *subject) {
  const mpi_wire *const wire = need->wire;
  if (need->count && need->wire_peer == wire->rank && wire->links[wire->rank].done[need->deed] < need->count)
    return give_up(need, "is this rank itself");
  return spin(need, is_met, subject);
}

teff_status teff_impl_mpi_await(const mpi_need *need, MPI_Request *request, int *code) {
  return teff_impl_mpi_await_that(need, is_complete, &(pending){request, code});
}

/* Ranks that wait for this one are told that it has gone. Then no notice is left unread, as MPI requires. */
void teff_impl_mpi_close_watch(void) {
  mpi_wire *const wire = watch;
  MPI_Request request = MPI_REQUEST_NULL;
  int code = MPI_Ibarrier(wire->comm, &request);
  spin(NULL, is_complete, &(pending){&request, &code});
  for (int64_t left = 1; !code && left > 0;) {
    notice n;
    for (int from = 0; fetch(&n, &from);) continue;
    code = MPI_Allreduce(&unanswered, &left, 1, MPI_INT64_T, MPI_SUM, wire->comm);
  }
  // NOLINTNEXTLINE(clang-analyzer-optin.mpi.MPI-Checker): posted earlier
  for (int s = 0; s < SLOTS && !code; s++) code = MPI_Wait(&slots[s].request, MPI_STATUS_IGNORE);
  teff_impl_mpi_advance_wires();
  watch = NULL;
  teff_impl_mpi_leave_wire(wire);
}
