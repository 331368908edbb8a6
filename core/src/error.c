#include "process.h"

#include <teff/core/box.h>

#include <stdarg.h>
#include <stdio.h>

enum { MESSAGE_BYTES = 512 };

static _Thread_local char last_error[MESSAGE_BYTES];
static _Thread_local bool status_is_checked;

static teff_error_handler current_handler;
static void *handler_context;

const char *teff_last_error(void) { return last_error; }

void teff_set_error_handler(teff_error_handler handler, void *context) {
  teff_impl_lock();
  current_handler = handler;
  handler_context = context;
  teff_impl_unlock();
}

bool teff_impl_status_is_checked(bool checked) {
  const bool previous = status_is_checked;
  status_is_checked = checked;
  return previous;
}

void teff_return_on_error(teff_status status, const char *message, void *context) {
  (void)status, (void)context;
  fprintf(stderr, "%s\n", message);
}

void teff_exit_on_error(teff_status status, const char *message, void *context) {
  fflush(stdout); /* so that the message is the last line of a log that takes both */
  teff_return_on_error(status, message, context);
  teff_impl_end_program();
}

teff_status teff_impl_error(teff_status status, const char *format, ...) {
  /* A copy of its own, as an argument may be the previous message and the handler may cause the next. */
  char message[MESSAGE_BYTES];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  snprintf(last_error, sizeof last_error, "%s", message);

  teff_impl_lock();
  const teff_error_handler report = current_handler;
  void *const context = handler_context;
  teff_impl_unlock();

  if (teff_impl_ending)
    teff_return_on_error(status, message, NULL);
  else if (report)
    report(status, message, context);
  else if (!status_is_checked)
    teff_exit_on_error(status, message, NULL);
  return status;
}

teff_status teff_impl_launch_error(const teff_impl_launch *launch, teff_status status, const char *format, ...) {
  char reason[MESSAGE_BYTES];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(reason, sizeof reason, format, arguments);
  va_end(arguments);
  return teff_impl_error(status, "%s(%s): %s", launch->call, launch->kernel, reason);
}
