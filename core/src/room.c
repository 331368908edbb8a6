#include "room.h"

#include <teff/core/backend.h>

#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>

static _Atomic int64_t in_use[TEFF_MANAGED + 1];

void teff_impl_count_use(teff_space space, int64_t change) {
  atomic_fetch_add_explicit(&in_use[space], change, memory_order_relaxed);
}

/* No error, as a code may well keep its largest arrays for the host alone. */
void teff_impl_check_room(const char *call) {
  static atomic_bool warned;
  const int64_t managed = in_use[TEFF_MANAGED], device = in_use[TEFF_DEVICE];
  if (managed == 0 || warned) return;
  const uint64_t room = teff_impl_backend_gpu_bytes();
  if (room == 0 || (uint64_t)(managed + device) <= room || atomic_exchange(&warned, true)) return;
  fprintf(stderr,
          "%s: warning: %" PRId64 " MiB of managed and %" PRId64 " MiB of device memory are in use, and the GPU has "
          "%" PRIu64 " MiB; kernels that touch more than fits will be very slow\n",
          call, managed >> 20, device >> 20, room >> 20);
}
