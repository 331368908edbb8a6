/* The device's copies of a program's globals. The host's values are the true ones between launches. Before one, each
   global that it can reach is sent if it has changed, and after it, those that it may have written are fetched. A
   pointer at a slot, in a global that kernels only read or in the arguments, is replaced by one to the copy. Kernels
   find the copies for other pointers in the map. */
#include "image.h"

#include <teff/gpu/map.h>

#include <link.h>

/* A global, or one of the program's read-only segments, which hold its literals. */
typedef struct {
  teff_impl_gpu_variable of;
  size_t first, last; /* the globals that it adjoins, whose copies adjoin too, so that a pointer to an end stays one */
  char *device, *block;
  char *shadow; /* what the device has, unless the global is a plain constant */
  bool sent, seen, written;
  int launches; /* that have needed it, up to MANY_LAUNCHES */
} copy;

typedef struct teff_impl_gpu_mirror {
  const teff_impl_gpu_image *image;
  copy *copies; /* by address */
  size_t count;
  size_t *seen, seen_count;          /* the places in `copies` of what the last launch reached */
  size_t *offset, offset_count;      /* and of those with a lead */
  teff_impl_gpu_range *ranges;       /* on the device */
  const gpu_device *device;          /* NULL until the table has been written there */
  struct teff_impl_gpu_mirror *next; /* for another device */
} mirror;

enum { MOST_SEGMENTS = 8, BLOCK_ALIGNMENT = 4096, LARGE_BYTES = 4 << 20, MANY_LAUNCHES = 10 };

static bool is_within(const void *pointer, const void *start, size_t bytes) {
  return (uintptr_t)pointer - (uintptr_t)start < bytes;
}

typedef struct {
  const teff_impl_gpu_image *image;
  teff_impl_gpu_variable *found;
  size_t count;
} inventory;

/* Stops at the program or library that the image is in. */
static int add_read_only_segments(struct dl_phdr_info *object, size_t, void *context) {
  inventory *const all = (inventory *)context;
  bool ours = false;
  for (const ElfW(Phdr) *s = object->dlpi_phdr; s < object->dlpi_phdr + object->dlpi_phnum; s++) {
    char *const start = (char *)(object->dlpi_addr + s->p_vaddr); // NOLINT(performance-no-int-to-ptr)
    if (s->p_type != PT_LOAD) continue;
    ours = ours || is_within(all->image, start, s->p_memsz);
    if (!(s->p_flags & PF_W) && all->count < MOST_SEGMENTS)
      all->found[all->count++] = (teff_impl_gpu_variable){start, s->p_memsz, NULL, 0, true, !(s->p_flags & PF_X)};
  }
  if (!ours) all->count = 0;
  return ours;
}

static int by_address(const void *a, const void *b) {
  const teff_impl_gpu_variable *const left = (const teff_impl_gpu_variable *)a;
  const teff_impl_gpu_variable *const right = (const teff_impl_gpu_variable *)b;
  if (left->host != right->host) return left->host < right->host ? -1 : 1;
  return (left->bytes < right->bytes) - (left->bytes > right->bytes);
}

/* The copy that holds the host's address, or ends at it. */
static copy *find(const mirror *m, const void *pointer) {
  size_t low = 0, high = m->count;
  while (low < high) {
    const size_t middle = (low + high) / 2;
    if ((uintptr_t)m->copies[middle].of.host <= (uintptr_t)pointer)
      low = middle + 1;
    else
      high = middle;
  }
  copy *const below = low ? &m->copies[low - 1] : NULL;
  return below && is_within(pointer, below->of.host, below->of.bytes + 1) ? below : NULL;
}

static void keep(mirror *m, teff_impl_gpu_variable variable) {
  if (!variable.bytes) return;
  size_t first = m->count;
  for (size_t n = m->count; n-- > 0 && m->copies[n].of.host + m->copies[n].of.bytes + variable.lead >= variable.host;)
    first = m->copies[n].first;
  m->copies[m->count++] = (copy){variable, first};
  for (size_t n = first; variable.lead && n < m->count; n++) m->copies[n].first = first;
}

