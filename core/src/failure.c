/* Pending kernel failures. Each stream has one, for the next wait for it, and one more is for any wait. */
#include "process.h"

#include <teff/core/backend.h>
#include <teff/core/failure.h>
#include <teff/core/step.h>

#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

/* Each stream may have a failure, and other threads may be making more. */
enum { MOST_REPORTS = 16 };

/* Both change under the lock. */
static atomic_int pending_count;
static teff_impl_failure ownerless;

teff_impl_numeral teff_impl_fail_numeral(teff_impl_fail_value value) {
  teff_impl_numeral number;
  double real;
  memcpy(&real, &value.bits, sizeof real);
  switch (value.kind) {
  case TEFF_IMPL_SIGNED: snprintf(number.text, sizeof number.text, "%" PRId64, (int64_t)value.bits); break;
  case TEFF_IMPL_UNSIGNED: snprintf(number.text, sizeof number.text, "%" PRIu64, value.bits); break;
  default: snprintf(number.text, sizeof number.text, "%.15g", real); break;
  }
  return number;
}

/* The stream lives while the lock is held, or while it runs the calling kernel. */
static teff_impl_failure *failure_of(const teff_stream *handle) {
  teff_impl_stream *const stream = handle ? teff_impl_look_up_stream(handle) : NULL;
  return stream ? &stream->failure : &ownerless;
}

static void set_pending(teff_impl_failure *failure, bool pending) {
  __atomic_store_n(&failure->pending, pending, __ATOMIC_RELAXED);
  atomic_fetch_add(&pending_count, pending ? 1 : -1);
}

bool teff_impl_keep_failure(const teff_stream *handle, const char *text) {
  teff_impl_lock();
  teff_impl_failure *const failure = failure_of(handle);
  const bool first = !failure->pending;
  if (first) {
    snprintf(failure->text, sizeof failure->text, "%s", text);
    set_pending(failure, true);
  }
  teff_impl_unlock();
  teff_impl_watch_exit(NULL);
  return first;
}

void teff_impl_fail_on_stream(const teff_stream *handle, const char *function, const char *text,
                              teff_impl_fail_value value) {
  teff_impl_failure found;
  snprintf(found.text, sizeof found.text, "%.*s failed: %.*s: %s", TEFF_IMPL_FAIL_FUNCTION_BYTES - 1, function,
           TEFF_IMPL_FAIL_TEXT_BYTES - 1, text, teff_impl_fail_numeral(value).text);
  teff_impl_keep_failure(handle, found.text);
}

void teff_impl_fail_on_host(const char *function, const char *text, teff_impl_fail_value value) {
  const teff_stream *const handle = teff_impl_backend_kernel_stream();
  if (__atomic_load_n(&failure_of(handle)->pending, __ATOMIC_RELAXED)) return; /* a whole range may be failing */
  teff_impl_fail_on_stream(handle, function, text, value);
}

static bool take(teff_impl_failure *failure, teff_impl_failure *taken) {
  if (!__atomic_load_n(&failure->pending, __ATOMIC_RELAXED)) return false;
  teff_impl_lock();
  *taken = *failure;
  if (taken->pending) set_pending(failure, false);
  teff_impl_unlock();
  return taken->pending;
}

void teff_impl_orphan_failure(teff_impl_stream *stream) {
  teff_impl_failure taken;
  if (take(&stream->failure, &taken)) teff_impl_keep_failure(NULL, taken.text);
}

static bool take_any(teff_impl_failure *taken) {
  teff_impl_lock_pool();
  teff_impl_stream *stream = &teff_impl_first_stream;
  while (stream && !take(&stream->failure, taken)) stream = stream->next;
  teff_impl_unlock_pool();
  return stream != NULL;
}

teff_status teff_impl_take_failure(const char *call, teff_impl_stream *stream) {
  if (!atomic_load(&pending_count) || teff_impl_in_tool()) return TEFF_OK;
  if (teff_impl_backend_in_kernel() && !teff_impl_ending) return TEFF_OK; /* or a kernel could drop it */
  teff_impl_failure taken;
  const bool found = take(&ownerless, &taken) || (stream ? take(&stream->failure, &taken) : take_any(&taken));
  return found ? teff_impl_error(TEFF_ERROR_KERNEL, "%s: %s", call, taken.text) : TEFF_OK;
}

static atomic_bool watched;
static _Atomic(exit_wait) wait_at_exit;

/* The user's handler is passed over, as its context may have been on main's stack. */
static void report_at_exit(void) {
  atomic_store(&watched, false); /* a later exit handler may launch again */
  if (atomic_load(&teff_impl_end_is_claimed)) return;
  teff_impl_ending = true;
  const exit_wait wait = atomic_load(&wait_at_exit);
  bool failed = wait && teff_impl_running() && wait("exit") != TEFF_OK;
  for (int n = 0; n < MOST_REPORTS && teff_impl_take_failure("exit", NULL); n++) failed = true;
  teff_impl_ending = false;
  if (failed) teff_impl_end_program();
}

void teff_impl_watch_exit(exit_wait wait) {
  if (wait) atomic_store(&wait_at_exit, wait);
  if (!atomic_exchange(&watched, true)) atexit(report_at_exit);
}
