/* Before and after a launch: finding the blocks that it reaches, and choosing the launches to rehearse. */
#define _GNU_SOURCE
#include "reach.h"

#include <teff/core/record.h>

#include <omp.h>
#include <stdlib.h>

enum { LAYOUTS = 32, SITES = 1 << 14, MOST_PROBES = 64 };

/* Rehearsals that nothing new calls for may take this long, and this share of the time since the first. */
static const double spare_seconds = 1, spare_share = 0.125;

/* A place in the program that launches. The key only identifies it, so its code may be unloaded. */
typedef struct {
  uint64_t key, launches;
  uint64_t layouts[LAYOUTS]; /* hashes of where the suspects lay, in the first rehearsals that differed in that */
  int layout_count;
} site;

/* Under the lock. */
static site sites[SITES];
static double first_rehearsal, rehearsed_seconds;

static _Thread_local teff_impl_list reached;

static uint64_t absorb(uint64_t hash, uint64_t word) { return (hash ^ hash >> 29 ^ word) * 0x9E3779B97F4A7C15u + 1; }

/* Every launch here starts a record. If the table is crowded, two sites share their counts. */
static site *site_for(const teff_impl_record *record) {
  uint64_t key = (uintptr_t)record->kernel;
  for (const char *c = record->launch.kernel; *c; c++) key = absorb(key, (unsigned char)*c);
  site *found = NULL;
  for (uint64_t probe = 0; probe < MOST_PROBES; probe++) {
    found = &sites[((key >> 32) + probe) % SITES];
    if (!found->key) found->key = key;
    if (found->key == key) break;
  }
  return found;
}

static bool has_new_layout(site *here, const teff_impl_checked_launch *checked, const teff_impl_reach *reach) {
  const teff_impl_link *const suspects = reach->suspects.items, *const blocks = reach->blocks.items;
  uint64_t layout = 0;
  for (size_t n = 0; n < reach->suspects.count; n++) {
    const teff_impl_link link = suspects[n];
    const void *const from = link.holder ? blocks[link.holder - 1].value : checked->arguments[link.argument - 1].value;
    layout = absorb(absorb(absorb(layout, link.argument), link.holder), (uintptr_t)link.word - (uintptr_t)from);
  }
  for (int n = 0; n < here->layout_count; n++)
    if (here->layouts[n] == layout) return false;
  if (here->layout_count == LAYOUTS) return false;
  here->layouts[here->layout_count++] = layout;
  return true;
}

static teff_impl_finding rehearse_if_due(const teff_impl_checked_launch *checked, const teff_impl_reach *reach,
                                         bool needed) {
  const double begin = omp_get_wtime();
  if (rehearsed_seconds == 0) first_rehearsal = begin;
  if (!needed && rehearsed_seconds > spare_seconds + spare_share * (begin - first_rehearsal))
    return (teff_impl_finding){""};
  const teff_impl_finding finding = teff_impl_rehearse(checked, reach);
  rehearsed_seconds += omp_get_wtime() - begin;
  return finding;
}

teff_status teff_impl_backend_before_launch(const teff_impl_checked_launch *checked) {
  const teff_impl_launch *const launch = checked->launch;
  const bool guarded = teff_impl_checked_settings()->guard != TEFF_IMPL_GUARD_OFF;
  if (guarded) teff_impl_watch_faults();
  teff_impl_enter_device(launch);
  if (teff_impl_is_empty_launch(launch)) return TEFF_OK;

  teff_impl_lock_blocks();
  site *const here = site_for((const teff_impl_record *)launch);
  const uint64_t earlier = here->launches++;
  const bool thorough = (earlier & (earlier + 1)) == 0; /* the first launch, the second, the fourth, and so on */
  const teff_impl_reach reach = teff_impl_find_reach(checked, thorough);
  teff_impl_finding finding = {""};
  if (guarded && reach.suspects.count)
    finding = rehearse_if_due(checked, &reach, has_new_layout(here, checked, &reach) || thorough);
  if (*finding.text) here->launches = 0; /* so that trying again is refused again */
  if (*finding.text)
    teff_impl_end_list(reach.blocks);
  else
    reached = reach.blocks;
  if (!teff_impl_is_rehearsal()) teff_impl_end_list(reach.suspects);
  teff_impl_unlock_blocks();
  if (!*finding.text) return TEFF_OK;
  teff_impl_leave_device(NULL);
  return teff_impl_launch_error(launch, TEFF_ERROR_ARGUMENT, "%s", finding.text);
}

void teff_impl_backend_after_launch(const teff_impl_checked_launch *checked, bool ran) {
  if (teff_impl_is_rehearsal()) _Exit(0);
  const teff_impl_link *const links = reached.items;
  for (size_t n = 0; ran && n < reached.count; n++) {
    teff_impl_checked_block *const block = teff_impl_find_block(links[n].value);
    if (block) block->launched = true;
    teff_impl_follow_up(checked->launch, links[n].value);
  }
  teff_impl_end_list(reached);
  reached = (teff_impl_list){0};
}
