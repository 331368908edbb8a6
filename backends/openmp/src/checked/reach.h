/* What a launch's arguments lead to, and whether its kernel follows a pointer that a GPU could not. */
#ifndef TEFF_OPENMP_SRC_CHECKED_REACH_H
#define TEFF_OPENMP_SRC_CHECKED_REACH_H

#include "checked.h"

/* Where the process has memory. */
typedef struct {
  uintptr_t begin, end;
  bool readable, writable, shared;
} teff_impl_mapping;

/* A new list of teff_impl_mapping, in rising order. Call it under the blocks' lock. */
teff_impl_list teff_impl_read_mappings(void);
const teff_impl_mapping *teff_impl_find_mapping(const teff_impl_list *mappings, uintptr_t address);

/* The zones of 4 GB that have had memory in or beside them, which tell most numbers from addresses. */
enum { TEFF_IMPL_ZONE_BITS = 32, TEFF_IMPL_ZONES = 1 << 16 };

typedef struct {
  uintptr_t lowest;
  bool used[TEFF_IMPL_ZONES];
} teff_impl_zones;

/* Call it under the blocks' lock, and hold that while using the result. With `recent` it looks for new memory. */
const teff_impl_zones *teff_impl_used_zones(bool recent);

static inline bool teff_impl_may_be_address(const teff_impl_zones *zones, uintptr_t word) {
  const uint64_t zone = (uint64_t)word >> TEFF_IMPL_ZONE_BITS;
  return zone < TEFF_IMPL_ZONES && zones->used[zone] && word >= zones->lowest;
}

/* A word that looks like a pointer, in an argument or in a block that is reached. */
typedef struct {
  const char *value;
  char *word;
  size_t argument; /* from 1: the one that holds the word, or leads to it */
  size_t holder;   /* from 1: the link that reaches the word's block; or 0 in the argument itself */
} teff_impl_link;

/* Both are lists of teff_impl_link. */
typedef struct {
  teff_impl_list blocks;   /* the first link to each block that kernels may use */
  teff_impl_list suspects; /* each link to other memory, though it may be a number, or one that no kernel follows */
} teff_impl_reach;

/* Both calls need the device and the lock. Unless `thorough`, large blocks that held no pointer are seldom searched. */
teff_impl_reach teff_impl_find_reach(const teff_impl_checked_launch *checked, bool thorough);

typedef struct {
  char text[480];
} teff_impl_finding;

/* Returns twice: in a copy of the process, which is to run the launch and end, and after that in the original. There it
   says what the kernel did wrong, or else "". */
teff_impl_finding teff_impl_rehearse(const teff_impl_checked_launch *checked, const teff_impl_reach *reach);

/* Whether this is such a copy. */
bool teff_impl_is_rehearsal(void);

#endif
