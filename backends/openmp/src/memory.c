/* On a CPU all four spaces are plain memory. */
#define _GNU_SOURCE
#include "checked/checked.h"

#include <teff/core/backend.h>
#include <teff/core/checked.h>
#include <teff/core/move.h>
#include <teff/openmp/schedule.h>

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

/* Below this, waking the threads costs more than they save. */
enum { PARALLEL_BYTES = 256 * 1024 };

/* From this size glibc always maps a block apart, so advice about it ends when it is freed. */
enum { LARGE_BYTES = 32 << 20, HUGE_PAGE = 2 << 20 };

/* Many systems give huge pages only on request. They spare faults and TLB misses, and a refusal does no harm. */
static void ask_for_huge_pages(char *memory, size_t bytes) {
  const size_t skipped = -(uintptr_t)memory % HUGE_PAGE;
  madvise(memory + skipped, (bytes - skipped) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
}

teff_status teff_impl_backend_allocate(const char *call, size_t bytes, teff_space space, bool zeroed,
                                       teff_impl_stream *stream, void **pointer) {
  (void)space, (void)stream;
  const teff_status status = teff_impl_start(call);
  if (status) return status;
  char *const memory = teff_impl_host_allocate(bytes);
  *pointer = memory;
  if (memory && bytes >= LARGE_BYTES) ask_for_huge_pages(memory, bytes);
  if (!memory || !zeroed) return TEFF_OK;
    /* Each page lands on the NUMA node of the thread that a launch will give it to. */
#pragma omp parallel if (bytes >= PARALLEL_BYTES)
  {
    const teff_impl_span mine = teff_impl_share((teff_index)bytes, omp_get_thread_num(), omp_get_num_threads());
    memset(memory + mine.first, 0, (size_t)(mine.last - mine.first));
  }
  return TEFF_OK;
}

void teff_impl_backend_release(void *pointer, teff_space space) {
  (void)space;
  teff_impl_host_release(pointer);
}

/* No stream here is ever captured, so these need be no more than plain memory. */
teff_status teff_impl_backend_allocate_captured(const char *call, size_t bytes, teff_impl_stream *stream,
                                                void **pointer) {
  return teff_impl_backend_allocate(call, bytes, TEFF_DEVICE, false, stream, pointer);
}

void teff_impl_backend_release_captured(void *pointer, teff_impl_stream *stream) {
  (void)stream;
  teff_impl_host_release(pointer);
}

bool teff_impl_backend_extend_heap(size_t bytes, void **pointer) {
  *pointer = teff_impl_host_allocate(bytes);
  TEFF_IMPL_IF_CHECKED(if (*pointer) teff_impl_note_mapped(*pointer, bytes));
  return true;
}

uint64_t teff_impl_backend_gpu_bytes(void) { return 0; }

teff_status teff_impl_backend_prefetch(const char *call, const void *pointer, size_t bytes, teff_space to,
                                       teff_impl_stream *stream) {
  (void)call, (void)pointer, (void)bytes, (void)to, (void)stream;
  return TEFF_OK;
}

teff_status teff_impl_backend_locate(const char *call, const void *pointer, teff_space *space) {
  (void)call, (void)pointer;
  *space = TEFF_HOST;
  return TEFF_OK;
}
