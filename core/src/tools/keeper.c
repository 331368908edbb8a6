/* Starting a Kokkos tool on a thread that lasts. Caliper frees itself, in the destructor of a C++ thread_local object,
   when the thread that started it ends. So unless that would be the main thread, a keeper starts it and waits. */
#define _GNU_SOURCE
#include "tools.h"

#include <dlfcn.h>
#include <errno.h>
#include <semaphore.h>
#include <signal.h>
#include <string.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 2 };

static void (*start_tool)(void), (*stop_tool)(void);
static pid_t process;
static pthread_t keeper;
static sem_t to_keeper, from_keeper;
static bool kept;

static bool wait_a_while(sem_t *sign) {
  struct timespec limit;
  clock_gettime(CLOCK_REALTIME, &limit);
  limit.tv_sec += PATIENCE_SECONDS;
  while (sem_timedwait(sign, &limit))
    if (errno != EINTR) return false;
  return true;
}

/* After main has called pthread_exit, the process ends with its last thread. Main then counts as a zombie. */
static bool is_last_thread(void) {
  FILE *const file = fopen("/proc/self/status", "re");
  if (!file) return false;
  int signs = 0;
  for (char line[256]; fgets(line, sizeof line, file);)
    signs += strncmp(line, "State:\tZ", 8) == 0 || strcmp(line, "Threads:\t2\n") == 0;
  fclose(file);
  return signs == 2;
}

static bool await_order(void) {
  while (!wait_a_while(&to_keeper))
    if (is_last_thread()) return false;
  return true;
}

/* The first sign says that the dynamic loader is free, which it is not if a library's constructor is starting Teff. */
static void *keep(void *unused) {
  (void)!dlsym(RTLD_DEFAULT, "exit");
  sem_post(&from_keeper);
  if (!await_order()) return unused;
  start_tool();
  sem_post(&from_keeper);
  if (!await_order()) stop_tool();
  return unused;
}

static bool start_on_keeper(void) {
  sem_init(&to_keeper, 0, 0);
  sem_init(&from_keeper, 0, 0);
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before); /* signals are for the program's own threads */
  const bool made = pthread_create(&keeper, NULL, keep, NULL) == 0;
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  if (!made || !wait_a_while(&from_keeper)) return false;
  sem_post(&to_keeper);
  while (sem_wait(&from_keeper)) continue;
  return true;
}

static void stop_with_thread(void *unused) {
  (void)unused;
  if (getpid() == process) stop_tool();
}

/* A thread's destructors run newest first, and exit runs them before any atexit function. */
static void stop_before_thread_locals(void) {
  int (*add_destructor)(void (*)(void *), void *argument, void *in_this_library);
  if (teff_impl_find_function(RTLD_DEFAULT, "__cxa_thread_atexit_impl", &add_destructor)) /* glibc's */
    add_destructor(stop_with_thread, NULL, &process);
}

void teff_impl_start_to_last(void (*start)(void), void (*stop)(void)) {
  start_tool = start;
  stop_tool = stop;
  process = getpid();
  kept = syscall(SYS_gettid) != process && start_on_keeper();
  if (kept) return;
  start();
  stop_before_thread_locals();
}

void teff_impl_dismiss_keeper(void) {
  if (!kept || pthread_equal(pthread_self(), keeper)) return;
  sem_post(&to_keeper);
  pthread_join(keeper, NULL);
}
