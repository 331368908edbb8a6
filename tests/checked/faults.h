/* Small wrong programs for the checked build. Each makes its mistake only if `wrong`, so that its mended twin can show
   that the alarm has no other cause. */
#ifndef TEFF_TESTS_FAULTS_H
#define TEFF_TESTS_FAULTS_H

#include <teff/teff.h>

#include <stdio.h>
#include <stdlib.h>

TEFF_IMPL_BEGIN_C

#include "plain.h"

typedef struct {
  const char *name;
  void (*run)(bool wrong);
} program;

#define PROGRAM(name) \
  { #name, name }

/* Leaves Teff no protection key, as on a machine without them. */
void take_all_keys(void);

/* Each list ends with a NULL name. */
const program *memory_programs(void);
const program *kernel_programs(void);

/* On OpenMP. */
const program *pointer_programs(void);
const program *programs_of_many(void);

TEFF_IMPL_END_C

#endif
