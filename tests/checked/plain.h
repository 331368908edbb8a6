#ifndef TEFF_TESTS_PLAIN_H
#define TEFF_TESTS_PLAIN_H

#include <stddef.h>

void plain_free(void *pointer);
void *plain_realloc(void *pointer, size_t bytes);
void *plain_reallocarray(void *pointer, size_t count);

#endif