/* The copy that a pointer lies just before, if the code counts its elements from 1. */
static copy *find_ahead(const mirror *m, const void *pointer, size_t from) {
  for (const size_t *n = m->offset; n < m->offset + m->offset_count; n++) {
    copy *const c = &m->copies[*n];
    if (*n >= from && is_within(pointer, c->of.host - c->of.lead, c->of.lead)) return c;
  }
  return NULL;
}

/* A constant within a segment needs a copy of its own only if it holds pointers, or escapes from among the code. It
   then splits the segment. */
static void arrange(mirror *m, const teff_impl_gpu_variable *sorted, size_t count) {
  teff_impl_gpu_variable rest = {NULL};
  for (const teff_impl_gpu_variable *v = sorted; v < sorted + count; v++) {
    if (!is_within(v->host, rest.host, rest.bytes)) {
      keep(m, rest);
      rest = *v;
    } else if ((v->slot_count || v->escapes > rest.escapes) && !rest.slot_count && rest.constant) {
      const size_t before = (size_t)(v->host - rest.host);
      keep(m, (teff_impl_gpu_variable){rest.host, before, NULL, 0, true, rest.escapes});
      keep(m, *v);
      rest.host += before + v->bytes;
      rest.bytes -= before + v->bytes;
    }
  }
  keep(m, rest);
  for (size_t n = m->count; n-- > 0;)
    m->copies[n].last = n + 1 < m->count && m->copies[n + 1].first == m->copies[n].first ? m->copies[n + 1].last : n;
  for (size_t n = 0; n < m->count; n++)
    if (m->copies[n].of.lead) m->offset[m->offset_count++] = n;
}

mirror *teff_impl_gpu_make_mirror(const teff_impl_gpu_image *image) {
  const size_t listed = image->variable_count + MOST_SEGMENTS, most = 2 * listed;
  mirror *m = (mirror *)calloc(1, sizeof *m + most * (sizeof(copy) + 2 * sizeof(size_t)));
  inventory all = {image, (teff_impl_gpu_variable *)calloc(listed, sizeof *all.found), 0};
  if (m && all.found) {
    *m = (mirror){image, (copy *)(m + 1), 0, (size_t *)((copy *)(m + 1) + most)};
    m->offset = m->seen + most;
    dl_iterate_phdr(add_read_only_segments, &all);
    for (size_t n = 0; n < image->variable_count; n++)
      if (image->variables[n].host) all.found[all.count++] = image->variables[n];
    qsort(all.found, all.count, sizeof *all.found, by_address);
    arrange(m, all.found, all.count);
  } else {
    free(m);
    m = NULL;
  }
  free(all.found);
  return m;
}

static void forget_device(mirror *m) {
  for (copy *c = m->copies; c < m->copies + m->count; c++) {
    if (c->block) (void)GPU(Free)(c->block);
    free(c->shadow);
    *c = (copy){c->of, c->first, c->last};
  }
  if (m->ranges) (void)GPU(Free)(m->ranges);
  m->ranges = NULL;
  m->device = NULL;
  m->seen_count = 0;
}

void teff_impl_gpu_free_mirror(mirror *m) {
  if (m) teff_impl_gpu_free_mirror(m->next);
  if (m && !teff_impl_gpu.forked) forget_device(m);
  free(m);
}

/* A function's address stays the host's, and it may lie in a read-only segment. */
static copy *find_data(const mirror *m, const void *pointer) {
  copy *const found = find(m, pointer);
  for (size_t n = 0; found && found->of.constant && n < m->image->function_count; n++)
    if (m->image->functions[n] == pointer) return NULL;
  return found ? found : find_ahead(m, pointer, 0);
}

bool teff_impl_gpu_mirror_holds(const mirror *m, const void *pointer) { return find_data(m, pointer) != NULL; }

/* Each copy is aligned as its global is. */
static gpu_error place(mirror *m, const copy *c) {
  if (c->device) return GPU(Success);
  copy *const first = &m->copies[c->first];
  const copy *const last = &m->copies[c->last];
  const size_t bytes = (size_t)(last->of.host - first->of.host) + last->of.bytes;
  const gpu_error error = GPU(Malloc)((void **)&first->block, bytes + BLOCK_ALIGNMENT);
  if (error) return error;
  char *const start = first->block + ((uintptr_t)first->of.host - (uintptr_t)first->block) % BLOCK_ALIGNMENT;
  for (copy *each = first; each <= last; each++) each->device = start + (each->of.host - first->of.host);
  return error;
}

