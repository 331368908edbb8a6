/* Takes the place of mkl.c where MKL is not found. */
#include "peer.h"

#include <stdlib.h>

const char *peer_method(fill kind, int method) {
  (void)kind, (void)method;
  return NULL;
}

void peer_fill(fill kind, int method, void *out, teff_index count) {
  (void)kind, (void)method, (void)out, (void)count;
  abort();
}
