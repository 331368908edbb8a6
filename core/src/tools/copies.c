/* Each plugin may have a static Teff of its own, and tools expect one. Symbols do not reach from one plugin to another,
   so the copies find each other through an ELF note, and all use the state of the first. */
#define _GNU_SOURCE
#include "tools.h"

#include <dlfcn.h>
#include <link.h>
#include <string.h>

#define FRESH_LOCKS .turn = PTHREAD_MUTEX_INITIALIZER, .in_kokkos = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP

__attribute__((used, visibility("hidden"))) tool_commons teff_impl_own_commons = {FRESH_LOCKS};

/* The note's type numbers the layout of tool_commons, and its contents are the distance to them. */
enum { LAYOUT = 1 };
__asm__(".pushsection .note.teff, \"a\", %note\n"
        ".balign 4\n"
        ".long 5, 4, 1\n"
        ".asciz \"Teff\"\n"
        ".balign 4\n"
        ".long teff_impl_own_commons - .\n"
        ".popsection");

static pthread_once_t once = PTHREAD_ONCE_INIT;
static tool_commons *commons = &teff_impl_own_commons;
static int number;

static size_t padded(size_t bytes) { return (bytes + 3) / 4 * 4; }

static bool find_in_notes(char *note, const char *end) {
  ElfW(Nhdr) head;
  for (char *contents; note + sizeof head <= end; note = contents + padded(head.n_descsz)) {
    memcpy(&head, note, sizeof head);
    contents = note + sizeof head + padded(head.n_namesz);
    if (head.n_type != LAYOUT || head.n_namesz != sizeof "Teff" || strcmp(note + sizeof head, "Teff") != 0) continue;
    int32_t distance;
    memcpy(&distance, contents, sizeof distance);
    commons = (tool_commons *)(contents + distance);
    return true;
  }
  return false;
}

static int find_in_module(struct dl_phdr_info *module, size_t size, void *unused) {
  (void)size, (void)unused;
  for (const ElfW(Phdr) *part = module->dlpi_phdr; part < module->dlpi_phdr + module->dlpi_phnum; part++) {
    char *const notes = (char *)(module->dlpi_addr + part->p_vaddr); // NOLINT(performance-no-int-to-ptr)
    if (part->p_type == PT_NOTE && part->p_align == 4 && find_in_notes(notes, notes + part->p_memsz)) return 1;
  }
  return 0;
}

/* It fails for the program itself, which needs none. */
static void keep_loaded(const void *address) {
  Dl_info module;
  if (dladdr(address, &module) && !dlopen(module.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE)) dlerror();
}

/* A thread that the child lacks may have been in a step. */
static void in_child(void) {
  const tool_commons fresh = {FRESH_LOCKS};
  memcpy(&commons->turn, &fresh.turn, sizeof fresh.turn);
  memcpy(&commons->in_kokkos, &fresh.in_kokkos, sizeof fresh.in_kokkos);
}

/* This copy stays too, for its exit handler, its files and the function that it gives a Kokkos tool. */
static void join(void) {
  dl_iterate_phdr(find_in_module, NULL);
  keep_loaded(commons);
  keep_loaded(&teff_impl_own_commons);
  number = __atomic_add_fetch(&commons->copies, 1, __ATOMIC_RELAXED);
  pthread_atfork(NULL, NULL, in_child);
}

tool_commons *teff_impl_commons(void) {
  pthread_once(&once, join);
  return commons;
}

int teff_impl_copy_number(void) {
  pthread_once(&once, join);
  return number;
}