static gpu_error move(const mirror *m, void *to, const void *from, size_t bytes) {
  const gpu_error error = GPU(MemcpyAsync)(to, from, bytes, GPU(MemcpyDefault), m->device->chores);
  return error ? error : GPU(StreamSynchronize)(m->device->chores);
}

static void see(mirror *m, copy *c, bool written) {
  if (!c->seen) m->seen[m->seen_count++] = (size_t)(c - m->copies);
  c->seen = true;
  c->written = c->written || (written && !c->of.constant);
}

/* Replaces the pointer at `slot` if it leads to a global, which the kernel might then write. */
static gpu_error follow(mirror *m, char *slot) {
  char *pointer;
  memcpy(&pointer, slot, sizeof pointer);
  copy *const c = find_data(m, pointer);
  const gpu_error error = c ? place(m, c) : GPU(Success);
  if (!c || error) return error;
  see(m, c, true);
  /* The end of one global is the start of the next. */
  if (pointer == c->of.host && c != &m->copies[c->first]) see(m, c - 1, true);
  for (copy *next = c; (next = find_ahead(m, pointer, (size_t)(next - m->copies) + 1)) != NULL;) see(m, next, true);
  pointer = c->device + (pointer - c->of.host);
  memcpy(slot, &pointer, sizeof pointer);
  return error;
}

/* Kernels that are still running may be reading the old value. */
static gpu_error send_bytes(const mirror *m, copy *c, const char *value, bool *quiet) {
  const bool plain = c->of.constant && !c->of.slot_count;
  if (c->sent && (plain || memcmp(c->shadow, value, c->of.bytes) == 0)) return GPU(Success);
  if (!plain && !c->shadow) c->shadow = (char *)malloc(c->of.bytes);
  if (!plain && !c->shadow) return GPU(ErrorMemoryAllocation);
  gpu_error error = *quiet ? GPU(Success) : GPU(DeviceSynchronize)();
  *quiet = true;
  if (!error) error = move(m, c->device, plain ? value : memcpy(c->shadow, value, c->of.bytes), c->of.bytes);
  c->sent = !error;
  return error;
}

static gpu_error send(mirror *m, copy *c, bool *quiet) {
  if (!c->of.slot_count) return send_bytes(m, c, c->of.host, quiet);
  char *const value = (char *)malloc(c->of.bytes);
  if (!value) return GPU(ErrorMemoryAllocation);
  memcpy(value, c->of.host, c->of.bytes);
  gpu_error error = GPU(Success);
  for (size_t n = 0; !error && n < c->of.slot_count; n++) error = follow(m, value + c->of.slots[n]);
  if (!error) error = send_bytes(m, c, value, quiet);
  free(value);
  return error;
}

/* What never changes is sent now, so that no launch needs the host for it. */
static gpu_error make_map(mirror *m, teff_impl_gpu_map *map) {
  teff_impl_gpu_range *const ranges = (teff_impl_gpu_range *)calloc(m->count + 1, sizeof *ranges);
  gpu_error error = ranges ? GPU(Success) : GPU(ErrorMemoryAllocation);
  bool quiet = true;
  for (copy *c = m->copies; !error && c < m->copies + m->count; c++) {
    if (!c->of.escapes) continue;
    error = place(m, c);
    if (!error && c->of.constant && !c->of.slot_count) error = send(m, c, &quiet);
    const uintptr_t start = (uintptr_t)c->of.host, after_last = map->count ? map->low + map->span - 1 : 0;
    const uintptr_t lead = start - after_last < c->of.lead ? start - after_last : c->of.lead;
    ranges[map->count++] = (teff_impl_gpu_range){start - lead, c->of.bytes + lead, c->device - lead};
    map->low = ranges->host;
    map->span = (uintptr_t)c->of.host + c->of.bytes + 1 - map->low;
  }
  if (!error) error = GPU(Malloc)((void **)&m->ranges, (map->count + 1) * sizeof *ranges);
  if (!error) error = move(m, m->ranges, ranges, map->count * sizeof *ranges);
  map->ranges = m->ranges;
  free(ranges);
  return error;
}

