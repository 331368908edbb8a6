/* What a launch's arguments lead to, and whether its kernel follows a pointer that a GPU could not. */
#ifndef TEFF_OPENMP_SRC_CHECKED_REACH_H
#define TEFF_OPENMP_SRC_CHECKED_REACH_H

#include "checked.h"
#include "list.h"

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
