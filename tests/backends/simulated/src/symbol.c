#include "symbol.h"

#include "allocation.h"
#include "queue.h"

#include <stdlib.h>
#include <string.h>

typedef struct symbol {
  struct symbol *next;
  void *handle;
  size_t bytes;
  sim_allocation *value[SIM_DEVICES]; /* NULL stands for zeros */
} symbol;

static symbol *symbols;

/* The link to it, or the list's end. */
static symbol **find(const void *handle) {
  symbol **link = &symbols;
  while (*link && (*link)->handle != handle) link = &(*link)->next;
  return link;
}

/* Without memory, simGetSymbolAddress fails later. */
void simRegisterSymbol(void *handle, size_t bytes) {
  SIM_LOCK();
  symbol *const made = handle ? malloc(sizeof *made) : NULL;
  if (!made) return;
  *made = (symbol){.next = symbols, .handle = handle, .bytes = bytes};
  symbols = made;
}

/* The kernels that read it are about to be unloaded, so they run now. */
void simUnregisterSymbol(void *handle) {
  SIM_LOCK();
  sim_drain(EVERY_DEVICE);
  symbol **const link = find(handle), *const found = *link;
  if (!found) return;
  *link = found->next;
  for (int device = 0; device < SIM_DEVICES; device++)
    if (found->value[device]) sim_release(found->value[device]);
  free(found);
}

simError_t simGetSymbolAddress(void **address, const void *handle) {
  SIM_LOCK();
  symbol *const found = *find(handle);
  if (!found) return simErrorInvalidValue;
  sim_allocation **const value = &found->value[sim_current_device];
  if (!*value && (*value = sim_allocate(sim_current_device, found->bytes))) memset((*value)->start, 0, found->bytes);
  if (!*value) return simErrorMemoryAllocation;
  *address = (*value)->start;
  return simSuccess;
}

void sim_load_symbols(int device) {
  for (const symbol *each = symbols; each; each = each->next)
    if (each->value[device])
      memcpy(each->handle, each->value[device]->start, each->bytes);
    else
      memset(each->handle, 0, each->bytes);
}
