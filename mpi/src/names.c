#include "names.h"

#include <stdlib.h>

enum { NAMES = 30, INVITED = NAMES, WINDOW = 512 };
_Static_assert(TAG_NAMED + (INVITED + 1) * WINDOW <= TAGS, "the tags must fit the least range that MPI allows");

struct mpi_names {
  mpi_shape given[NAMES], learnt[NAMES]; /* no two match */
  uint64_t given_in[NAMES];              /* the number of the transfer */
  int16_t oldest;
};

bool teff_impl_mpi_make_names(mpi_link *link) {
  if (!link->names) link->names = calloc(1, sizeof *link->names);
  return link->names != NULL;
}

static int16_t find(const mpi_shape shapes[NAMES], const mpi_shape *shape) {
  for (int name = 0; name < NAMES; name++)
    if (shapes_match(&shapes[name], shape)) return (int16_t)name;
  return NO_NAME;
}

static int16_t tag_of(int name, uint64_t number) {
  return (int16_t)(TAG_NAMED + name * WINDOW + (int)(number % WINDOW));
}

int16_t teff_impl_mpi_sending_tag(const mpi_link *link, uint64_t number, const mpi_shape *shape) {
  const mpi_names *const names = link->names;
  const int16_t name = find(names->given, shape);
  if (name == NO_NAME || names->given[name].order != shape->order) return NO_TAG;
  const bool known = names->given_in[name] < link->acknowledged;
  if (!known || number - link->acknowledged >= WINDOW) return NO_TAG;
  return tag_of(name, number);
}

int16_t teff_impl_mpi_give_name(mpi_link *link, uint64_t number, const mpi_shape *shape) {
  mpi_names *const names = link->names;
  int16_t name = find(names->given, shape);
  if (name != NO_NAME && names->given[name].order == shape->order) return name;
  if (name == NO_NAME) {
    name = names->oldest;
    names->oldest = (int16_t)((name + 1) % NAMES);
  }
  names->given[name] = *shape;
  names->given_in[name] = number;
  return name;
}

int16_t teff_impl_mpi_receiving_tag(const mpi_link *link, uint64_t number, mpi_shape *shape) {
  if (number - link->settled >= WINDOW) return NO_TAG;
  const int16_t name = find(link->names->learnt, shape);
  if (name == NO_NAME) return tag_of(INVITED, number);
  shape->order = link->names->learnt[name].order;
  return tag_of(name, number);
}

void teff_impl_mpi_learn_name(mpi_link *link, int name, const mpi_shape *shape) { link->names->learnt[name] = *shape; }
