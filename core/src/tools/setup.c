/* Reading the environment, and ending the tools at exit. */
#define _GNU_SOURCE
#include "tools.h"

#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

FILE *teff_impl_trace_file;

static pthread_once_t once = PTHREAD_ONCE_INIT;
static pid_t process;

void teff_impl_note_init(void) { teff_impl_tools(); }

void teff_impl_note_finalize(void) {
  if (!(teff_impl_tools() & KOKKOS)) return;
  teff_impl_take_turn();
  teff_impl_kokkos_leave();
  teff_impl_end_turn();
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
  const char *const trace = getenv("TEFF_TRACE");
  if (trace && *trace && (teff_impl_trace_file = teff_impl_tool_file("TEFF_TRACE", trace))) tools |= TRACE;
  if (teff_impl_profile_start()) tools |= PROFILE;
  process = getpid();
  /* After a Kokkos tool has been loaded, so that it ends before its static destructors run. */
  if (tools & (PROFILE | KOKKOS)) atexit(at_exit);
  __atomic_fetch_xor(&teff_impl_watchers, tools | UNDECIDED, __ATOMIC_RELEASE);
}

unsigned teff_impl_tools(void) {
  const unsigned tools = __atomic_load_n(&teff_impl_watchers, __ATOMIC_ACQUIRE);
  if (!(tools & UNDECIDED)) return tools;
  pthread_once(&once, start);
  for (const char *why; (why = teff_impl_take_refusal());) teff_impl_error(TEFF_ERROR_ARGUMENT, "%s", why);
  return __atomic_load_n(&teff_impl_watchers, __ATOMIC_ACQUIRE);
}

bool teff_impl_tools_see_steps(void) { return teff_impl_tools() & (TRACE | PROFILE | KOKKOS); }
