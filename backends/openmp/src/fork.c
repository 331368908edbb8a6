/* gcc's OpenMP runtime waits for ever, in a forked child, for the threads that its parent had. Ending those before the
   fork would lose the parent's threadprivate variables, so the child keeps to one thread instead. */
#define _GNU_SOURCE
#include <teff/core/backend.h>

#include <omp.h>
#include <pthread.h>
#include <sys/stat.h>

static _Thread_local bool had_threads;

/* The folder has a link for each thread, and two more. */
static void before_fork(void) {
  struct stat tasks;
  had_threads = stat("/proc/self/task", &tasks) != 0 || tasks.st_nlink > 3;
}

/* The thread that a fork left of a process with several. */
static _Thread_local bool is_orphan;

static void avoid_lost_threads(void) {
  if (!is_orphan) return;
#ifndef KMP_VERSION_MAJOR /* LLVM's runtime starts again by itself */
  omp_set_num_threads(1);
  omp_set_max_active_levels(0);
#endif
}

/* A child that never uses Teff is left as it is. */
static void in_child(void) {
  is_orphan |= had_threads;
  if (teff_impl_running()) avoid_lost_threads();
}

static __attribute__((constructor)) void watch_forks(void) { pthread_atfork(before_fork, NULL, in_child); }

teff_status teff_impl_backend_enter_child(const char *call) {
  (void)call;
  avoid_lost_threads();
  return TEFF_OK;
}
