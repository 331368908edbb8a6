/* Casts in a loop bound by arithmetic: 2^32 a call beside CUDA's intrinsics on NVIDIA GPUs, and 2^24 a call on CPUs. */
#include "bench.h"
#include "cast_loop.h"

#include <teff/teff.h>

#define DEFINE_JOB(from, to, mode, intrinsic)                                             \
  TEFF_KERNEL void from##_to_##to##mode(teff_index i, uint32_t first, uint64_t *out) {    \
    CAST_LOOP(from, to, teff_##from##_to_##to##mode, i, first, out);                      \
  }                                                                                       \
  static void run_##from##_##to##mode(void *context) {                                    \
    const cast_job *job = (const cast_job *)context;                                      \
    teff_parallel_for(from##_to_##to##mode, teff_range(0, job->n), job->first, job->out); \
  }

CASTS(DEFINE_JOB)

#ifdef BENCH_CUDA
#define ROW(from, to, mode, intrinsic) \
  {#from "_to_" #to #mode, #intrinsic, run_##from##_##to##mode, peer_##from##_##to##mode, 0, 1.1},
#else
#define ROW(from, to, mode, intrinsic) {#from "_to_" #to #mode, NULL, run_##from##_##to##mode, NULL, 0, 0},
#endif

int main(int argc, char **argv) {
  bench_start(argc, argv);
  const teff_index n = bench_on_gpu() ? 1 << 20 : 1 << 12;
  cast_job job = {n, teff_f32_as_u32(2.0f), TEFF_NEW(uint64_t, n, TEFF_DEVICE)};
  if (!job.out) return 1;
  const bench_row rows[] = {CASTS(ROW)};
  for (size_t row = 0; row < sizeof rows / sizeof *rows; row++) bench_run(rows[row], &job);
  teff_free(job.out);
  return 0;
}
