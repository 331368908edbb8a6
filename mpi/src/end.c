/* Ending all ranks. Linking this file is enough for the default error handler to do so. */
#define _POSIX_C_SOURCE 200809L
#include "wire.h"

#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static pid_t rank_process;

/* A launcher may stop reading a rank's output when it hears of the abort. */
static void let_launcher_read(int file) {
  struct stat about;
  if (fstat(file, &about) || !S_ISFIFO(about.st_mode)) return;
  for (int waits = 0, unread = 0; waits < 1000 && !ioctl(file, FIONREAD, &unread) && unread > 0; waits++)
    nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
}

static void end_all_ranks(int status) {
  if (getpid() != rank_process) return; /* a forked child is no rank */
  let_launcher_read(STDOUT_FILENO);
  let_launcher_read(STDERR_FILENO);
  MPI_Abort(MPI_COMM_WORLD, status);
}

__attribute__((constructor)) static void take_over_the_end(void) {
  rank_process = getpid();
  teff_impl_end_with(end_all_ranks);
}

void teff_impl_mpi_cannot_return(const char *call, const char *what) {
  char message[160];
  snprintf(message, sizeof message, "%s: ending all ranks, as MPI cannot withdraw %s", call, what);
  teff_exit_on_error(TEFF_ERROR_MPI, message, NULL);
}
