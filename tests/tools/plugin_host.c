/* Has no Teff of its own, and does what its arguments say: a path loads a plugin, `close` unloads the oldest, `first`
   and `last` choose one, and any other word is a function of the chosen one's. */
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

int main(int argc, char **argv) {
  void *plugins[8], *chosen = NULL;
  int oldest = 0, count = 0;
  for (char **word = argv + 1; word < argv + argc && count < 8; word++) {
    if (**word == '/') {
      chosen = plugins[count++] = dlopen(*word, RTLD_NOW | RTLD_LOCAL);
    } else if (oldest == count) {
      return 2;
    } else if (strcmp(*word, "close") == 0) {
      dlclose(plugins[oldest++]);
    } else if (strcmp(*word, "first") == 0 || strcmp(*word, "last") == 0) {
      chosen = plugins[**word == 'f' ? oldest : count - 1];
    } else {
      void (*function)(void);
      void *const symbol = chosen ? dlsym(chosen, *word) : NULL;
      if (!symbol) return fprintf(stderr, "no plugin has %s\n", *word), 2;
      memcpy(&function, &symbol, sizeof symbol);
      function();
    }
  }
  return 0;
}
