/* Runs the program that the first argument names: its mended twin, and then itself unless a second argument follows.
   Each has a process of its own, as many faults end it. */
#define _GNU_SOURCE
#include "faults.h"

#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

void take_all_keys(void) {
  while (pkey_alloc(0, 0) > 0) continue;
}

static const program *find(const program *list, const char *name) {
  while (list->name && strcmp(list->name, name) != 0) list++;
  return list->name ? list : NULL;
}

static void run(const program *chosen, bool wrong) {
  if (fork() == 0) {
    teff_set_error_handler(teff_return_on_error, NULL);
    teff_init(0);
    chosen->run(wrong);
    exit(0);
  }
  int status = 0;
  wait(&status);
  printf("<%s %s>\n", wrong ? "wrong" : "mended", status == 0 ? "ran" : "died");
}

int main(int argc, char **argv) {
  const char *const name = argc > 1 ? argv[1] : "";
  const program *chosen = find(memory_programs(), name);
  if (!chosen) chosen = find(kernel_programs(), name);
#ifdef TEFF_BACKEND_OPENMP
  if (!chosen) chosen = find(pointer_programs(), name);
  if (!chosen) chosen = find(programs_of_many(), name);
#endif
  if (!chosen) return 2;
  const struct rlimit no_core = {0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  setvbuf(stdout, NULL, _IONBF, 0);
  run(chosen, false);
  if (argc == 2) run(chosen, true);
  return 0;
}
