/* The pending kernel failure, which the next wait on any thread collects. */
#include "process.h"

#include <teff/core/backend.h>
#include <teff/core/failure.h>
#include <teff/core/step.h>

#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>

typedef struct {
  char text[400];
} description;

static atomic_bool pending;
static description failure;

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

bool teff_impl_keep_failure(const char *text) {
  teff_impl_lock();
  const bool first = !atomic_load(&pending);
  if (first) snprintf(failure.text, sizeof failure.text, "%s", text);
  atomic_store(&pending, true);
  teff_impl_unlock();
  teff_impl_watch_exit();
  return first;
}

void teff_impl_fail_on_host(const char *function, const char *text, teff_impl_fail_value value) {
  if (atomic_load(&pending)) return; /* a whole range may be failing */
  description found;
  snprintf(found.text, sizeof found.text, "%.*s failed: %.*s: %s", TEFF_IMPL_FAIL_FUNCTION_BYTES - 1, function,
           TEFF_IMPL_FAIL_TEXT_BYTES - 1, text, teff_impl_fail_numeral(value).text);
  teff_impl_keep_failure(found.text);
}

teff_status teff_impl_take_failure(const char *call) {
  if (!atomic_load(&pending) || teff_impl_in_tool()) return TEFF_OK;
  if (teff_impl_backend_in_kernel() && !teff_impl_is_ending()) return TEFF_OK; /* or a kernel could drop it */
  teff_impl_lock();
  const description taken = failure;
  const bool mine = atomic_exchange(&pending, false);
  teff_impl_unlock();
  return mine ? teff_impl_error(TEFF_ERROR_KERNEL, "%s: %s", call, taken.text) : TEFF_OK;
}
