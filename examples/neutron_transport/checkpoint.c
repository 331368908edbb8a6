#define _POSIX_C_SOURCE 200809L
#include "checkpoint.h"

#include <example.h>

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

typedef struct {
  char magic[8];
  run_state state;
  uint64_t checksum;
} record;

static const char magic[8] = "TEFFNT1";

static uint64_t checksum_of(const run_state *state) {
  uint64_t sum = 0;
  for (size_t b = 0; b < sizeof *state; b++) sum = example_mix(sum + 1 + ((const unsigned char *)state)[b]);
  return sum;
}

static bool fail(const char *path, const char *why) {
  fprintf(stderr, "neutron_transport: %s: %s\n", path, why);
  return false;
}

bool save_checkpoint(const char *path, const run_state *state) {
  char draft[4096];
  if (snprintf(draft, sizeof draft, "%s.new", path) >= (int)sizeof draft) return fail(path, strerror(ENAMETOOLONG));
  record saved = {.state = *state, .checksum = checksum_of(state)};
  memcpy(saved.magic, magic, sizeof magic);
  FILE *const file = fopen(draft, "wb");
  if (!file) return fail(draft, strerror(errno));
  /* The bytes must be on the disk before the name is, or a power cut could leave an empty file. */
  const bool written = fwrite(&saved, sizeof saved, 1, file) == 1 && fflush(file) == 0 && fsync(fileno(file)) == 0;
  if (fclose(file) != 0 || !written) return fail(draft, strerror(errno));
  return rename(draft, path) == 0 || fail(path, strerror(errno));
}

bool load_checkpoint(const char *path, run_state *state) {
  FILE *const file = fopen(path, "rb");
  if (!file) return errno == ENOENT || fail(path, strerror(errno));
  record saved;
  const bool whole = fread(&saved, sizeof saved, 1, file) == 1 && fgetc(file) == EOF;
  fclose(file);
  if (!whole || memcmp(saved.magic, magic, sizeof magic) != 0 || saved.checksum != checksum_of(&saved.state))
    return fail(path, "this is no checkpoint, or a damaged one");
  if (saved.state.neutrons != state->neutrons || saved.state.skipped != state->skipped ||
      saved.state.seed != state->seed) {
    char why[160];
    snprintf(why, sizeof why, "it is from a run with --neutrons %" PRId64 " --skip %" PRId64 " --seed %" PRId64,
             saved.state.neutrons, saved.state.skipped, saved.state.seed);
    return fail(path, why);
  }
  *state = saved.state;
  return true;
}
