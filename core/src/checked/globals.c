/* The programs and libraries that have device sources, whose static memory kernels may be led to. */
#define _GNU_SOURCE
#include <teff/core/checked_backend.h>

#include <link.h>

enum { MOST_OBJECTS = 256 };

typedef struct {
  uintptr_t begin, end;
} span;

static span spans[MOST_OBJECTS];
static size_t span_count;

static int add_if_it_holds(struct dl_phdr_info *object, size_t size, void *address) {
  (void)size;
  span whole = {UINTPTR_MAX, 0};
  for (const ElfW(Phdr) *s = object->dlpi_phdr; s < object->dlpi_phdr + object->dlpi_phnum; s++) {
    if (s->p_type != PT_LOAD) continue;
    if (!whole.end) whole.begin = object->dlpi_addr + s->p_vaddr;
    whole.end = object->dlpi_addr + s->p_vaddr + s->p_memsz;
  }
  if ((uintptr_t)address < whole.begin || (uintptr_t)address >= whole.end) return 0;
  if (span_count < MOST_OBJECTS) {
    spans[span_count] = whole;
    __atomic_store_n(&span_count, span_count + 1, __ATOMIC_RELEASE);
  }
  return 1;
}

/* The loader runs one constructor at a time. */
void teff_impl_open_globals(void *address) {
  if (!teff_impl_is_open_global(address)) dl_iterate_phdr(add_if_it_holds, address);
}

bool teff_impl_is_open_global(const void *pointer) {
  for (size_t n = __atomic_load_n(&span_count, __ATOMIC_ACQUIRE); n-- > 0;)
    if ((uintptr_t)pointer >= spans[n].begin && (uintptr_t)pointer <= spans[n].end) return true;
  return false;
}
