/* The warning about more managed memory than the GPU holds. All but 3 MiB of the GPU is only counted as in use. The
   argument names the call that goes past the rest. */
#include "../../core/src/room.h"

#include <teff/core/heap.h>
#include <teff/teff.h>

#include <stdio.h>
#include <string.h>

enum { MIB = 1 << 20 };

static void *take(const char *call, size_t bytes) {
  if (strcmp(call, "malloc") == 0) return teff_impl_heap_malloc(bytes);
  return TEFF_NEW(char, (teff_index)bytes, strcmp(call, "device") == 0 ? TEFF_DEVICE : TEFF_MANAGED);
}

static void give(void *pointer) {
  if (teff_impl_heap_owns(pointer))
    teff_impl_heap_free(pointer);
  else
    teff_free(pointer);
}

int main(int argc, char **argv) {
  teff_device_properties device;
  if (argc != 2 || teff_device_info(&device)) return 1;
  teff_impl_count_use(TEFF_DEVICE, (int64_t)device.memory_bytes - 3 * (int64_t)MIB);
  void *const kept = take("managed", 8);
  for (int round = 0; round < 3; round++) give(take(argv[1], 2 * (size_t)MIB));
  fputs("all has fitted\n", stderr);
  for (int round = 0; round < 3; round++) give(take(argv[1], 4 * (size_t)MIB));
  give(kept);
  return 0;
}
