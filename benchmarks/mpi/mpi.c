/* Halo exchanges round a ring and reductions over all ranks, beside hand-written MPI. Run it with mpirun. */
#include <bench.h>
#include <teff/mpi.h>

#include <stdio.h>

enum { ROUNDS = 61, TALLIES = 64 };

static int rank, next, previous;

typedef struct {
  teff_view2_f64 out, in;
  double *packed[2], *pinned[2]; /* the peer's buffers, for out and for in */
  bool strided, staged;
} halo;

static void teff_exchange(void *context) {
  const halo *const h = (const halo *)context;
  teff_mpi_sendrecv(MPI_COMM_WORLD, h->out, next, h->in, previous);
}

static void teff_split_exchange(void *context) {
  const halo *const h = (const halo *)context;
  teff_mpi_exchange *exchange = NULL;
  teff_mpi_sendrecv_start(&exchange, MPI_COMM_WORLD, h->out, next, h->in, previous);
  teff_mpi_sendrecv_finish(&exchange);
}

TEFF_KERNEL void gather(teff_index i, double *packed, const double *face, teff_index stride) {
  packed[i] = face[i * stride];
}

TEFF_KERNEL void scatter(teff_index i, double *face, teff_index stride, const double *packed) {
  face[i * stride] = packed[i];
}

/* Copies and waits go through Teff, which hands them straight to the GPU's runtime. */
static void hand_exchange(void *context) {
  const halo *const h = (const halo *)context;
  const int count = (int)(h->out.extent[0] * h->out.extent[1]);
  const size_t bytes = (size_t)count * sizeof(double);
  double *const out = h->strided ? h->packed[0] : h->out.data, *const in = h->strided ? h->packed[1] : h->in.data;
  if (h->strided) teff_parallel_for(gather, teff_range(0, count), out, h->out.data, h->out.stride[1]);
  if (h->staged) teff_copy_async(h->pinned[0], out, bytes, NULL);
  if (bench_on_gpu()) teff_stream_fence(NULL);
  MPI_Sendrecv(h->staged ? h->pinned[0] : out, count, MPI_DOUBLE, next, 0, h->staged ? h->pinned[1] : in, count,
               MPI_DOUBLE, previous, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  if (h->staged) teff_copy_async(in, h->pinned[1], bytes, NULL);
  if (h->strided) teff_parallel_for(scatter, teff_range(0, count), h->in.data, h->in.stride[1], in);
  if (h->staged || h->strided) teff_stream_fence(NULL);
}

static void teff_sum(void *context) { teff_mpi_allreduce(MPI_COMM_WORLD, teff_sum_f64, (double *)context); }

static void teff_exact_sum(void *context) {
  teff_exact_f64 sum = {0};
  teff_exact_add(&sum, *(double *)context);
  teff_mpi_allreduce(MPI_COMM_WORLD, teff_sum_exact_f64, &sum);
  *(double *)context = teff_exact_round(&sum);
}

static void teff_tallies(void *context) {
  teff_mpi_allreduce_array(MPI_COMM_WORLD, teff_sum_exact_f64, (teff_exact_f64 *)context, TALLIES);
}

static void hand_tallies(void *context) {
  MPI_Allreduce(MPI_IN_PLACE, context, TALLIES, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
}

static void hand_sum(void *context) { MPI_Allreduce(MPI_IN_PLACE, context, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD); }

/* The slowest rank's, so that all ranks make the same choices from it. */
static double seconds_per_call(bench_job job, void *context, int calls) {
  MPI_Barrier(MPI_COMM_WORLD);
  const double start = bench_seconds();
  for (int call = 0; call < calls; call++) job(context);
  double seconds = (bench_seconds() - start) / calls;
  MPI_Allreduce(MPI_IN_PLACE, &seconds, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
  return seconds;
}

/* The two take turns, in batches of half a millisecond or more. Each ratio is of neighbouring batches, as in the other
   benchmarks, so that drift hits both alike. */
static void compare(const char *name, bench_job teff, bench_job peer, const char *peer_name, double target,
                    void *context) {
  if (!bench_selected(name)) return;
  const bench_job jobs[] = {teff, peer};
  double seconds[ROUNDS], ratios[ROUNDS];
  for (int j = 0; j < 2; j++) seconds_per_call(jobs[j], context, 20);
  const int calls = 1 + (int)(5e-4 / seconds_per_call(peer, context, 20));
  for (int round = 0; round < ROUNDS; round++) {
    seconds[round] = seconds_per_call(teff, context, calls);
    ratios[round] = seconds[round] / seconds_per_call(peer, context, calls);
  }
  const double mine = bench_median(seconds, ROUNDS), theirs = mine / bench_median(ratios, ROUNDS);
  char unit[96];
  snprintf(unit, sizeof unit, "times %s (%.2f us over %.2f)", peer_name, 1e6 * mine, 1e6 * theirs);
  if (rank == 0) bench_figure(name, mine / theirs, unit, target);
}

/* The face is the whole of a block of depth 1, and strided in a deeper one. */
static void exchange_faces(teff_index side, teff_index depth, double target) {
  halo h = {.strided = depth > 1, .staged = !teff_mpi_gpu_aware()};
  teff_view3_f64 blocks[2];
  for (int b = 0; b < 2; b++) {
    teff_view_create(&blocks[b], "block", TEFF_DEVICE, TEFF_LAYOUT_RIGHT, side, side, depth);
    teff_view_fill(blocks[b], 1.0);
    teff_subview(b ? &h.in : &h.out, blocks[b], teff_all(), teff_all(), teff_one(0));
    h.packed[b] = TEFF_NEW(double, side *side, TEFF_DEVICE);
    h.pinned[b] = TEFF_NEW(double, side *side, TEFF_PINNED);
  }
  char name[64];
  for (int split = 0; split <= !h.strided; split++) {
    snprintf(name, sizeof name, "%s halo of %d^2%s", h.strided ? "strided" : "contiguous", (int)side,
             split ? ", split" : "");
    compare(name, split ? teff_split_exchange : teff_exchange, hand_exchange, "MPI_Sendrecv", target, &h);
  }
  for (int b = 0; b < 2; b++) {
    teff_view_destroy(&blocks[b]);
    teff_free(h.packed[b]);
    teff_free(h.pinned[b]);
  }
}

int main(int argc, char **argv) {
  int ranks = 1;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  next = (rank + 1) % ranks;
  previous = (rank + ranks - 1) % ranks;
  bench_select(argc - 1, argv + 1);
  teff_mpi_init(MPI_COMM_WORLD);
  if (rank == 0) bench_start(argc, argv);

  double zero = 0;
  compare("allreduce of a double", teff_sum, hand_sum, "MPI_Allreduce", 2, &zero);
  compare("allreduce of an exact sum", teff_exact_sum, hand_sum, "MPI_Allreduce", 0, &zero);
  static teff_exact_f64 zeros[TALLIES];
  compare("allreduce of 64 exact sums", teff_tallies, hand_tallies, "MPI_Allreduce", 0, zeros);
  exchange_faces(2, 1, 0);
  for (teff_index side = 64; side <= 512; side *= 2) exchange_faces(side, 1, 1.05);
  exchange_faces(256, 16, 0);
  teff_finalize();
  MPI_Finalize();
}
