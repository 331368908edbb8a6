#include "items.h"
#include "job.h"

#include <teff/core.h>
#include <teff/core/checked_text.h>

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

/* A GPU cannot read the host's strings. */
typedef struct {
  char call[48], text[128];
} complaint;

static complaint complaint_of(const job_state *job) {
  complaint c;
  memset(&c, 0, sizeof c);
  snprintf(c.call, sizeof c.call, "%s", job->call);
  return c;
}

TEFF_FUNCTION teff_impl_fail_value value_at(teff_impl_keys array, teff_index i) {
  const uint64_t value = integer_at(array, i);
  return is_signed_key(array) ? teff_impl_signed((int64_t)value) : teff_impl_unsigned(value);
}

TEFF_KERNEL void report_element(teff_index unused, const teff_index *fault, teff_impl_keys array, complaint c) {
  (void)unused;
  if (*fault == NO_FAULT) return;
  teff_impl_text text = teff_impl_no_text();
  teff_impl_add_words(&text, "element ");
  teff_impl_add_number(&text, *fault);
  teff_impl_add_words(&text, c.text);
  teff_impl_fail(c.call, text.chars, value_at(array, *fault));
}

TEFF_KERNEL void report_count(teff_index unused, const teff_index *count, teff_index room, complaint c) {
  (void)unused;
  if (*count > room) teff_impl_fail(c.call, c.text, teff_impl_signed(*count));
}

teff_index *teff_impl_job_watch(job_state *job) {
  teff_index *const fault = JOB_ROOM(job, teff_index, 1);
  JOB_TRY(job, teff_fill_async(fault, NO_FAULT, 1, job->stream->handle));
  return fault;
}

void teff_impl_job_report(job_state *job, const teff_index *fault, const char *role, teff_impl_keys array,
                          const char *reason, ...) {
  complaint c = complaint_of(job);
  const size_t used = (size_t)snprintf(c.text, sizeof c.text, " of the %s array ", role);
  va_list arguments;
  va_start(arguments, reason);
  vsnprintf(c.text + used, sizeof c.text - used, reason, arguments);
  va_end(arguments);
  if (!job->waits) {
    JOB_TRY(job, teff_parallel_for(report_element, job_range(job, 1), fault, array, c));
    return;
  }
  teff_index place = NO_FAULT;
  uint64_t element = 0;
  teff_impl_job_fetch(job, &place, fault, sizeof place);
  if (place == NO_FAULT) return;
  teff_impl_job_fetch(job, &element, (const char *)array.start + (size_t)place * key_bytes(array), key_bytes(array));
  const teff_impl_numeral value = teff_impl_fail_numeral(value_at(teff_impl_keys_at(&element, array.type), 0));
  JOB_REFUSE(job, "element %" PRId64 "%s: %s", place, c.text, value.text);
}

void teff_impl_job_limit(job_state *job, const teff_index *count, teff_index room, const char *things) {
  complaint c = complaint_of(job);
  snprintf(c.text, sizeof c.text, "there is room for %" PRId64 " %s, and they number", room, things);
  if (!job->waits) {
    JOB_TRY(job, teff_parallel_for(report_count, job_range(job, 1), count, room, c));
    return;
  }
  teff_index number = 0;
  teff_impl_job_fetch(job, &number, count, sizeof number);
  if (number > room) JOB_REFUSE(job, "%s: %" PRId64, c.text, number);
}
