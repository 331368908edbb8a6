/* A host that does not link Teff hands one plugin's memory and streams to another, and unloads them in between. */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  void *library;
  void (*produce)(void **array, void **stream);
  double (*consume)(void *array, void *stream);
  void (*fail)(void);
} plugin;

static void find(void *library, const char *name, void *function) {
  void *const symbol = library ? dlsym(library, name) : NULL;
  if (!symbol) {
    fprintf(stderr, "%s\n", dlerror());
    exit(2);
  }
  memcpy(function, &symbol, sizeof symbol);
}

static plugin load(const char *path) {
  plugin p = {.library = dlopen(path, RTLD_NOW | RTLD_LOCAL)};
  find(p.library, "produce", &p.produce);
  find(p.library, "consume", &p.consume);
  find(p.library, "fail", &p.fail);
  return p;
}

int main(int argc, char **argv) {
  if (argc != 3) return 2;
  void *array, *stream;
  plugin a = load(argv[1]), b = load(argv[2]);
  a.produce(&array, &stream);
  const double together = b.consume(array, stream);

  a.produce(&array, &stream);
  dlclose(a.library);
  const double after_one = b.consume(array, stream);

  b.produce(&array, &stream);
  dlclose(b.library);
  a = load(argv[1]);
  const double after_both = a.consume(array, stream);
  printf("sums %g %g %g\n", together, after_one, after_both);
  fflush(stdout);

  a.fail();
  dlclose(a.library);
  return 0;
}
