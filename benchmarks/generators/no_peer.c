/* Takes the peer's place in a build that has none. */
#include "job.h"

#include <stdlib.h>

void *peer_create(teff_engine engine) {
  (void)engine;
  return NULL;
}

void peer_destroy(void *context) { (void)context; }

const char *peer_method(const job *j) {
  (void)j;
  return NULL;
}

void peer_fill(void *context) {
  (void)context;
  abort();
}
