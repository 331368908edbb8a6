/* An old part of a program, which knows nothing of Teff. */
#define _GNU_SOURCE
#include "plain.h"

#include <stdlib.h>

void plain_free(void *pointer) { free(pointer); }
void *plain_realloc(void *pointer, size_t bytes) { return realloc(pointer, bytes); }
void *plain_reallocarray(void *pointer, size_t count) { return reallocarray(pointer, count, 1); }
