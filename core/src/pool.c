/* The pool. It keeps whole allocations of the backend's, as GPU-aware MPIs refuse the memory of the vendors' own pools.
   Its clock ticks with each return, so that one number says how far a stream has got. */
#define _POSIX_C_SOURCE 200809L
#include "pool.h"
#include "process.h"

#include <teff/core/checked_backend.h>
#include <teff/core/step.h>

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

/* A piece serves a request of at least half its size, and the pool holds at most twice what it has lent at once. */
enum { LEAST_BYTES = 256, SLACK_BYTES = 1 << 20, SHELVES = 65 };

/* Limits on waiting for other threads, which may keep the pool busy or be held in an error handler. */
enum { MOST_TRIES = 4, PATIENCE_MILLISECONDS = 5000 };

typedef struct {
  size_t held, lent, most_lent;
} account;

/* Under the lock. A shelf has the pieces whose sizes have the same leading bit, the latest first. */
static teff_impl_loan *shelves[SHELVES];
static account accounts[TEFF_IMPL_MAX_DEVICES][TEFF_MANAGED + 1];
static uint64_t now;

/* Counts of pieces: a condemned one is freed soon after, outside the lock. */
static _Atomic int64_t ever_condemned, unfreed;

static account *account_of(const teff_impl_loan *loan) { return &accounts[loan->device][loan->space]; }
static teff_impl_loan **shelf_for(size_t bytes) { return &shelves[63 - __builtin_clzll(bytes)]; }

static bool is_alike(const teff_impl_loan *a, const teff_impl_loan *b) {
  return a->device == b->device && a->space == b->space && a->guarded == b->guarded;
}

static teff_impl_loan *unshelve(teff_impl_loan **link) {
  teff_impl_loan *const loan = *link;
  *link = loan->next;
  return loan;
}

static void shelve(teff_impl_loan *loan, teff_impl_stream *user) {
  account_of(loan)->lent -= loan->bytes;
  loan->user = user;
  loan->returned_at = ++now;
  loan->next = *shelf_for(loan->bytes);
  *shelf_for(loan->bytes) = loan;
}

static void count_lent(const teff_impl_loan *loan) {
  account *const a = account_of(loan);
  a->lent += loan->bytes;
  if (a->lent > a->most_lent) a->most_lent = a->lent;
}

/* Without asking the device. */
static bool is_ready(const teff_impl_loan *loan, const teff_impl_stream *stream) {
  if (!loan->user) return true;
  const bool followed = loan->user->handle == stream->followed && loan->returned_at <= stream->followed_at;
  return loan->space == TEFF_DEVICE && (loan->user == stream || followed);
}

/* The link to the smallest piece that serves, or NULL. */
static teff_impl_loan **find_fit(const teff_impl_loan *wanted, const teff_impl_stream *stream, bool asks) {
  teff_impl_loan **best = NULL;
  const teff_impl_stream *asked = NULL;
  uint64_t progress = 0;
  for (teff_impl_loan **shelf = shelf_for(wanted->bytes); !best && shelf <= shelf_for(wanted->bytes) + 1; shelf++)
    for (teff_impl_loan **link = shelf, *loan; (loan = *link); link = &loan->next) {
      if (!is_alike(loan, wanted) || loan->bytes < wanted->bytes || loan->bytes / 2 > wanted->bytes) continue;
      if (asks && loan->user && loan->user != asked) progress = teff_impl_backend_progress(loan->user, now);
      if (asks && loan->user) asked = loan->user;
      if (asks && progress >= loan->returned_at) loan->user = NULL;
      if (!is_ready(loan, stream) || (best && (*best)->bytes <= loan->bytes)) continue;
      if (loan->bytes == wanted->bytes) return link;
      best = link;
    }
  return best;
}

/* A GPU's runtime waits for the whole device before it frees anything. */
static bool is_quiet(int device) {
  now++;
  for (teff_impl_stream *stream = &teff_impl_first_stream; stream; stream = stream->next)
    if (stream->device == device && teff_impl_backend_progress(stream, now) < now) return false;
  return true;
}

/* The piece that has lain longest, among those with at least `least` bytes and fewer than `limit`. */
static teff_impl_loan **find_oldest(const teff_impl_loan *wanted, size_t least, size_t limit) {
  teff_impl_loan **oldest = NULL;
  for (teff_impl_loan **shelf = shelves; shelf < shelves + SHELVES; shelf++)
    for (teff_impl_loan **link = shelf, *loan; (loan = *link); link = &loan->next)
      if (is_alike(loan, wanted) && loan->bytes >= least && loan->bytes < limit &&
          (!oldest || loan->returned_at < (*oldest)->returned_at))
        oldest = link;
  return oldest;
}

