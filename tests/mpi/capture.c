/* A graph cannot replay a message, so calls that wait for the default stream are refused while it is captured. */
#include "ranks.h"

#ifdef TEFF_BACKEND_OPENMP
void add_capture_tests(TCase *tests) { (void)tests; }
#else
#define GPU(name) TEFF_IMPL_VENDOR(name)

static void set_capturing(bool capturing) {
  const GPU(Stream_t) stream = (GPU(Stream_t))teff_stream_native(NULL);
  GPU(Graph_t) graph = NULL;
  if (capturing) ck_assert_int_eq(GPU(StreamBeginCapture)(stream, GPU(StreamCaptureModeThreadLocal)), 0);
  if (!capturing) ck_assert(!GPU(StreamEndCapture)(stream, &graph) && !GPU(GraphDestroy)(graph));
}

START_TEST(calls_during_a_capture_are_refused_and_leave_it_whole) {
  static const char refusal[] = "a graph is capturing the stream";
  teff_view3_i64 out = make_block(TEFF_DEVICE, TEFF_LAYOUT_RIGHT, 4, 5, 6);
  teff_view3_i64 in = make_block(TEFF_DEVICE, TEFF_LAYOUT_RIGHT, 4, 5, 6);
  teff_mpi_exchange *exchange = NULL;
  assert_ok(teff_mpi_sendrecv_start(&exchange, MPI_COMM_WORLD, out, next, in, previous));
  set_capturing(true);
  assert_error(teff_mpi_sendrecv_finish(&exchange), TEFF_ERROR_ARGUMENT, refusal);
  assert_error(teff_mpi_sendrecv(MPI_COMM_WORLD, out, next, out, previous), TEFF_ERROR_ARGUMENT, refusal);
  assert_error(teff_mpi_allreduce_array(MPI_COMM_WORLD, teff_sum_i64, out.data, 120), TEFF_ERROR_ARGUMENT, refusal);
  set_capturing(false);
  assert_ok(teff_mpi_sendrecv_finish(&exchange));
  assert_block(in, previous, 0, 0, 0);
  assert_block(out, rank, 0, 0, 0);
  assert_ok(teff_view_destroy(&out));
  assert_ok(teff_view_destroy(&in));
}
END_TEST

void add_capture_tests(TCase *tests) { tcase_add_test(tests, calls_during_a_capture_are_refused_and_leave_it_whole); }
#endif
