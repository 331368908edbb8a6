/* The table that people read, and the lines of JSON that the report reads. */
#include "parts.h"

#include <teff/teff.h>

#include <stdio.h>
#include <stdlib.h>

#define COLUMNS "%-38s %10s %10s %6s %6s %4s %8s  %s\n"

static FILE *json;

static void write_string(const char *before, const char *text) {
  fprintf(json, "%s\"", before);
  for (; text && *text; text++) fprintf(json, *text == '"' || *text == '\\' ? "\\%c" : "%c", *text);
  fputc('"', json);
}

static void end_line(void) {
  fputs("}\n", json);
  fflush(json);
}

void bench_write_heading(const char *json_path, const teff_device_properties *device, const bench_limits *limits) {
  printf("%s on %s (%s, %d compute units): %.0f GB/s, %.0f GFMA/s, launch %.2f us, round trip %.2f us\n",
         teff_backend_name(), device->name, device->architecture, device->compute_units,
         limits->bytes_per_second * 1e-9, limits->operations_per_second * 1e-9, limits->launch_seconds * 1e6,
         limits->round_trip_seconds * 1e6);
  printf(COLUMNS, "row", "Teff us", "peer us", "ratio", "target", "", "of limit", "peer");
  if (!json_path) return;
  json = fopen(json_path, "a");
  if (!json) {
    perror(json_path);
    exit(EXIT_FAILURE);
  }
  write_string("{\"kind\": \"device\", \"backend\": ", teff_backend_name());
  write_string(", \"name\": ", device->name);
  write_string(", \"architecture\": ", device->architecture);
  fprintf(json, ", \"compute_units\": %d, \"bytes_per_second\": %.5g, \"operations_per_second\": %.5g",
          device->compute_units, limits->bytes_per_second, limits->operations_per_second);
  fprintf(json, ", \"launch_seconds\": %.5g, \"round_trip_seconds\": %.5g", limits->launch_seconds,
          limits->round_trip_seconds);
  fprintf(json, ", \"peak_bytes_per_second\": %.5g", limits->peak_bytes_per_second);
  end_line();
}

typedef struct {
  char text[32];
} cell;

/* A value of 0 stands for none. */
static cell format(double value, int decimals, const char *unit) {
  cell made = {"-"};
  if (value > 0) snprintf(made.text, sizeof made.text, "%.*f%s", decimals, value, unit);
  return made;
}

static const char *verdict(double value, double target) { return target == 0 ? "" : value <= target ? "met" : "MISS"; }

static void print_comparison(const char *name, double seconds, bench_bound bound, bench_peer peer,
                             double peer_seconds) {
  const double ratio = peer.job ? seconds / peer_seconds : 0;
  printf(COLUMNS, name, format(seconds * 1e6, 2, "").text, format(peer_seconds * 1e6, 2, "").text,
         format(ratio, 3, "").text, format(peer.target, 2, "").text, verdict(ratio, peer.target),
         format(100 * bound.seconds / seconds, 0, "%").text, peer.name);
  fflush(stdout);
}

static void record_row(const bench_contest *contest, const double seconds[BENCH_MAX_JOBS], bench_bound bound) {
  write_string("{\"kind\": \"row\", \"name\": ", contest->name);
  fprintf(json, ", \"seconds\": %.5g, \"bytes\": %.0f, \"limit_seconds\": %.5g", seconds[0], contest->demand.bytes,
          bound.seconds);
  write_string(", \"limited_by\": ", bound.cause);
  fputs(", \"peers\": [", json);
  for (int p = 0, written = 0; p < BENCH_MAX_PEERS; p++) {
    if (!contest->peers[p].job) continue;
    write_string(written++ ? ", {\"name\": " : "{\"name\": ", contest->peers[p].name);
    fprintf(json, ", \"seconds\": %.5g, \"target\": %g}", seconds[1 + p], contest->peers[p].target);
  }
  fputc(']', json);
  end_line();
}

void bench_write_row(const bench_contest *contest, const double seconds[BENCH_MAX_JOBS], bench_bound bound) {
  const bench_peer nobody = {"", NULL, 0};
  int lines = 0;
  for (int p = 0; p < BENCH_MAX_PEERS; p++)
    if (contest->peers[p].job)
      print_comparison(lines++ ? "" : contest->name, seconds[0], bound, contest->peers[p], seconds[1 + p]);
  if (!lines) print_comparison(contest->name, seconds[0], bound, nobody, 0);
  if (json) record_row(contest, seconds, bound);
}

void bench_figure(const char *name, double value, const char *unit, double target) {
  printf(COLUMNS, name, "", "", format(value, 3, "").text, format(target, 2, "").text, verdict(value, target), "",
         unit);
  if (!json) return;
  write_string("{\"kind\": \"figure\", \"name\": ", name);
  write_string(", \"unit\": ", unit);
  fprintf(json, ", \"value\": %.5g, \"target\": %g", value, target);
  end_line();
}
