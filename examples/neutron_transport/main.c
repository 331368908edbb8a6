/* Finds k for a critical slab by Monte Carlo. The births that one generation tallies are the next one's source. The
   tallies are exact, so the bits do not depend on how the neutrons are shared among ranks and threads. */
#include "checkpoint.h"

#include <example.h>
#include <teff/mpi.h>

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static void run_generation(run_state *state, teff_range1 mine) {
  teff_exact_f64 totals[BINS];
  follow_generation((uint64_t)state->seed, (uint64_t)state->generations, mine, state->source, totals);
  teff_mpi_allreduce_array(MPI_COMM_WORLD, teff_sum_exact_f64, totals, BINS);

  double k = 0;
  for (int bin = 0; bin < BINS; bin++) {
    state->source[bin] = teff_exact_round(&totals[bin]) / (double)state->neutrons;
    k += state->source[bin];
  }
  if (++state->generations <= state->skipped) return;
  for (int bin = 0; bin < BINS; bin++) state->source_sum[bin] += state->source[bin];
  state->k_sum += k - 1;
  state->k_squares += (k - 1) * (k - 1);
}

/* Rank 0 alone touches the file. Writing it at once finds a bad path before any work is done. */
static void resume(const char *path, run_state *state, int64_t total) {
  if (!load_checkpoint(path, state)) exit(EXIT_FAILURE);
  if (state->generations > total) {
    fprintf(stderr, "neutron_transport: %s: it is past the end already, with %" PRId64 " generations counted\n", path,
            state->generations - state->skipped);
    exit(EXIT_FAILURE);
  }
  if (!save_checkpoint(path, state)) exit(EXIT_FAILURE);
  if (state->generations) printf("resumed after      %" PRId64 " generations\n", state->generations);
}

static void report(const run_state *state, bool profile) {
  const double n = (double)(state->generations - state->skipped), excess = state->k_sum / n;
  const double error = sqrt((state->k_squares / n - excess * excess) / (n - 1));
  for (int bin = 0; profile && bin < BINS; bin++)
    printf("births per cm at   %.6f %.6f\n", (bin + 0.5) * HALF_THICKNESS / BINS,
           state->source_sum[bin] / n * BINS / (2 * HALF_THICKNESS));
  printf("k                  %.6f\n", 1 + excess);
  printf("standard error     %.6f\n", error);
  printf("errors from 1      %.2f\n", fabs(excess) / error);
  printf("hash               %016" PRIx64 "\n", example_hash(state->source_sum, BINS) +
                                                    example_hash_term(BINS, state->k_sum) +
                                                    example_hash_term(BINS + 1, state->k_squares));
}

int main(int argc, char **argv) {
  int rank = 0, ranks = 1;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);

  run_state state = {.neutrons = 1000000, .skipped = 20, .seed = 2026};
  int64_t counted = 100, every = 10;
  const char *path = NULL;
  bool profile = false;
  const example_option options[] = {
      example_integer("neutrons", &state.neutrons, 1000, (int64_t)1 << 48, "in each generation, over all ranks"),
      example_integer("generations", &counted, 2, 1000000000, "generations that count"),
      example_integer("skip", &state.skipped, 0, 1000000, "generations before those, while the source settles"),
      example_integer("seed", &state.seed, 0, INT64_MAX, "the seed of Philox"),
      example_path("checkpoint", &path, "resumes from this file if it exists, and saves to it"),
      example_integer("every", &every, 1, 1000000000, "generations between checkpoints"),
      example_flag("profile", &profile, "prints the density of births across the slab")};
  const int status = example_parse(argc, argv, "Finds k for a critical slab of plutonium, by Monte Carlo.", options,
                                   sizeof options / sizeof *options, rank == 0);
  if (status != EXAMPLE_RUN) {
    MPI_Finalize();
    return status;
  }

  teff_mpi_init(MPI_COMM_WORLD);
  const int64_t total = state.skipped + counted;
  for (int bin = 0; bin < BINS; bin++) state.source[bin] = 1;
  if (path && rank == 0) resume(path, &state, total);
  MPI_Bcast(&state, (int)sizeof state, MPI_BYTE, 0, MPI_COMM_WORLD);

  const teff_range1 mine = teff_range_share(teff_range(0, state.neutrons), rank, ranks);
  const double start = example_seconds();
  while (state.generations < total) {
    run_generation(&state, mine);
    if (rank != 0) continue;
    const bool due = state.generations % every == 0 || state.generations == total;
    if (path && due && !save_checkpoint(path, &state)) exit(EXIT_FAILURE);
    example_progress("generations", state.generations, total);
  }

  if (rank == 0) {
    report(&state, profile);
    printf("backend            %s, %d rank%s\n", teff_backend_name(), ranks, ranks > 1 ? "s" : "");
    printf("seconds            %.3f\n", example_seconds() - start);
  }
  teff_finalize();
  MPI_Finalize();
}
