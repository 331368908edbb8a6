/* Writes an engine's stream, or a pool's streams interleaved, to standard output for a test battery to read. */
#define _POSIX_C_SOURCE 200809L
#include "fill.h"

#include <teff/teff.h>

#include <ctype.h>
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char usage[] = "usage: teff-stream [-s seed] [-f first] [-n streams] [-c words] [-w] engine\n"
                            "       teff-stream -l\n"
                            "Writes 32-bit words in the machine's byte order, one from each stream in turn.\n"
                            "  -s  the seed (1)\n"
                            "  -f  the first stream (0)\n"
                            "  -n  the number of streams (1)\n"
                            "  -c  stop after this many words (never)\n"
                            "  -w  write both halves of teff_rng_u64 instead of teff_rng_u32\n"
                            "  -l  list the engines\n";

typedef struct {
  uint64_t seed, first, streams, words;
  bool wide;
} options;

static bool read_number(int option, uint64_t least, uint64_t most, uint64_t *value) {
  char *end;
  errno = 0;
  *value = strtoull(optarg, &end, 0);
  if (isdigit((unsigned char)*optarg) && !*end && !errno && *value >= least && *value <= most) return true;
  fprintf(stderr, "teff-stream: -%c takes a number from %llu to %llu, not '%s'\n", option, (unsigned long long)least,
          (unsigned long long)most, optarg);
  return false;
}

static teff_engine find_engine(const char *name) {
  for (teff_engine engine = 1; teff_engine_name(engine); engine++)
    if (strcmp(teff_engine_name(engine), name) == 0) return engine;
  fprintf(stderr, "teff-stream: there is no engine '%s'; -l lists them\n", name);
  return TEFF_NO_ENGINE;
}

/* A reader that has had enough and closes the pipe is the usual end, and no failure. */
static bool write_words(teff_pool pool, options o) {
  const teff_index rows = 2 * (((teff_index)1 << 16) / (teff_index)o.streams + 1), batch = rows * (teff_index)o.streams;
  uint32_t *device = TEFF_NEW_UNINIT(uint32_t, batch, TEFF_DEVICE), *host = TEFF_NEW_UNINIT(uint32_t, batch, TEFF_HOST);
  bool ok = device && host;
  for (uint64_t left = o.words; ok && left;) {
    const size_t count = left < (uint64_t)batch ? left : (size_t)batch;
    ok = fill_rows(pool, rows, o.wide, device) == TEFF_OK && teff_copy(host, device, count * sizeof *host) == TEFF_OK;
    if (ok && (fwrite(host, sizeof *host, count, stdout) != count || fflush(stdout) != 0)) {
      ok = errno == EPIPE;
      if (!ok) perror("teff-stream");
      break;
    }
    left -= count;
  }
  teff_free(device);
  teff_free(host);
  return ok;
}

int main(int argc, char **argv) {
  options o = {.seed = 1, .streams = 1, .words = UINT64_MAX};
  bool ok = true;
  for (int option; ok && (option = getopt(argc, argv, "s:f:n:c:wlh")) != -1;) {
    switch (option) {
    case 's': ok = read_number(option, 0, UINT64_MAX, &o.seed); break;
    case 'f': ok = read_number(option, 0, INT64_MAX - INT32_MAX, &o.first); break;
    case 'n': ok = read_number(option, 1, INT32_MAX, &o.streams); break;
    case 'c': ok = read_number(option, 0, UINT64_MAX, &o.words); break;
    case 'w': o.wide = true; break;
    case 'l':
      for (teff_engine engine = 1; teff_engine_name(engine); engine++) puts(teff_engine_name(engine));
      return 0;
    case 'h': fputs(usage, stdout); return 0;
    default: ok = false;
    }
  }
  if (!ok || optind != argc - 1) {
    fputs(usage, stderr);
    return 2;
  }
  const teff_engine engine = find_engine(argv[optind]);
  if (engine == TEFF_NO_ENGINE) return 2;

  teff_pool pool;
  const teff_range1 streams = teff_range((teff_index)o.first, (teff_index)(o.first + o.streams));
  if (teff_pool_create(&pool, engine, o.seed, streams) != TEFF_OK) return 1;
  signal(SIGPIPE, SIG_IGN);
  ok = write_words(pool, o);
  teff_pool_destroy(&pool);
  return ok ? 0 : 1;
}
