/* A linked structure from malloc, and a line that the C library resizes. */
#define _POSIX_C_SOURCE 200809L
#include <teff/teff.h>

#include <stdio.h>
#include <stdlib.h>

typedef struct layer {
  struct layer *below;
  double *heat;
} layer;

TEFF_KERNEL void warm(teff_index i, const layer *top) {
  for (const layer *l = top; l; l = l->below) l->heat[i] += 1;
}

int main(void) {
  const size_t n = 1000;
  layer *top = NULL;
  for (int depth = 0; depth < 3; depth++) {
    layer *const added = (layer *)malloc(sizeof *added);
    added->below = top;
    added->heat = (double *)calloc(n, sizeof(double));
    teff_label(added->heat, "heat %d", depth);
    top = added;
  }

  teff_prefetch_heap(TEFF_DEVICE, NULL);
  teff_parallel_for(warm, teff_range(0, (teff_index)n), top);
  printf("%g\n", top->below->heat[n - 1]);

  static char text[] = "a line that is longer than its block\n";
  FILE *const file = fmemopen(text, sizeof text, "r");
  size_t room = 1;
  char *line = (char *)malloc(room);
  if (getline(&line, &room, file) > 0) fputs(line, stdout);
  free(line);
  fclose(file);
  for (layer *next; top; top = next) next = top->below, free(top->heat), free(top);
  return 0;
}