static gpu_error write_table(mirror *m) {
  const teff_impl_gpu_image *const image = m->image;
  const size_t count = image->named_count + image->function_count;
  if (count == 0 && !image->translates) return GPU(Success);
  const size_t bytes = sizeof(teff_impl_gpu_map) + count * sizeof(void *);
  teff_impl_gpu_map *const map = (teff_impl_gpu_map *)calloc(1, bytes);
  if (!map) return GPU(ErrorMemoryAllocation);
  const void **const addresses = (const void **)(map + 1);
  void *table = NULL;
  gpu_error error = GPU(GetSymbolAddress)(&table, image->table.handle);
  if (!error && image->translates) error = make_map(m, map);
  for (size_t n = 0; !error && n < image->named_count; n++) {
    const copy *const c = find(m, image->variables[n].host);
    if (c) error = place(m, c);
    if (c && !error) addresses[n] = c->device + (image->variables[n].host - c->of.host);
  }
  for (size_t n = 0; n < image->function_count; n++) addresses[image->named_count + n] = image->functions[n];
  if (!error) error = move(m, table, map, bytes);
  free(map);
  return error;
}

static gpu_error find_mirror(const teff_impl_gpu_image *image, const gpu_device *device, mirror **found) {
  mirror *m = image->mirror;
  while (m && m->device && m->device != device) m = m->next ? m->next : (m->next = teff_impl_gpu_make_mirror(image));
  *found = m;
  if (!m || m->device) return m ? GPU(Success) : GPU(ErrorMemoryAllocation);
  m->device = device;
  const gpu_error error = write_table(m);
  if (error) forget_device(m);
  return error;
}

gpu_error teff_impl_gpu_send_globals(gpu_visit *visit, const gpu_device *device) {
  const teff_impl_gpu_site *const site = visit->site;
  gpu_error error = find_mirror(site->image, device, &visit->mirror);
  if (error) return error;
  mirror *const m = visit->mirror;
  for (; m->seen_count; m->seen_count--) {
    copy *const c = &m->copies[m->seen[m->seen_count - 1]];
    c->seen = c->written = false;
  }
  for (const teff_impl_gpu_use *use = site->uses; use < site->uses + site->use_count; use++) {
    copy *const c = find(m, site->image->variables[use->variable].host);
    if (c) see(m, c, use->written);
  }
  for (size_t n = 0; !error && n < site->slot_count; n++) error = follow(m, visit->arguments + site->slots[n]);
  bool quiet = false;
  for (size_t n = 0; !error && n < m->seen_count; n++) {
    copy *const c = &m->copies[m->seen[n]];
    error = send(m, c, &quiet);
    if (!c->of.constant && c->of.bytes >= LARGE_BYTES && c->launches < MANY_LAUNCHES && ++c->launches == MANY_LAUNCHES)
      fprintf(stderr, "teff: launches such as %s's copy the global %s, of %zu MiB, each time; allocate it instead\n",
              site->name, c->of.name, c->of.bytes >> 20);
  }
  return error;
}

/* Only the bytes that the kernel changed are written, as the others may hold its result or be another thread's. */
static gpu_error fetch(const mirror *m, copy *c) {
  char *const value = (char *)malloc(c->of.bytes);
  const gpu_error error = value ? move(m, value, c->device, c->of.bytes) : GPU(ErrorMemoryAllocation);
  c->sent = !error;
  if (error || memcmp(value, c->shadow, c->of.bytes) == 0) {
    free(value);
    return error;
  }
  for (size_t n = 0; n < c->of.bytes; n++)
    if (value[n] != c->shadow[n]) c->of.host[n] = value[n];
  free(c->shadow);
  c->shadow = value;
  return error;
}

gpu_error teff_impl_gpu_fetch_globals(const gpu_visit *visit, const gpu_queue *queue) {
  mirror *const m = visit->mirror;
  gpu_error error = GPU(Success);
  bool waited = false;
  for (size_t n = 0; !error && n < m->seen_count; n++) {
    copy *const c = &m->copies[m->seen[n]];
    if (!c->written) continue;
    if (!waited) error = GPU(StreamSynchronize)(queue->stream);
    waited = true;
    if (!error) error = fetch(m, c);
  }
  return error;
}