static void condemn(teff_impl_loan **link, teff_impl_loan **condemned) {
  teff_impl_loan *const loan = unshelve(link);
  account_of(loan)->held -= loan->bytes;
  loan->next = *condemned;
  *condemned = loan;
  ever_condemned++;
  unfreed++;
}

static bool is_overfull(const teff_impl_loan *wanted) {
  const account *const a = account_of(wanted);
  const size_t needed = a->lent + wanted->bytes > a->most_lent ? a->lent + wanted->bytes : a->most_lent;
  return a->held + wanted->bytes > 2 * needed + SLACK_BYTES;
}

/* Lists the pieces that a new one replaces. True if the request has outgrown one, and so may grow again. */
static bool make_way(const teff_impl_loan *wanted, teff_impl_loan **condemned) {
  teff_impl_loan **const outgrown = find_oldest(wanted, wanted->bytes / 2, wanted->bytes);
  if ((!outgrown && !is_overfull(wanted)) || !is_quiet(wanted->device)) return outgrown != NULL;
  if (outgrown) condemn(outgrown, condemned);
  for (teff_impl_loan **link; is_overfull(wanted) && (link = find_oldest(wanted, 0, SIZE_MAX));)
    condemn(link, condemned);
  return outgrown != NULL;
}

// NOLINTBEGIN(bugprone-branch-clone): guarded memory differs only in the checked build
static void release_all(teff_impl_loan *list) {
  while (list) {
    teff_impl_loan *const loan = unshelve(&list);
    (loan->guarded ? TEFF_IMPL_RELEASE : teff_impl_backend_release)(loan->memory, loan->space);
    free(loan);
    unfreed--;
  }
}

static teff_status obtain(const char *call, teff_impl_loan *loan, teff_impl_stream *stream) {
  void *memory = NULL;
  const teff_status status =
      loan->captured  ? teff_impl_backend_allocate_captured(call, loan->bytes, stream, &memory)
      : loan->guarded ? TEFF_IMPL_OBTAIN(call, loan->bytes, 1, loan->bytes, loan->space, false, stream, &memory)
                      : teff_impl_backend_allocate(call, loan->bytes, loan->space, false, stream, &memory);
  loan->memory = memory;
  return status;
}
// NOLINTEND(bugprone-branch-clone)

static teff_status grow(const char *call, teff_impl_loan wanted, bool generous, teff_impl_stream *stream,
                        teff_impl_loan **loan) {
  teff_impl_loan *const made = malloc(sizeof *made);
  teff_status status = TEFF_OK;
  if (made) {
    *made = wanted;
    if (generous) made->bytes = teff_impl_round_up(wanted.bytes + wanted.bytes / 8, LEAST_BYTES);
    status = obtain(call, made, stream);
    for (int tries = 0; !status && !made->memory && !made->captured;) {
      if (!teff_impl_make_room(call, &tries) && made->bytes == wanted.bytes) break;
      made->bytes = wanted.bytes;
      status = obtain(call, made, stream);
    }
  }
  if (status || !made || !made->memory) {
    free(made);
    return status ? status
                  : teff_impl_error(TEFF_ERROR_MEMORY, "%s: out of memory: no room for %zu bytes", call, wanted.bytes);
  }
  *loan = made;
  if (made->captured) return TEFF_OK;
  teff_impl_lock_pool();
  account_of(made)->held += made->bytes;
  count_lent(made);
  teff_impl_unlock_pool();
  return TEFF_OK;
}

static teff_status borrow(const char *call, size_t bytes, teff_space space, bool guarded, teff_impl_stream *stream,
                          teff_impl_loan **loan) {
  teff_impl_loan wanted = {NULL, teff_impl_round_up(bytes ? bytes : 1, LEAST_BYTES), space, stream->device,
                           .guarded = guarded};
  wanted.captured = space == TEFF_DEVICE && teff_impl_backend_is_capturing(stream);
  if (wanted.captured) return grow(call, wanted, false, stream, loan);

  teff_impl_loan *condemned = NULL;
  teff_impl_lock_pool();
  teff_impl_loan **fit = find_fit(&wanted, stream, false);
  if (!fit) fit = find_fit(&wanted, stream, true);
  if (fit) count_lent(*loan = unshelve(fit));
  const bool generous = !fit && make_way(&wanted, &condemned);
  teff_impl_unlock_pool();
  release_all(condemned);
  return fit ? TEFF_OK : grow(call, wanted, generous, stream, loan);
}

teff_status teff_impl_borrow(const char *call, size_t bytes, teff_space space, teff_impl_stream *stream,
                             teff_impl_loan **loan) {
  return borrow(call, bytes, space, false, stream, loan);
}

