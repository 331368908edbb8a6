#include "shape.h"

#include <inttypes.h>
#include <stdio.h>

size_t teff_impl_mpi_shape_bytes(const mpi_shape *shape) {
  size_t bytes = shape->rank > 0 ? shape->size : 0;
  for (int d = 0; d < shape->rank; d++) bytes *= (size_t)shape->extent[d];
  return bytes;
}

typedef struct {
  char text[240];
} description;

static description describe(const mpi_shape *shape) {
  description result;
  int used = 0;
  for (int d = 0; d < shape->rank; d++)
    used +=
        snprintf(result.text + used, sizeof result.text - (size_t)used, "%s%" PRId64, d ? " x " : "", shape->extent[d]);
  snprintf(result.text + used, sizeof result.text - (size_t)used, " elements of %" PRIu64 " bytes", shape->size);
  return result;
}

teff_status teff_impl_mpi_report_mismatch(const char *call, const char *label, const mpi_shape *mine,
                                          const mpi_shape *theirs, int peer, bool sending) {
  const char *const outcome = sending ? "sent" : "written";
  if (theirs->rank == 0)
    return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: view \"%s\" was not %s, as the call failed on rank %d", call,
                           label, outcome, peer);
  return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: view \"%s\" was not %s: it has %s, but rank %d %s %s", call, label,
                         outcome, describe(mine).text, peer, sending ? "expects" : "sends", describe(theirs).text);
}
