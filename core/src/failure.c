/* The pending kernel failure, which the next wait on any thread collects. */
#include <teff/core/backend.h>
#include <teff/core/failure.h>
#include <teff/core/step.h>

#include <inttypes.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>

typedef struct {
  char text[400];
} description;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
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

static void describe(const char *function, const char *text, teff_impl_fail_value value) {
  snprintf(failure.text, sizeof failure.text, "%.*s failed: %.*s: %s", TEFF_IMPL_FAIL_FUNCTION_BYTES - 1, function,
           TEFF_IMPL_FAIL_TEXT_BYTES - 1, text, teff_impl_fail_numeral(value).text);
}

void teff_impl_fail_on_host(const char *function, const char *text, teff_impl_fail_value value) {
  if (atomic_load(&pending)) return; /* a whole range may be failing */
  pthread_mutex_lock(&lock);
  if (!atomic_load(&pending)) describe(function, text, value);
  atomic_store(&pending, true);
  pthread_mutex_unlock(&lock);
}

teff_status teff_impl_take_failure(const char *call) {
  if (!atomic_load(&pending) || teff_impl_in_tool()) return TEFF_OK;
  pthread_mutex_lock(&lock);
  const description taken = failure;
  const bool mine = atomic_exchange(&pending, false);
  pthread_mutex_unlock(&lock);
  return mine ? teff_impl_error(TEFF_ERROR_KERNEL, "%s: %s", call, taken.text) : TEFF_OK;
}
