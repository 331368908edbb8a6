/* What the tools share: which are on, where a thread is, turns, and files. Nothing here reports an error. */
#define _GNU_SOURCE
#include "tools.h"

#include <teff/core/heap.h>

#include <dlfcn.h>
#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

unsigned teff_impl_watchers = UNDECIDED;
_Thread_local tool_nesting teff_impl_nesting;

/* One from each variable. They wait here because the error handler may call Teff. */
static char refusals[3][400];
static int refusal_count;

static _Thread_local int turns;

bool teff_impl_in_tool(void) { return teff_impl_nesting.in_tool; }

void teff_impl_make_launches_wait(void) { __atomic_fetch_or(&teff_impl_watchers, WAITS, __ATOMIC_RELAXED); }

/* The thread that launched the kernel keeps the turn until all have finished, so they share it under the inner lock. */
static bool has_borrowed_turn(void) {
  return teff_impl_backend_in_kernel() && __atomic_load_n(&teff_impl_watchers, __ATOMIC_RELAXED) & (TRACE | KOKKOS);
}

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

const char *teff_impl_take_refusal(void) {
  static int taken;
  const int number = __atomic_fetch_add(&taken, 1, __ATOMIC_RELAXED);
  return number < refusal_count ? refusals[number] : NULL;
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

/* ISO C has no conversion from dlsym's pointer to a function's. */
bool teff_impl_find_function(void *library, const char *name, void *function) {
  void *const symbol = dlsym(library, name);
  memcpy(function, &symbol, sizeof symbol);
  return symbol != NULL;
}
