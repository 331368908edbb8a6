/* Reading the environment, and ending the tools at exit. */
#define _GNU_SOURCE
#include "tools.h"

#include <teff/core/heap.h>

#include <errno.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

unsigned teff_impl_watchers = UNDECIDED;

static pthread_once_t once = PTHREAD_ONCE_INIT;
static pid_t process;

/* One from each variable. They wait here because the error handler may call Teff. */
static char refusals[3][400];
static int refusal_count;

static _Thread_local int turns;

/* The thread that launched the kernel keeps the turn until all have finished, so they share it under the inner lock. */
static bool has_borrowed_turn(void) { return teff_impl_backend_in_kernel() && teff_impl_tools() & (TRACE | KOKKOS); }

void teff_impl_take_turn(void) {
  if (has_borrowed_turn())
    pthread_mutex_lock(&teff_impl_commons()->in_kokkos);
  else if (turns++ == 0)
    pthread_mutex_lock(&teff_impl_commons()->turn);
}

void teff_impl_end_turn(void) {
  if (has_borrowed_turn())
    pthread_mutex_unlock(&teff_impl_commons()->in_kokkos);
  else if (--turns == 0)
    pthread_mutex_unlock(&teff_impl_commons()->turn);
}

void teff_impl_tool_refuses(const char *format, ...) {
  if (refusal_count == sizeof refusals / sizeof *refusals) return;
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(refusals[refusal_count++], sizeof *refusals, format, arguments);
  va_end(arguments);
}

long teff_impl_launcher_rank(void) {
  static const char *const variables[] = {"OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK", "PALS_RANKID",
                                          "SLURM_PROCID"};
  for (size_t v = 0; v < sizeof variables / sizeof *variables; v++) {
    const char *const rank = getenv(variables[v]);
    if (rank) return strtol(rank, NULL, 10);
  }
  return -1;
}

FILE *teff_impl_tool_file(const char *variable, const char *name) {
  char rank[24] = "", copy[24] = "", numbered[4096 + sizeof rank + sizeof copy];
  if (teff_impl_launcher_rank() > 0) snprintf(rank, sizeof rank, ".%ld", teff_impl_launcher_rank());
  if (teff_impl_copy_number() > 1) snprintf(copy, sizeof copy, ".copy%d", teff_impl_copy_number());
  snprintf(numbered, sizeof numbered, "%s%s%s", name, rank, copy);
  name = numbered;
  FILE *const file = fopen(name, "we");
  if (!file) teff_impl_tool_refuses("%s: cannot create '%.300s': %s", variable, name, strerror(errno));
  return file;
}

void teff_impl_note_init(void) { teff_impl_tools(); }

void teff_impl_note_finalize(void) {
  if (!(teff_impl_tools() & KOKKOS)) return;
  teff_impl_take_turn();
  teff_impl_kokkos_leave();
  teff_impl_end_turn();
}

void teff_impl_note_abort(void) {
  static bool written;
  if (getpid() != process || !(teff_impl_tools() & PROFILE) || __atomic_exchange_n(&written, true, __ATOMIC_RELAXED))
    return;
  teff_impl_profile_open_regions();
  teff_impl_profile_stop();
}

/* A forked child would report its parent's figures again. The turn is not taken, as its holder may be waiting for this
   thread: at the end of a launch whose kernel has called exit, for one. */
static void at_exit(void) {
  if (getpid() != process) return;
  if (teff_impl_tools() & KOKKOS) teff_impl_kokkos_stop();
  teff_impl_dismiss_keeper();
  teff_impl_note_abort();
}

static void start(void) {
  /* Ranges first, as a Kokkos tool that brings roctx along makes its own. */
  unsigned tools = teff_impl_ranges_start() ? RANGES : 0;
  tools |= teff_impl_kokkos_start();
  if (teff_impl_trace_start()) tools |= TRACE;
  if (teff_impl_profile_start()) tools |= PROFILE;
  process = getpid();
  /* After a Kokkos tool has been loaded, so that it ends before its static destructors run. */
  if (tools & (PROFILE | KOKKOS)) atexit(at_exit);
  __atomic_fetch_xor(&teff_impl_watchers, tools | UNDECIDED, __ATOMIC_RELEASE);
}

void teff_impl_make_launches_wait(void) { __atomic_fetch_or(&teff_impl_watchers, WAITS, __ATOMIC_RELAXED); }

unsigned teff_impl_tools(void) {
  const unsigned tools = __atomic_load_n(&teff_impl_watchers, __ATOMIC_ACQUIRE);
  if (!(tools & UNDECIDED)) return tools;
  pthread_once(&once, start);
  const int count = __atomic_exchange_n(&refusal_count, 0, __ATOMIC_RELAXED);
  for (int r = 0; r < count; r++) teff_impl_error(TEFF_ERROR_ARGUMENT, "%s", refusals[r]);
  return __atomic_load_n(&teff_impl_watchers, __ATOMIC_ACQUIRE);
}
