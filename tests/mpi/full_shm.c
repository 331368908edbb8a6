/* Open MPI hangs if /dev/shm has no room for a window. Here that folder seems full to one rank, and none may ask. */
#define _POSIX_C_SOURCE 200809L
#include <teff/core.h>
#include <teff/mpi.h>

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/statvfs.h>
#include <unistd.h>

static bool is_full;
static int windows;

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
int statvfs(const char *path, struct statvfs *about) {
  const int file = open(path, O_RDONLY);
  if (file < 0) return -1;
  const int result = fstatvfs(file, about);
  close(file);
  if (is_full && strcmp(path, "/dev/shm") == 0) about->f_bavail = 0;
  return result;
}

int MPI_Win_allocate_shared(MPI_Aint size, int disp_unit, MPI_Info info, MPI_Comm comm, void *baseptr, MPI_Win *win) {
  windows++;
  return PMPI_Win_allocate_shared(size, disp_unit, info, comm, baseptr, win);
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  int rank = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  is_full = rank == 1;
  teff_mpi_init(MPI_COMM_WORLD);

  int32_t sent = 10 + rank, received = 0;
  teff_view1_i32 out, in;
  teff_view_wrap(&out, "out", &sent, TEFF_LAYOUT_RIGHT, 1);
  teff_view_wrap(&in, "in", &received, TEFF_LAYOUT_RIGHT, 1);
  teff_mpi_sendrecv(MPI_COMM_WORLD, out, 1 - rank, in, 1 - rank);
  if (rank == 0) printf("received %d, with %d windows\n", (int)received, windows);
  teff_finalize();
  MPI_Finalize();
  return 0;
}
