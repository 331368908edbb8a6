/* Finding out whether MPI can reach a GPU's memory. */
#include "wire.h"

#include <teff/core/backend.h>

#include <stdlib.h>
#include <string.h>

/* How Open MPI and MPICH answer, in the versions that do. CMake names those that fit the GPU. */
#ifdef TEFF_IMPL_OPEN_MPI_QUERY
int TEFF_IMPL_OPEN_MPI_QUERY(void) __attribute__((weak));
int TEFF_IMPL_MPICH_QUERY(void) __attribute__((weak));
static int (*const queries[])(void) = {TEFF_IMPL_OPEN_MPI_QUERY, TEFF_IMPL_MPICH_QUERY};
#else
static int (*const queries[2])(void);
#endif

static bool is_set_to(const char *name, const char *value) {
  const char *const text = getenv(name);
  return text && strcmp(text, value) == 0;
}

bool teff_mpi_gpu_aware(void) {
  if (is_set_to(AWARE_VARIABLE, "0")) return false;
  if (is_set_to(AWARE_VARIABLE, "1") || teff_impl_backend_gpu_count() == 0) return true;
#ifdef CRAY_MPICH_VERSION
  return is_set_to("MPICH_GPU_SUPPORT_ENABLED", "1");
#endif
  int started = 0;
  MPI_Initialized(&started);
  return started && ((queries[0] && queries[0]()) || (queries[1] && queries[1]()));
}
