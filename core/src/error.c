#include <teff/core/box.h>

#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { MESSAGE_BYTES = 512 };

static _Thread_local char last_error[MESSAGE_BYTES];

static pthread_mutex_t handler_lock = PTHREAD_MUTEX_INITIALIZER;
static teff_error_handler current_handler;
static void *handler_context;

const char *teff_last_error(void) { return last_error; }

void teff_set_error_handler(teff_error_handler handler, void *context) {
  pthread_mutex_lock(&handler_lock);
  current_handler = handler;
  handler_context = context;
  pthread_mutex_unlock(&handler_lock);
}

void teff_exit_on_error(teff_status status, const char *message, void *context) {
  (void)status, (void)context;
  fprintf(stderr, "%s\n", message);
  exit(EXIT_FAILURE);
}

teff_status teff_impl_error(teff_status status, const char *format, ...) {
  /* A copy of its own, as an argument may be the previous message and the handler may cause the next. */
  char message[MESSAGE_BYTES];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  snprintf(last_error, sizeof last_error, "%s", message);

  pthread_mutex_lock(&handler_lock);
  const teff_error_handler report = current_handler;
  void *const context = handler_context;
  pthread_mutex_unlock(&handler_lock);

  if (report)
    report(status, message, context);
  else
    fprintf(stderr, "%s\n", message);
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
