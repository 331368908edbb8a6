/* How a process ends. Each case needs one of its own, and is chosen by the argument. */
#define _POSIX_C_SOURCE 200809L
#include <teff/teff.h>

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

TEFF_KERNEL void count(teff_index i, int64_t *sum) { *sum += i >= 0; }

TEFF_KERNEL void complain(teff_index i) {
  if (i == 3) teff_kernel_fail("negative density", -0.25);
}

TEFF_KERNEL void stray(teff_index i, double *nowhere) { nowhere[i] = 1; }

static int64_t counted(teff_index begin, teff_index end) {
  int64_t sum = -1;
  teff_parallel_reduce(count, teff_sum_i64, teff_range(begin, end), &sum);
  return sum;
}

static void *go_backwards(void *unused) {
  counted(10, 0);
  return unused;
}

static void *start_teff(void *unused) {
  teff_fence();
  return unused;
}

static void fail_without_waiting(void) { teff_parallel_for(complain, teff_range(0, 8)); }

/* All four then end the program at once. One that came late could enter OpenMP's runtime after exit had closed it. */
static void exit_together(teff_status status, const char *message, void *barrier) {
  if (status == TEFF_ERROR_ARGUMENT) pthread_barrier_wait((pthread_barrier_t *)barrier);
  teff_exit_on_error(status, message, NULL);
}

static void stay_quiet(teff_status status, const char *message, void *context) {
  (void)status, (void)message, (void)context;
}

/* The child's status. An alarm ends one that hangs. */
static int count_in_child(void) {
  fflush(stdout);
  const pid_t child = fork();
  if (child == 0) {
    alarm(30);
    pthread_t first_user;
    pthread_create(&first_user, NULL, start_teff, NULL);
    pthread_join(first_user, NULL);
    teff_free(TEFF_NEW(double, 40000, TEFF_DEVICE));
    printf("the child counted %d\n", (int)counted(0, 100000));
    fflush(stdout);
    _exit(0);
  }
  int status = 0;
  waitpid(child, &status, 0);
  return counted(0, 100000) == 100000 && WIFEXITED(status) ? WEXITSTATUS(status) : 2;
}

#ifdef TEFF_BACKEND_OPENMP
TEFF_KERNEL void count_counts(teff_index i, int64_t *sum) { *sum += counted(i, i + 100); }
#endif

#ifdef __CUDACC__
static __global__ void own_kernel(void) { complain(3); }
#endif

#define IS(name) (strcmp(argv[1], name) == 0)

int main(int argc, char **argv) {
  if (argc != 2) return 2;
  if (IS("refused")) go_backwards(NULL);
  if (IS("refused_on_threads")) {
    pthread_t threads[4];
    pthread_barrier_t all_refused;
    pthread_barrier_init(&all_refused, NULL, 4);
    teff_set_error_handler(exit_together, &all_refused);
    for (int t = 0; t < 4; t++) pthread_create(&threads[t], NULL, go_backwards, NULL);
    for (int t = 0; t < 4; t++) pthread_join(threads[t], NULL);
  }
  if (IS("recovered") || IS("restored") || IS("collected")) teff_set_error_handler(teff_return_on_error, NULL);
  if (IS("restored")) teff_set_error_handler(NULL, NULL);
  if (IS("recovered") || IS("restored")) return counted(10, 0) == -1 && counted(0, 10) == 10 ? 0 : 2;

  if (IS("unwaited_and_quiet")) {
    teff_fence(); /* so that a missing GPU is heard of */
    teff_set_error_handler(stay_quiet, NULL);
  }
  if (IS("unwaited") || IS("unwaited_and_quiet") || IS("collected")) fail_without_waiting();
  if (IS("collected")) return teff_fence() == TEFF_ERROR_KERNEL ? 0 : 2;
  if (IS("unwaited_at_exit")) {
    atexit(fail_without_waiting);
    teff_fence();
  }
  if (IS("unwaited_fault")) {
    double *const memory = TEFF_NEW(double, 1, TEFF_DEVICE);
    teff_parallel_for(stray, teff_range((teff_index)1 << 40, ((teff_index)1 << 40) + 1), memory);
  }

#ifdef __CUDACC__
  if (IS("own_kernel") && !teff_fence()) own_kernel<<<1, 1>>>();
#endif

  if (IS("foreign_free")) free(TEFF_NEW(double, 100, TEFF_HOST));
  if (IS("forked")) {
    teff_free(TEFF_NEW(double, 40000, TEFF_DEVICE));
    return count_in_child();
  }
#ifdef TEFF_BACKEND_OPENMP
  if (IS("forked_from_own_threads")) {
#pragma omp parallel
    fflush(stdout);
    return count_in_child();
  }
  int64_t sum;
  if (IS("nested")) teff_parallel_reduce(count_counts, teff_sum_i64, teff_range(0, 100), &sum);
#endif
  return 0;
}
