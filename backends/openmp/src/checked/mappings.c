/* Where the process has memory. */
#define _GNU_SOURCE
#include "reach.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* The zones' margins have room for this much growth between two readings. */
enum { GROWTH_BYTES = 1 << 30 };

static teff_impl_zones zones;

static void mark(uintptr_t begin, uintptr_t end) {
  const uint64_t first = (uint64_t)begin >> TEFF_IMPL_ZONE_BITS, last = (uint64_t)end >> TEFF_IMPL_ZONE_BITS;
  for (uint64_t zone = first - (first > 0); zone <= last + 1 && zone < TEFF_IMPL_ZONES; zone++) zones.used[zone] = true;
  if (!zones.lowest || begin < zones.lowest) zones.lowest = begin;
}

void teff_impl_note_mapped(const void *start, size_t bytes) {
  teff_impl_lock_blocks();
  mark((uintptr_t)start, (uintptr_t)start + bytes);
  teff_impl_unlock_blocks();
}

/* A line starts like "55d0c000-55d0e000 rw-p". */
teff_impl_list teff_impl_read_mappings(void) {
  teff_impl_list mappings = {0};
  FILE *const file = fopen("/proc/self/maps", "re");
  if (!file) return mappings;
  for (char line[64], *rest; fscanf(file, " %63[^\n]%*[^\n]", line) == 1;) {
    const uintptr_t begin = strtoul(line, &rest, 16), end = strtoul(rest + 1, &rest, 16);
    const teff_impl_mapping found = {begin, end, rest[1] == 'r', rest[2] == 'w', rest[4] == 's'};
    if (!teff_impl_append(&mappings, &found, sizeof found)) break;
  }
  fclose(file);
  return mappings;
}

static int place_in(const void *address, const void *mapping) {
  const uintptr_t at = *(const uintptr_t *)address;
  const teff_impl_mapping *const in = mapping;
  return (at >= in->end) - (at < in->begin);
}

const teff_impl_mapping *teff_impl_find_mapping(const teff_impl_list *mappings, uintptr_t address) {
  if (!mappings->count) return NULL;
  return bsearch(&address, mappings->items, mappings->count, sizeof(teff_impl_mapping), place_in);
}

static int64_t mapped_bytes(void) {
  char pages[32] = "";
  FILE *const file = fopen("/proc/self/statm", "re");
  if (!file) return 0;
  const bool read = fgets(pages, sizeof pages, file) != NULL;
  fclose(file);
  return read ? strtoll(pages, NULL, 10) * sysconf(_SC_PAGESIZE) : 0;
}

const teff_impl_zones *teff_impl_used_zones(bool recent) {
  static int64_t known_bytes = -GROWTH_BYTES;
  const int64_t bytes = recent ? mapped_bytes() : known_bytes;
  if (llabs(bytes - known_bytes) < GROWTH_BYTES) return &zones;
  known_bytes = bytes;
  const teff_impl_list mappings = teff_impl_read_mappings();
  const teff_impl_mapping *const each = mappings.items;
  for (size_t n = 0; n < mappings.count; n++) mark(each[n].begin, each[n].end);
  teff_impl_end_list(mappings);
  return &zones;
}
