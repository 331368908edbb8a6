#define _POSIX_C_SOURCE 200809L
#include "example.h"

#include <inttypes.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

static struct {
  bool running, on_screen;
  double start, next_report;
  int64_t done_at_start; /* a restarted run does not begin at 0 */
} progress;

double example_seconds(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

void example_progress_clear(void) {
  if (progress.on_screen) fputs("\r\033[K", stderr);
  progress.on_screen = false;
}

void example_progress_end(void) {
  example_progress_clear();
  progress.running = false;
}

void example_progress(const char *things, int64_t done, int64_t total) {
  const double now = example_seconds();
  if (done >= total) {
    example_progress_end();
  } else if (!progress.running) {
    progress.running = true;
    progress.start = now;
    progress.next_report = now + 2;
    progress.done_at_start = done;
  } else if (now >= progress.next_report && done > progress.done_at_start) {
    const bool terminal = isatty(STDERR_FILENO);
    const double left = (now - progress.start) * (double)(total - done) / (double)(done - progress.done_at_start);
    fprintf(stderr, "%s%" PRId64 " of %" PRId64 " %s, %.0f s left%s", terminal ? "\r" : "", done, total, things, left,
            terminal ? "\033[K" : "\n");
    progress.on_screen = terminal;
    progress.next_report = now + (terminal ? 0.25 : 10);
  }
}
