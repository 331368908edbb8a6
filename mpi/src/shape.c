#include "shape.h"

#include <inttypes.h>
#include <stdio.h>

enum { NUMBERS = 32, TAGS_A_HASH = 2 * NUMBERS };

static uint64_t stir(uint64_t hash, uint64_t word) {
  hash = (hash + word) * 0x9E3779B97F4A7C15U;
  return hash ^ hash >> 32;
}

/* Data tags lie in the upper half of MPI's range. The order and the number's low bits are spelt out, so that no
   accident of the hash can confuse any NUMBERS transfers in a row. Its high bits are added to the hash, not stirred in,
   so that those of one shape stay apart until the tags run out. */
void teff_impl_mpi_make_shape(mpi_shape *shape, const teff_impl_packable *view, uint32_t number, int last_tag) {
  shape->rank = view->rank;
  shape->order = view->order;
  shape->size = view->size;
  uint64_t hash = stir(0, view->size << 32);
  for (int d = 0; d < view->rank; d++) hash = stir(hash, (uint64_t)(shape->extent[d] = view->extent[d]));
  const uint32_t hashes = (uint32_t)(last_tag / 2 / TAGS_A_HASH - 1);
  const uint32_t slot = ((uint32_t)((stir(hash, 1) >> 32) * hashes >> 32) + number / NUMBERS) % hashes;
  shape->tag = last_tag / 2 + 1 + (int)(slot * TAGS_A_HASH + 2 * (number % NUMBERS) + shape->order);
}

bool teff_impl_mpi_shapes_match(const mpi_shape *a, const mpi_shape *b) {
  bool match = a->rank > 0 && a->rank == b->rank && a->size == b->size;
  for (int d = 0; match && d < a->rank; d++) match = a->extent[d] == b->extent[d];
  return match;
}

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