void teff_impl_note_loan(teff_impl_loan *loan, size_t bytes) {
  TEFF_IMPL_HOOK(teff_impl_note_allocation(loan->memory, (teff_index)bytes, 1, loan->space));
  loan->noted = true;
}

teff_status teff_impl_borrow_workspace(const char *call, size_t bytes, teff_impl_stream *stream,
                                       teff_impl_loan **loan) {
  bool guarded = false;
  TEFF_IMPL_IF_CHECKED(guarded = true);
  TEFF_IMPL_HOOK(teff_impl_begin_allocation(NULL));
  const teff_status status = borrow(call, bytes, TEFF_DEVICE, guarded, stream, loan);
  if (!status) teff_impl_note_loan(*loan, bytes);
  return status;
}

void teff_impl_give_back(teff_impl_loan *loan, teff_impl_stream *stream) {
  if (!loan) return;
  if (loan->noted) TEFF_IMPL_HOOK(teff_impl_note_release(loan->memory));
  loan->noted = false;
  if (loan->captured) {
    teff_impl_backend_release_captured(loan->memory, stream);
    free(loan);
    return;
  }
  teff_impl_lock_pool();
  shelve(loan, stream);
  teff_impl_unlock_pool();
}

static void reclaim(teff_impl_stream *stream) {
  for (teff_impl_loan *scratch; (scratch = teff_impl_backend_surrender(stream));) shelve(scratch, stream);
}

void teff_impl_reclaim_scratch(teff_impl_stream *stream) {
  teff_impl_lock_pool();
  reclaim(stream);
  teff_impl_unlock_pool();
}

/* Takes back the streams' scratch, waits for what is not lent, and frees it. */
static void empty_pool(const char *call) {
  teff_impl_loan *condemned = NULL;
  teff_impl_lock_pool();
  bool busy = unfreed > 0; /* the thread that frees those may be waiting for the device */
  for (teff_impl_stream *stream = &teff_impl_first_stream; stream; stream = stream->next) reclaim(stream);
  for (teff_impl_loan **shelf = shelves; shelf < shelves + SHELVES; shelf++)
    while (*shelf) {
      busy |= (*shelf)->user != NULL;
      account_of(*shelf)->most_lent = account_of(*shelf)->lent;
      condemn(shelf, &condemned);
    }
  teff_impl_unlock_pool();
  if (busy && teff_impl_running() && teff_impl_backend_gpu_count() > 0) teff_impl_backend_wait(call);
  release_all(condemned);
}

/* Another thread may have got to the pool first. */
bool teff_impl_make_room(const char *call, int *tries) {
  static _Thread_local int64_t seen;
  if (++*tries > MOST_TRIES) return false;
  empty_pool(call);
  const int64_t before = seen;
  seen = ever_condemned;
  for (int waited = 0; unfreed > 0 && waited < PATIENCE_MILLISECONDS; waited++)
    nanosleep(&(const struct timespec){.tv_nsec = 1000000}, NULL);
  return seen != before;
}

/* A forked child has none of the threads that were freeing pieces. */
static void in_child(void) { unfreed = 0; }

static __attribute__((constructor)) void watch_forks(void) { pthread_atfork(NULL, NULL, in_child); }

void teff_release_workspace(void) { empty_pool("teff_release_workspace"); }

uint64_t teff_impl_pool_bytes(int device) {
  teff_impl_lock_pool();
  const size_t held = accounts[device][TEFF_DEVICE].held;
  teff_impl_unlock_pool();
  return held;
}

void teff_impl_enlist_stream(teff_impl_stream *stream) {
  teff_impl_lock_pool();
  stream->next = teff_impl_first_stream.next;
  teff_impl_first_stream.next = stream;
  teff_impl_unlock_pool();
}

void teff_impl_strike_stream(teff_impl_stream *stream) {
  teff_impl_lock_pool();
  teff_impl_stream *before = &teff_impl_first_stream;
  while (before->next != stream) before = before->next;
  before->next = stream->next;
  reclaim(stream);
  for (teff_impl_loan **shelf = shelves; shelf < shelves + SHELVES; shelf++)
    for (teff_impl_loan *loan = *shelf; loan; loan = loan->next)
      if (loan->user == stream) loan->user = NULL;
  teff_impl_unlock_pool();
}

teff_status teff_impl_follow(const char *call, teff_impl_stream *stream, teff_impl_stream *other) {
  teff_impl_lock_pool();
  const uint64_t before = now;
  teff_impl_unlock_pool();
  const teff_status status = teff_impl_backend_order_streams(call, stream, other);
  if (status || teff_impl_backend_is_capturing(stream)) return status;
  teff_impl_lock_pool();
  stream->followed = other->handle;
  stream->followed_at = before;
  teff_impl_unlock_pool();
  return TEFF_OK;
}
