/* TEFF_PROFILE: what allocations have cost, by label. The caller holds the profile's lock. */
#define _XOPEN_SOURCE 700
#include "tools.h"

#include <teff/core/heap.h>

#include <inttypes.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_LINES = 24 };

const char *const teff_impl_space_words[SPACES] = {"device", "host", "pinned", "managed"};

typedef struct line {
  struct line *next;
  char label[LABEL_BYTES];
  int space;
  int64_t count, bytes, time;
  bool printed;
} line;

static void *tree;
static line *lines, others;

static int by_label(const void *left, const void *right) {
  const line *const a = left, *const b = right;
  return a->space != b->space ? a->space - b->space : strcmp(a->label, b->label);
}

static line *line_for(const char *label, int space) {
  line key = {.next = lines, .space = space};
  snprintf(key.label, sizeof key.label, "%s", label);
  line *const *const node = tfind(&key, &tree, by_label);
  if (node) return *node;
  line *const added = malloc(sizeof *added);
  if (added) *added = key;
  if (added && tsearch(added, &tree, by_label)) return lines = added;
  free(added);
  return &others;
}

static void add(line *to, int64_t count, int64_t bytes, int64_t time) {
  to->count += count;
  to->bytes += bytes;
  to->time += time;
}

void teff_impl_count_allocation(const char *label, int space, int64_t count, int64_t bytes, int64_t time) {
  add(line_for(label, space), count, bytes, time);
}

static void print_line(FILE *out, const line *figures, const char *space, const char *label) {
  if (figures->count)
    fprintf(out, "%12" PRId64 " %12.3f %19" PRId64 "  %-7s  %s\n", figures->count, (double)figures->time / 1e6,
            figures->bytes, space, label);
}

static line *take_dearest(void) {
  line *best = NULL;
  for (line *l = lines; l; l = l->next)
    if (l->count && !l->printed && (!best || (l->time == best->time ? l->bytes > best->bytes : l->time > best->time)))
      best = l;
  if (best) best->printed = true;
  return best;
}

void teff_impl_print_allocations(FILE *out) {
  fprintf(out, "\n%12s %12s %19s  %-7s  %s\n", "allocations", "total ms", "bytes", "space", "label");
  const teff_impl_heap_account heap = teff_impl_heap_figures();
  print_line(out, &(const line){.count = heap.calls, .bytes = heap.peak_bytes, .time = heap.nanoseconds}, "managed",
             "(the heap's segments)");
  const line *next;
  for (int n = 0; n < MOST_LINES && (next = take_dearest()); n++)
    print_line(out, next, next->space == SPACES ? "heap" : teff_impl_space_words[next->space], next->label);
  for (const line *l = lines; l; l = l->next)
    if (!l->printed) add(&others, l->count, l->bytes, l->time);
  print_line(out, &others, "any", "(all others)");
}
