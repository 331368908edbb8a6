/* Where the device has its copies of the globals that a pointer in memory may lead to. */
#ifndef TEFF_GPU_MAP_H
#define TEFF_GPU_MAP_H

#include <teff/base/compiler.h>

typedef struct {
  uintptr_t host, bytes;
  char *device;
} teff_impl_gpu_range;

/* It is the start of an image's table. */
typedef struct {
  uintptr_t low, span, count;
  const teff_impl_gpu_range *ranges; /* by their addresses on the host */
} teff_impl_gpu_map;

#endif
